#include "pack/beam.h"

#include "base/parallel.h"
#include "pack/judge.h"

#include <math.h>

enum { SIDE_MEMORY = 8, MAX_BREADTH = 2048, DRAFTS_BETWEEN_CANCEL_CHECKS = 256 };

typedef struct {
    SnugFill *fill;
    const SnugStock *stock;
    SnugJudge *judge;
    SnugShortlist shortlist;
    int ledge_count;
    GArray *steps;
    SnugSketch **sketches, **next, **spare;
    guint sketch_count, spare_count;
    double side; /* a running mean of the sides of the pieces placed */
    int best_step;
} Beam;

/* The last heir takes its parent's place, so a greedy search copies nothing. */
static SnugSketch *
inherit(Beam *beam, SnugSketch *parent)
{
    if (--parent->heirs == 0)
        return parent;
    SnugSketch *heir = beam->spare_count > 0 ? beam->spare[--beam->spare_count]
                                             : snug_sketch_new(beam->stock, beam->ledge_count);
    snug_sketch_copy(heir, parent, beam->stock);
    return heir;
}

/* Any sketch may be the result. One that places everything beats all that do not. */
static void
record(Beam *beam, SnugTally *tally)
{
    tally->last_index = (int)beam->steps->len;
    g_array_append_val(beam->steps, tally->last);

    gint64 value = tally->covered * SNUG_SCORE_UNIT + tally->merit;
    if (tally->first_kind == beam->stock->kind_count)
        value = G_MAXINT64 - snug_size_area(tally->extent);
    if (value > beam->fill->value) {
        beam->fill->value = value;
        beam->best_step = tally->last_index;
    }
}

static void
choose_moves(Beam *beam, guint breadth)
{
    snug_judge_set_scale(beam->judge, beam->side);
    snug_shortlist_restart(&beam->shortlist, breadth);
    /* The better sketches tend to come last, and the sooner they raise the bar, the fewer moves get in. */
    for (guint i = beam->sketch_count; i-- > 0;) {
        if (i % DRAFTS_BETWEEN_CANCEL_CHECKS == 0 && g_cancellable_is_cancelled(beam->fill->cancellable)) {
            snug_shortlist_restart(&beam->shortlist, breadth);
            return;
        }
        snug_judge_offer_moves(beam->judge, beam->sketches[i], i, &beam->shortlist);
    }
}

static void
make_moves(Beam *beam)
{
    const SnugMove *moves = beam->shortlist.moves;
    guint count = beam->shortlist.count;
    for (guint i = 0; i < count; i++)
        beam->sketches[moves[i].parent]->heirs++;
    for (guint i = 0; i < beam->sketch_count; i++)
        if (beam->sketches[i]->heirs == 0)
            beam->spare[beam->spare_count++] = beam->sketches[i];

    double girths = 0;
    for (guint i = 0; i < count; i++) {
        const SnugShape *shape = &beam->stock->shapes[moves[i].shape];
        beam->next[i] = inherit(beam, beam->sketches[moves[i].parent]);
        snug_sketch_extend(beam->next[i], beam->stock, &moves[i]);
        record(beam, &beam->next[i]->tally);
        girths += shape->width + shape->height;
    }
    memcpy(beam->sketches, beam->next, count * sizeof(SnugSketch *));
    beam->sketch_count = count;
    beam->side += (girths / (2 * MAX(count, 1)) - beam->side) / SIDE_MEMORY;
}

