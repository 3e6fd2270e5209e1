/* The outline of what has been placed. Pieces pile up from y = 0, so "low" here is the top of the picture. */
#pragma once

#include "pack/piece.h"

#include <string.h>

typedef struct {
    int x, y;
} SnugLedge;

/* Each ledge ends where the next starts. The first and last are walls as high as the bin; in a full bin they
 * have merged into one. */
typedef struct {
    SnugLedge *ledges;
    int count, lowest;
} SnugSkyline;

/* The lowest ledge, and how far its neighbours rise above it. */
typedef struct {
    int x, y, width;
    int left, right;
} SnugGap;

/* The most ledges that there can be. */
static inline int
snug_skyline_capacity(SnugSize bin, guint piece_count)
{
    return MIN(bin.width, 2 * (int)piece_count + 1) + 2;
}

static inline gboolean
snug_skyline_is_full(const SnugSkyline *skyline)
{
    return skyline->count == 1;
}

static inline SnugGap
snug_skyline_gap(const SnugSkyline *skyline)
{
    const SnugLedge *at = &skyline->ledges[skyline->lowest];
    return (SnugGap){at->x, at->y, at[1].x - at->x, at[-1].y - at->y, at[1].y - at->y};
}

static inline void
snug_skyline_copy(SnugSkyline *to, const SnugSkyline *from)
{
    to->count = from->count;
    to->lowest = from->lowest;
    memcpy(to->ledges, from->ledges, from->count * sizeof *from->ledges);
}

/* Starts a skyline over pieces that are already placed. Returns the area under it. */
gint64 snug_skyline_trace(SnugSkyline *skyline, SnugSize bin, const SnugPiece *pieces, guint count);

/* Covers the left or right end of the gap, or all of it, with `size`. */
void snug_skyline_cover(SnugSkyline *skyline, SnugSize size, gboolean at_right);

/* Raises the gap to its lower neighbour. Returns the area lost. */
gint64 snug_skyline_give_up(SnugSkyline *skyline);
