/* What an atlas is made from besides its sources and their folders, for whoever must notice a change. */
#pragma once

#include "atlas/plan.h"

/* The paths of its layout file, its template and partials, its Egret resource file, and the textures of its
 * particles. Some may not exist. This reads files. */
GPtrArray *snug_plan_list_companions(const SnugPlan *plan);
