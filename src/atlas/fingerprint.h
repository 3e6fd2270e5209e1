/* Tells, without decoding anything, whether a plan would give what it gave before. */
#pragma once

#include "atlas/atlas.h"

/* Of the sources' names and content, as in SnugAtlas's `inputs`. This reads every source that is not cached.
 */
SnugHash snug_plan_inputs(SnugCache *cache, const SnugPlan *plan);

/* What `inputs` becomes with one more source. */
SnugHash snug_inputs_add(SnugHash inputs, const SnugSource *source, SnugHash content);

/* Of everything else that decides a plan's output, apart from the layout file. It holds no absolute path, so
 * it is the same on every machine. */
SnugHash snug_plan_settings_hash(const SnugPlan *plan);