/* Moves the pieces that the best sketch placed to the front, and gives them their places. */
static void
adopt_best(const Beam *beam)
{
    SnugFill *fill = beam->fill;
    const SnugStock *stock = beam->stock;
    const SnugStep *steps = (gpointer)beam->steps->data;
    SnugPiece *loose = fill->pieces + fill->placed;
    g_autofree SnugPiece *by_kind = g_memdup2(loose, (fill->count - fill->placed) * sizeof *loose);
    g_autofree guint *taken = g_new0(guint, stock->kind_count);

    guint placed = 0;
    for (int i = beam->best_step; i != SNUG_NO_STEP; i = steps[i].previous)
        placed++;
    SnugPiece *piece = loose + placed;
    for (int i = beam->best_step; i != SNUG_NO_STEP; i = steps[i].previous) {
        const SnugShape *shape = &stock->shapes[steps[i].shape];
        *--piece = by_kind[stock->kinds[shape->kind].first + taken[shape->kind]++];
        piece->x = steps[i].x;
        piece->y = steps[i].y;
        piece->turned = shape->turned;
    }
    piece = loose + placed;
    for (guint kind = 0; kind < stock->kind_count; kind++)
        for (guint i = taken[kind]; i < stock->kinds[kind].count; i++)
            *piece++ = by_kind[stock->kinds[kind].first + i];
    fill->placed += placed;
}

static double
mean_side(const SnugPiece *piece)
{
    SnugSize size = snug_piece_any_shape(piece);
    return (size.width + size.height) / 2.0;
}

/* The largest pieces that would fill the bin share the work by size, as large ones waste most. */
static double
breadth_per_side(const SnugFill *fill)
{
    gint64 room = snug_size_area(fill->bin) - snug_pieces_area(fill->pieces, fill->placed);
    double sides = 1;
    for (guint i = fill->placed; i < fill->count && room > 0; i++) {
        room -= snug_pieces_area(&fill->pieces[i], 1);
        sides += sqrt(mean_side(&fill->pieces[i]));
    }
    return (double)fill->work / sides;
}

static void
search(Beam *beam)
{
    const SnugFill *fill = beam->fill;
    double rate = breadth_per_side(fill);
    guint most = (guint)CLAMP(rate * sqrt(beam->side), 1, MAX_BREADTH);
    /* New sketches are made only when none is spare, while at most two generations are in use. */
    g_autofree SnugSketch **slots = g_new(SnugSketch *, 4 * most);
    beam->sketches = slots;
    beam->next = slots + most;
    beam->spare = slots + 2 * most;
    snug_shortlist_init(&beam->shortlist, most);

    beam->sketches[beam->sketch_count++] = snug_sketch_new(beam->stock, beam->ledge_count);
    snug_sketch_start(beam->sketches[0], beam->stock, fill->bin, fill->pieces, fill->placed);
    while (beam->sketch_count > 0) {
        /* Small pieces that fill the last holes can take far more steps than were planned. */
        gboolean overrun = beam->steps->len > 2 * fill->work;
        choose_moves(beam, overrun ? 1 : (guint)CLAMP(rate * sqrt(beam->side), 1, most));
        make_moves(beam);
    }

    for (guint i = 0; i < beam->spare_count; i++)
        g_free(beam->spare[i]);
    snug_shortlist_clear(&beam->shortlist);
}

void
snug_beam_fill(SnugFill *fill)
{
    fill->value = 0;
    if (fill->placed == fill->count || g_cancellable_is_cancelled(fill->cancellable))
        return;
    SnugPiece *loose = fill->pieces + fill->placed;
    int ledge_count = snug_skyline_capacity(fill->bin, fill->count);
    gint64 area = snug_pieces_area(fill->pieces, fill->count);
    g_autoptr(SnugStock) stock = snug_stock_new(loose, fill->count - fill->placed, fill->bin);
    g_autoptr(SnugJudge) judge = snug_judge_new(stock, fill, area, ledge_count);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(SnugStep));
    Beam beam = {
        .fill = fill,
        .stock = stock,
        .judge = judge,
        .ledge_count = ledge_count,
        .steps = steps,
        .side = mean_side(loose),
        .best_step = SNUG_NO_STEP,
    };
    search(&beam);
    if (!g_cancellable_is_cancelled(fill->cancellable))
        adopt_best(&beam);
}

static void
fill_one(guint index, gpointer fills)
{
    snug_beam_fill((SnugFill *)fills + index);
}

void
snug_beam_fill_each(SnugFill *fills, guint count)
{
    snug_parallel_for(count, fill_one, fills);
}
