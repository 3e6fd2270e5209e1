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
    SnugEffort effort;
    gint64 work;  /* about how many placements to try; with one a piece or fewer, the search is greedy */
    guint64 seed; /* varies the weights; 0 for the usual ones */
    GCancellable *cancellable;

    SnugPiece *pieces; /* reordered so that the placed ones come first, in the order of their placing */
    guint count;
    guint placed; /* those that stay where they are; afterwards, all that are placed */
    gint64 value; /* afterwards; of two fills of one bin from the same pieces, the better has the greater */
} SnugFill;

void snug_beam_fill(SnugFill *fill);

/* Runs each of the fills, side by side. */
void snug_beam_fill_each(SnugFill *fills, guint count);
