/* The sprites of a whole project as a game would get them, both ways: as loose images and as atlases.
 * A worker makes it, and it never changes. */
#pragma once

#include "atlas/atlas.h"

typedef enum { SNUG_SUPPLY_LOOSE, SNUG_SUPPLY_ATLASES, SNUG_SUPPLY_COUNT } SnugSupply;

typedef struct {
    SnugImage *likeness; /* small, for the picture; NULL for a blank frame */
    float zoom;          /* from the frame to the likeness */
} SnugActor;

typedef struct {
    GArray *actors;                        /* SnugActor, one for each frame of either sheet */
    GBytes *sheets[SNUG_SUPPLY_COUNT];     /* .snb files */
    GArray *page_bytes[SNUG_SUPPLY_COUNT]; /* guint64: the memory that each of their pages takes */
} SnugCast;

/* Every atlas of `plans` at `scale`, or at its own nearest to that. A typical likeness is `side` pixels long.
 * NULL only if cancelled. */
SnugCast *snug_cast_new(SnugCache *cache, const GPtrArray *plans, int scale, int side,
                        GCancellable *cancellable);
SnugCast *snug_cast_ref(SnugCast *cast);
void snug_cast_unref(SnugCast *cast);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugCast, snug_cast_unref)
