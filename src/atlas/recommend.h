/* Picks the cheapest textures that look right. */
#pragma once

#include "atlas/atlas.h"

/* The format that takes least memory, among those that the targets load, that run on one of the plan's
 * platforms, and in which every sprite at every scale meets the quality floor. A fallback that meets the
 * floor on all the platforms follows it, unless it is PNG itself. This encodes, so it blocks for long. FALSE
 * only if cancelled. */
gboolean snug_recommend(SnugCache *cache, SnugPlan *plan, SnugTextureList *textures,
                        GCancellable *cancellable);
