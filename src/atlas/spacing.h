/* What the settings and the textures ask of the packer: page sizes, and the room round each frame. */
#pragma once

#include "atlas/atlas.h"

SnugPackOptions snug_atlas_choose_pack_options(const SnugAtlas *atlas);

/* A sprite that is extruded further than the padding allows takes this much more on each side. */
int snug_frame_extra_room(const SnugAtlas *atlas, const SnugFrame *frame);

/* The region's territory, as it would be if the page went on to the right and below. */
SnugRect snug_atlas_cell(const SnugAtlas *atlas, const SnugRegion *region);

SnugPackItem snug_frame_pack_item(const SnugAtlas *atlas, const SnugFrame *frame);
