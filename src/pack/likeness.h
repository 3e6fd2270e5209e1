/* Like sprites side by side in a row compress to little more than one of them. Likeness is guessed from the
 * items' order and sizes. */
#pragma once

#include "pack/pack.h"
#include "pack/piece.h"

/* Gives a family to each run of items of nearly one size, and to all of exactly one size the same. The pieces
 * come in the items' order, and leave sorted by kind. */
void snug_likeness_find_families(SnugPiece *pieces, const SnugPackItem *items, guint count);

/* How many cells may be wasted to put a piece of this size beside a like one. */
double snug_likeness_worth(SnugSize size, SnugEffort effort);

/* The worth of all that follow a like one in its row. The pieces come in the order of their placing. */
double snug_likeness_total(const SnugPiece *pieces, guint count, SnugEffort effort);

/* Exchanges the items of placed pieces that can take each other's place, so that they read in order. */
void snug_likeness_order_twins(SnugPiece *pieces, guint count);
