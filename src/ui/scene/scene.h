/* One frame of a game that scatters a cast over its screen, drawn through the runtime library. */
#pragma once

#include "ui/scene/cast.h"

typedef struct {
    guint sprite_count;
    guint32 seed;
    SnugSize size;
    gboolean tints; /* each draw call gets a colour */
} SnugScenePlan;

typedef struct {
    gsize draw_calls, texture_count, texture_bytes;
    SnugImage *image; /* opaque; the caller owns it */
} SnugSceneResult;

/* Every actor appears equally often, to within one, and a seed gives the same order for either supply. */
SnugSceneResult snug_scene_draw(const SnugCast *cast, SnugSupply supply, const SnugScenePlan *plan);
