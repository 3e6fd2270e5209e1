/* Fills one bin by beam search: many skylines grow side by side, and the most promising go on. */
#pragma once

#include "pack/piece.h"

typedef enum {
    SNUG_GOAL_MOST, /* cover as much of the bin as possible */
    SNUG_GOAL_ALL,  /* place every piece, and give up once that cannot be done */
    SNUG_GOAL_LOW,  /* place every piece, as low as possible in a bin with room to spare */
} SnugGoal;

typedef struct {
    SnugSize bin;
    SnugGoal goal;
    guint breadth; /* how many skylines grow side by side; the time is in proportion */
    guint seed;    /* varies the weights; 0 for the usual ones */
    GCancellable *cancellable;
} SnugFill;

/* Adds to the first `fixed` pieces, which stay where they are. Returns how many pieces are placed in all;
 * those come first, in the order of their placing. */
guint snug_beam_fill(SnugPiece *pieces, guint count, guint fixed, const SnugFill *fill);
