/* Edits of an atlas that `each-folder` made, and which therefore has no entry of its own in the project. */
#pragma once

#include "atlas/plan.h"

/* Adds an ordinary atlas with the same folders, settings and edits, and returns its index. */
guint snug_subfolder_atlas_copy(SnugProject *draft, const SnugPlan *plan, const char *name);

/* Excludes its folders from the rule. */
void snug_subfolder_atlas_remove(SnugProject *draft, const SnugPlan *plan);

/* Both of those: it packs as before, and can now take sprites from elsewhere. */
guint snug_subfolder_atlas_detach(SnugProject *draft, const SnugPlan *plan);

/* Whether its name may come from `join`, or it has several folders. */
gboolean snug_subfolder_atlas_is_joined(const SnugPlan *plan);
