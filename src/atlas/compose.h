/* What the encoders need of compose.c, beyond what atlas.h declares. */
#pragma once

#include "atlas/atlas.h"

/* A part of the page that contains the region, with nothing else drawn. It may reach past the page. */
SnugImage *snug_atlas_compose_region(const SnugAtlas *atlas, const SnugRegion *region, SnugRect window,
                                     SnugAlphaMode alpha);
