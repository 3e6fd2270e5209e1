#include "pack/page.h"

#include "base/parallel.h"
#include "pack/beam.h"

#include <math.h>
#include <string.h>

enum { LANES = 2, MAX_BREADTH = 4096 };

typedef struct {
    SnugFill fill;
    SnugPiece *pieces;
    guint count, fixed, placed;
} Attempt;

static void
run_attempt(guint index, gpointer data)
{
    Attempt *attempt = (Attempt *)data + index;
    attempt->placed = snug_beam_fill(attempt->pieces, attempt->count, attempt->fixed, &attempt->fill);
}

static Attempt
attempt_new(const SnugSearch *search, const SnugPiece *pieces, guint count, gint64 breadth, guint seed)
{
    return (Attempt){
        .fill = {search->lattice->bin, SNUG_GOAL_MOST, CLAMP(breadth, 1, MAX_BREADTH), seed,
                 search->cancellable},
        .pieces = g_memdup2(pieces, count * sizeof *pieces),
        .count = count,
    };
}

guint
snug_page_fill(const SnugSearch *search, SnugPiece *pieces, guint count, guint fixed)
{
    Attempt attempts[LANES];
    for (guint i = 0; i < LANES; i++) {
        attempts[i] = attempt_new(search, pieces, count, search->work / LANES, i);
        attempts[i].fixed = fixed;
    }
    snug_parallel_for(LANES, run_attempt, attempts);
    const Attempt *best = attempts;
    for (guint i = 1; i < LANES; i++)
        if (snug_pieces_area(attempts[i].pieces, attempts[i].placed) >
            snug_pieces_area(best->pieces, best->placed))
            best = &attempts[i];
    memcpy(pieces, best->pieces, count * sizeof *pieces);
    for (guint i = 0; i < LANES; i++)
        g_free(attempts[i].pieces);
    return best->placed;
}

gboolean
snug_page_fit(const SnugSearch *search, SnugPiece *pieces, guint count)
{
    const SnugLattice *lattice = search->lattice;
    gint64 area = snug_pieces_area(pieces, count);
    if (area > snug_size_area(lattice->bin))
        return FALSE;
    static const double factors[] = {0.75, 0.9, 1.02, 1.1, 1.4, 1000};
    Attempt attempts[G_N_ELEMENTS(factors)];
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        attempts[i] = attempt_new(search, pieces, count, search->work / 6, 0);
        int width = (int)MIN(sqrt((double)area) * factors[i] + 1, lattice->bin.width);
        attempts[i].fill.bin.width = snug_lattice_round_up(lattice, (SnugSize){width, 1}).width;
        attempts[i].fill.goal = SNUG_GOAL_LOW;
    }
    snug_parallel_for(G_N_ELEMENTS(factors), run_attempt, attempts);
    gint64 best = G_MAXINT64;
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        gint64 cost = snug_lattice_cost(lattice, snug_pieces_extent(attempts[i].pieces, attempts[i].placed));
        if (attempts[i].placed == count && cost < best) {
            best = cost;
            memcpy(pieces, attempts[i].pieces, count * sizeof *pieces);
        }
        g_free(attempts[i].pieces);
    }
    return best < G_MAXINT64;
}
