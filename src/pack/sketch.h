/* One partial layout of a beam search. */
#pragma once

#include "pack/shortlist.h"
#include "pack/skyline.h"
#include "pack/stock.h"

enum { SNUG_NO_STEP = -1 };

/* A placement, linked to the one before it. Sketchs with a common past share those steps. */
typedef struct {
    int previous;
    guint shape;
    guint16 x, y;
} SnugStep;

typedef struct {
    gint64 waste, covered; /* the empty and the filled area under the skyline */
    gint64 merit;          /* of the pieces placed, as a score */
    guint64 used;          /* a hash of those pieces, in any order */
    SnugSize extent;
    SnugStep last;
    int last_index;   /* where that step is recorded */
    guint first_kind; /* the largest kind that is left */
} SnugTally;

typedef struct {
    SnugTally tally;
    guint heirs; /* how many of the chosen moves extend this sketch */
    SnugSkyline skyline;
    guint64 *in_stock; /* a bit for each shape */
    guint16 *left;     /* a count for each kind */
} SnugSketch;

/* Room for a sketch, which must then be started or copied to. Free it with g_free(). */
SnugSketch *snug_sketch_new(const SnugStock *stock, int ledge_count);

/* Makes it the layout of the `fixed` pieces, with the whole stock still to place. */
void snug_sketch_start(SnugSketch *sketch, const SnugStock *stock, SnugSize bin, const SnugPiece *fixed,
                       guint count);

void snug_sketch_copy(SnugSketch *to, const SnugSketch *from, const SnugStock *stock);

/* Makes the move, which becomes the tally's last step. */
void snug_sketch_extend(SnugSketch *sketch, const SnugStock *stock, const SnugMove *move);

static inline guint
snug_stock_mask_words(const SnugStock *stock)
{
    return stock->shape_count / 64 + 1;
}
