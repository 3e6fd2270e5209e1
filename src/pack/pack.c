#include "pack/layouts.h"
#include "pack/likeness.h"

/* How much larger the pages may be for the sake of steady turns. */
enum { STEADY_TURNS_PERCENT = 3 };

typedef struct {
    const SnugPackItem *items;
    guint count;
    SnugLattice lattice;
    GCancellable *cancellable;
} Job;

static SnugPiece *
cut_pieces(const Job *job)
{
    SnugPiece *pieces = g_new0(SnugPiece, job->count);
    for (guint i = 0; i < job->count; i++) {
        const SnugPackItem *item = &job->items[i];
        pieces[i].item = i;
        pieces[i].group = item->group;
        pieces[i].shapes[0] = snug_lattice_shape(&job->lattice, (SnugSize){item->width, item->height});
        if (item->may_rotate)
            pieces[i].shapes[1] = snug_lattice_shape(&job->lattice, (SnugSize){item->height, item->width});
    }
    return pieces;
}

/* Leaves each piece one way round, which depends on its own size alone: the one with fewer cells, or else on
 * its long side. Returns whether any had a choice. */
static gboolean
steady_turns(const Job *job, SnugPiece *pieces)
{
    gboolean had_choice = FALSE;
    for (guint i = 0; i < job->count; i++) {
        gint64 upright = snug_size_area(pieces[i].shapes[0]), turned = snug_size_area(pieces[i].shapes[1]);
        if (upright == 0 || turned == 0)
            continue;
        gboolean turns = turned == upright ? job->items[i].height > job->items[i].width : turned < upright;
        pieces[i].shapes[!turns] = (SnugSize){0, 0};
        had_choice = TRUE;
    }
    return had_choice;
}

/* The room that each item keeps. A grid keeps its cells whole, for those who cut it evenly. */
static SnugSize *
list_footprints(const Job *job, const SnugPlace *places)
{
    const SnugPackItem *items = job->items;
    SnugSize least = {0, 0}, *sizes = g_new(SnugSize, job->count);
    for (guint i = 0; i < job->count && job->lattice.options->layout == SNUG_LAYOUT_GRID; i++)
        least = (SnugSize){MAX(least.width, items[i].width), MAX(least.height, items[i].height)};
    for (guint i = 0; i < job->count; i++)
        sizes[i] = (SnugSize){MAX(places[i].rotated ? items[i].height : items[i].width, least.width),
                              MAX(places[i].rotated ? items[i].width : items[i].height, least.height)};
    return sizes;
}

/* Each page shrinks to what is on it, and then the items settle in the room that is left. */
static void
size_pages(const Job *job, SnugPacking *packing)
{
    const SnugPackOptions *options = job->lattice.options;
    g_autofree SnugSize *sizes = list_footprints(job, packing->places);
    packing->pages = g_new0(SnugSize, packing->page_count);
    for (guint i = 0; i < job->count; i++) {
        const SnugPlace *place = &packing->places[i];
        SnugSize *page = &packing->pages[place->page];
        page->width = MAX(page->width, place->x + sizes[i].width + options->border);
        page->height = MAX(page->height, place->y + sizes[i].height + options->border);
    }
    for (guint i = 0; i < packing->page_count; i++)
        packing->pages[i] = snug_pack_page_size(packing->pages[i], options);
    for (guint i = 0; i < job->count; i++) {
        SnugPlace *place = &packing->places[i];
        snug_lattice_bring_into_step(&job->lattice, place, sizes[i], packing->pages[place->page]);
        snug_lattice_centre(&job->lattice, place, sizes[i], packing->pages[place->page]);
    }
}

static SnugPacking *
arrange(const Job *job, SnugPiece *pieces)
{
    if (job->lattice.options->layout == SNUG_LAYOUT_GRID) {
        snug_layout_grid(&job->lattice, pieces, job->count);
    } else {
        snug_likeness_find_families(pieces, job->items, job->count);
        snug_layout_tight(&job->lattice, pieces, job->count, job->cancellable);
    }
    if (g_cancellable_is_cancelled(job->cancellable))
        return NULL;

    SnugPacking *packing = g_new0(SnugPacking, 1);
    packing->places = g_new0(SnugPlace, job->count);
    for (guint i = 0; i < job->count; i++) {
        packing->places[pieces[i].item] = snug_lattice_place(&job->lattice, &pieces[i]);
        packing->page_count = MAX(packing->page_count, pieces[i].page + 1);
    }
    size_pages(job, packing);
    return packing;
}

static gint64
pages_area(const SnugPacking *packing)
{
    gint64 area = 0;
    for (guint i = 0; i < packing->page_count; i++)
        area += snug_size_area(packing->pages[i]);
    return area;
}

static gboolean
is_clearly_worse(const SnugPacking *packing, gint64 page_count, gint64 area)
{
    return packing->page_count > page_count ||
           (packing->page_count == page_count &&
            100 * pages_area(packing) > (100 + STEADY_TURNS_PERCENT) * area);
}

/* A turned item has other blocks, so a change to one item should not turn the rest. They turn freely only
 * where that saves a page or much area. */
static SnugPacking *
arrange_steadily(const Job *job, SnugPiece *pieces)
{
    g_autofree SnugPiece *steady_pieces = g_memdup2(pieces, job->count * sizeof *pieces);
    gboolean had_choice = steady_turns(job, steady_pieces);
    g_autoptr(SnugPacking) steady = arrange(job, steady_pieces);

    gint64 cells = snug_pieces_area(pieces, job->count), capacity = snug_size_area(job->lattice.bin);
    gint64 fewest_pages = (cells + capacity - 1) / capacity;
    if (!steady || !had_choice ||
        !is_clearly_worse(steady, fewest_pages, cells * snug_size_area(job->lattice.cell)))
        return g_steal_pointer(&steady);

    g_autoptr(SnugPacking) turning = arrange(job, pieces);
    return !turning || is_clearly_worse(steady, turning->page_count, pages_area(turning))
               ? g_steal_pointer(&turning)
               : g_steal_pointer(&steady);
}

SnugPacking *
snug_pack(const SnugPackItem *items, guint count, const SnugPackOptions *options, GCancellable *cancellable)
{
    for (guint i = 0; i < count; i++)
        g_assert(snug_pack_fits(&items[i], options));
    if (count == 0)
        return g_new0(SnugPacking, 1);

    Job job = {items, count, snug_lattice_new(options), cancellable};
    g_autofree SnugPiece *pieces = cut_pieces(&job);
    gboolean has_blocks = snug_size_area(job.lattice.cell) > 1;
    return has_blocks && count > 1 && options->layout == SNUG_LAYOUT_TIGHT ? arrange_steadily(&job, pieces)
                                                                           : arrange(&job, pieces);
}

void
snug_packing_free(SnugPacking *packing)
{
    if (!packing)
        return;
    g_free(packing->places);
    g_free(packing->pages);
    g_free(packing);
}
