#include "pack/pages.h"

#include "pack/chance.h"
#include "pack/groups.h"
#include "pack/likeness.h"

#include <math.h>

/* The last page has no pieces to choose from and its size to find, so it gets the work of this many. */
enum { LAST_PAGE_WEIGHT = 3 };

/* With more pieces than this on a page, its rows are worth keeping as rows. */
enum { FEW_PIECES = 12 };

static void
clear_page(gpointer page)
{
    g_free(((SnugPage *)page)->pieces);
}

GArray *
snug_pages_new(void)
{
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(SnugPage));
    g_array_set_clear_func(pages, clear_page);
    return pages;
}

void
snug_pages_move(GArray *to, GArray *from)
{
    gsize count = 0;
    g_autofree SnugPage *pages = g_array_steal(from, &count);
    g_array_append_vals(to, pages, count);
}

static gboolean
is_square(const SnugPiece *piece)
{
    return snug_piece_size(piece).width == snug_piece_size(piece).height;
}

/* Whether the layout, mirrored in its diagonal, would be as good and have fewer pieces turned. */
static gboolean
is_better_transposed(const SnugLattice *lattice, const SnugPiece *pieces, guint count)
{
    int balance = 0;
    for (const SnugPiece *piece = pieces; piece < pieces + count; piece++) {
        if (is_square(piece))
            continue;
        if (piece->shapes[0].width != piece->shapes[1].height ||
            piece->shapes[0].height != piece->shapes[1].width)
            return FALSE;
        balance += piece->turned ? 1 : -1;
    }
    SnugSize extent = snug_pieces_extent(pieces, count);
    SnugSize mirrored = {extent.height, extent.width};
    return balance > 0 && mirrored.width <= lattice->bin.width && mirrored.height <= lattice->bin.height &&
           snug_lattice_cost(lattice, mirrored) <= snug_lattice_cost(lattice, extent);
}

static void
transpose(SnugPiece *pieces, guint count)
{
    for (SnugPiece *piece = pieces; piece < pieces + count; piece++) {
        int x = piece->x;
        piece->x = piece->y;
        piece->y = x;
        piece->turned ^= !is_square(piece);
    }
}

static void
add_page(GArray *pages, const SnugLattice *lattice, SnugPiece *pieces, guint count)
{
    if (count <= FEW_PIECES && is_better_transposed(lattice, pieces, count))
        transpose(pieces, count);
    SnugSize extent = snug_pieces_extent(pieces, count);
    gint64 area = snug_pieces_area(pieces, count);
    double alike = snug_likeness_total(pieces, count, lattice->options->effort);
    SnugPage page = {
        .pieces = g_memdup2(pieces, count * sizeof *pieces),
        .count = count,
        .area = area,
        .waste = snug_size_area(snug_lattice_round_up(lattice, extent)) - area,
        .cost = snug_lattice_cost(lattice, extent) - (gint64)(alike / 2) * snug_size_area(lattice->cell),
    };
    for (guint i = 0; i < count; i++)
        page.grouped_count += pieces[i].group != 0;
    g_array_append_val(pages, page);
}

guint
snug_pages_lay(const SnugSearch *search, SnugPiece *pieces, guint count, gint64 tail, GArray *pages)
{
    gint64 area = snug_pieces_area(pieces, count);
    gint64 capacity = snug_size_area(search->lattice->bin);
    gint64 full_pages = (area - 1) / capacity;
    double shares = (double)full_pages + LAST_PAGE_WEIGHT;
    SnugSearch last = snug_search_share(search, LAST_PAGE_WEIGHT / shares);
    SnugSearch full = snug_search_share(search, 1 / shares);

    guint used = 0;
    while (area > tail && !g_cancellable_is_cancelled(search->cancellable)) {
        guint placed = count - used;
        if (!snug_page_fit(&last, pieces + used, placed))
            placed = snug_groups_fill_page(&full, pieces + used, placed);
        if (g_cancellable_is_cancelled(search->cancellable))
            break;
        add_page(pages, search->lattice, pieces + used, placed);
        area -= snug_pieces_area(pieces + used, placed);
        used += placed;
    }
    return used;
}

/* Moves a page to `to`: a wasteful one if `by_waste`, or else any. */
static void
draw_page(GArray *to, GArray *from, gboolean by_waste, guint64 *chance)
{
    guint chosen = 0;
    double highest = -1;
    for (guint i = 0; i < from->len; i++) {
        double bid = snug_chance(chance) * (by_waste ? (double)g_array_index(from, SnugPage, i).waste : 1);
        if (bid > highest) {
            highest = bid;
            chosen = i;
        }
    }
    g_array_append_val(to, g_array_index(from, SnugPage, chosen));
    g_array_index(from, SnugPage, chosen).pieces = NULL;
    g_array_remove_index(from, chosen);
}

static SnugPage
totals(const GArray *pages)
{
    SnugPage sum = {};
    for (guint i = 0; i < pages->len; i++) {
        const SnugPage *page = &g_array_index(pages, SnugPage, i);
        sum.count += page->count;
        sum.grouped_count += page->grouped_count;
        sum.area += page->area;
        sum.waste += page->waste;
        sum.cost += page->cost;
    }
    return sum;
}

/* Nothing is worth disbanding a group that was whole. */
static gboolean
is_better(const GArray *fresh, const GArray *old)
{
    if (totals(fresh).grouped_count < totals(old).grouped_count)
        return FALSE;
    return fresh->len != old->len ? fresh->len < old->len : totals(fresh).cost < totals(old).cost;
}

static GArray *
lay_again(const SnugSearch *search, const GArray *old)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(SnugPiece));
    for (guint i = 0; i < old->len; i++)
        g_array_append_vals(pieces, g_array_index(old, SnugPage, i).pieces,
                            g_array_index(old, SnugPage, i).count);
    GArray *fresh = snug_pages_new();
    snug_pages_lay(search, &g_array_index(pieces, SnugPiece, 0), pieces->len, 0, fresh);
    return fresh;
}

void
snug_pages_polish(const SnugSearch *search, GArray *pages)
{
    if (pages->len < 2)
        return;
    guint rounds = (guint)(sqrt((double)search->work / totals(pages).count) * 0.25);
    SnugSearch trial = snug_search_share(search, 1.0 / MAX(rounds, 1));
    guint64 chance = search->seed;

    for (guint round = 0; round < rounds && pages->len > 1; round++) {
        if (snug_search_is_content(search, totals(pages).waste, totals(pages).area))
            return;
        g_autoptr(GArray) old = snug_pages_new();
        draw_page(old, pages, TRUE, &chance);
        draw_page(old, pages, snug_chance(&chance) < 0.5, &chance);
        if (pages->len > 0 && snug_chance(&chance) < 0.3)
            draw_page(old, pages, FALSE, &chance);
        trial.seed = chance;
        g_autoptr(GArray) fresh = lay_again(&trial, old);
        if (g_cancellable_is_cancelled(search->cancellable))
            return;
        snug_pages_move(pages, is_better(fresh, old) ? fresh : old);
    }
}
