/* The best few of the moves offered in one step of the search. */
#pragma once

#include "base/base.h"

typedef struct {
    gint64 score; /* lower is better */
    gint64 merit; /* of the piece that it places */
    guint parent; /* which sketch it extends */
    guint shape;
    guint16 skipped; /* how many gaps are given up first */
    guint16 at_right;
} SnugMove;

typedef struct {
    SnugMove *moves; /* a heap, worst first */
    guint count, room;
    gint64 bar;    /* what a move must score under to get in */
    guint64 *seen; /* recent outcomes, by their hash */
    guint seen_mask;
} SnugShortlist;

void snug_shortlist_init(SnugShortlist *list, guint greatest_room);
void snug_shortlist_clear(SnugShortlist *list);

/* Empties the list, to hold up to `room` moves. */
void snug_shortlist_restart(SnugShortlist *list, guint room);

/* Takes a move that is under the bar, unless another with the same score had the same `outcome`. */
void snug_shortlist_add(SnugShortlist *list, const SnugMove *move, guint64 outcome);
