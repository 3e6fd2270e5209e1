#include "pack/page.h"

#include <string.h>

gboolean
snug_search_is_content(const SnugSearch *search, gint64 waste, gint64 area)
{
    static const int parts[] = {
        [SNUG_EFFORT_FAST] = 200, [SNUG_EFFORT_NORMAL] = 1500, [SNUG_EFFORT_BEST] = 5000};
    return waste * parts[search->lattice->options->effort] <= area;
}

SnugFill
snug_search_plan(const SnugSearch *search, const SnugPiece *pieces, guint count)
{
    return (SnugFill){
        .bin = search->lattice->bin,
        .effort = search->lattice->options->effort,
        .work = search->work,
        .seed = search->seed,
        .cancellable = search->cancellable,
        .pieces = g_memdup2(pieces, count * sizeof *pieces),
        .count = count,
    };
}

guint
snug_page_fill(const SnugSearch *search, SnugGoal goal, SnugPiece *pieces, guint count, guint fixed)
{
    SnugFill fills[SNUG_LANES];
    for (guint i = 0; i < SNUG_LANES; i++) {
        fills[i] = snug_search_plan(search, pieces, count);
        fills[i].goal = goal;
        fills[i].work /= SNUG_LANES;
        fills[i].seed += i;
        fills[i].placed = fixed;
    }
    snug_beam_fill_each(fills, SNUG_LANES);

    const SnugFill *best = &fills[0];
    for (guint i = 1; i < SNUG_LANES; i++)
        if (fills[i].value > best->value)
            best = &fills[i];
    memcpy(pieces, best->pieces, count * sizeof *pieces);
    for (guint i = 0; i < SNUG_LANES; i++)
        g_free(fills[i].pieces);
    return best->placed;
}
