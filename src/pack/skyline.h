/* The outline of what has been placed. The page's top is its floor: pieces pile up towards larger y. */
#pragma once

#include "pack/piece.h"

#include <string.h>

typedef struct {
    int x, y;
} SnugLedge;

/* Each ledge ends where the next starts. The first and last are walls, as high as the bin. */
typedef struct {
    SnugLedge *ledges;
    int count;
} SnugSkyline;

/* The lowest ledge, and how far its neighbours rise above it. */
typedef struct {
    int index;
    int x, y, width;
    int left, right;
} SnugGap;

/* Each piece adds a ledge at most; one that was placed out of turn adds two. */
static inline int
snug_skyline_capacity(SnugSize bin, guint piece_count)
{
    return MIN(bin.width, 2 * (int)piece_count + 1) + 3;
}

/* Starts a skyline over pieces that are already placed. Returns the area under it. */
gint64 snug_skyline_trace(SnugSkyline *skyline, SnugSize bin, const SnugPiece *pieces, guint count);

static inline void
snug_skyline_copy(SnugSkyline *to, const SnugSkyline *from)
{
    to->count = from->count;
    memcpy(to->ledges, from->ledges, from->count * sizeof *from->ledges);
}

/* A gap of no width means that the bin is full. */
SnugGap snug_skyline_lowest(const SnugSkyline *skyline);

/* Covers the left or right end of the gap, or all of it, with `size`. */
void snug_skyline_cover(SnugSkyline *skyline, const SnugGap *gap, SnugSize size, gboolean at_right);

/* What fills the gap up to its lower neighbour. */
static inline SnugSize
snug_gap_filling(const SnugGap *gap)
{
    return (SnugSize){gap->width, MIN(gap->left, gap->right)};
}
