#include "pack/layouts.h"
#include "pack/page.h"

static guint64
by_group(const SnugPiece *piece)
{
    return piece->group - 1;
}

static guint
group_end(const SnugPiece *pieces, guint count, guint start)
{
    guint end = start;
    while (end < count && pieces[end].group == pieces[start].group)
        end++;
    return end;
}

/* Places as many whole groups as fit. A group that no page can hold is disbanded. */
static guint
place_groups(const SnugSearch *search, SnugPiece *pieces, guint count)
{
    guint placed = 0;
    snug_pieces_sort(pieces, count, by_group);
    while (placed < count && pieces[placed].group != 0) {
        guint end = group_end(pieces, count, placed);
        if (snug_page_fill(search, pieces, end, placed) == end) {
            placed = end;
            continue;
        }
        if (placed > 0 || g_cancellable_is_cancelled(search->cancellable))
            break;
        for (guint i = 0; i < end; i++)
            pieces[i].group = 0;
        snug_pieces_sort(pieces, count, by_group);
    }
    return placed;
}

static guint64
loose_first(const SnugPiece *piece)
{
    return piece->group != 0;
}

static guint
fill_page(const SnugSearch *search, SnugPiece *pieces, guint count)
{
    if (snug_page_fit(search, pieces, count))
        return count;
    guint fixed = place_groups(search, pieces, count);
    snug_pieces_sort(pieces + fixed, count - fixed, loose_first);
    guint end = fixed < count && pieces[fixed].group == 0 ? group_end(pieces, count, fixed) : fixed;
    return snug_page_fill(search, pieces, end, fixed);
}

void
snug_layout_tight(const SnugLattice *lattice, SnugPiece *pieces, guint count, GCancellable *cancellable)
{
    SnugSearch search = {lattice, MIN(40000 / count, 200), cancellable};
    for (guint page = 0; count > 0 && !g_cancellable_is_cancelled(cancellable); page++) {
        guint placed = fill_page(&search, pieces, count);
        for (guint i = 0; i < placed; i++)
            pieces[i].page = page;
        pieces += placed;
        count -= placed;
    }
}
