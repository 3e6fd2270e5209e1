/* Which moves are worth trying, and how promising each is. */
#pragma once

#include "pack/beam.h"
#include "pack/sketch.h"

typedef struct SnugJudge SnugJudge;

/* `area` is that of all the pieces, the fixed ones included. */
SnugJudge *snug_judge_new(const SnugStock *stock, const SnugFill *fill, gint64 area, int ledge_count);

/* Says how long the sides of the pieces now being placed are, which sets the price of a ragged skyline. */
void snug_judge_set_scale(SnugJudge *judge, double side);

/* Offers the moves that extend a sketch, which is number `parent` in its beam. */
void snug_judge_offer_moves(SnugJudge *judge, const SnugSketch *sketch, guint parent,
                            SnugShortlist *shortlist);

void snug_judge_free(SnugJudge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugJudge, snug_judge_free)
