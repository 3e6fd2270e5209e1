/* Gives twin frames one region, unless they must lie on different pages. */
#pragma once

#include "atlas/layout-file.h"

/* Each frame's group, counted from 1: clips that share a frame are one group. NULL if no clip needs one. */
guint *snug_atlas_group_by_clip(const SnugAtlas *atlas);

/* Makes the atlas's regions afresh for the frames at `indices`, and returns a SnugPackItem for each region.
 * `groups` and `kept` may be NULL. */
GArray *snug_atlas_merge(SnugAtlas *atlas, const GArray *indices, const guint *groups,
                         const SnugKeptLayout *kept);
