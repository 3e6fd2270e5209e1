#include "pack/layouts.h"
#include "pack/likeness.h"

static SnugPiece *
cut_pieces(const SnugLattice *lattice, const SnugPackItem *items, guint count)
{
    SnugPiece *pieces = g_new0(SnugPiece, count);
    for (guint i = 0; i < count; i++) {
        pieces[i].item = i;
        pieces[i].group = items[i].group;
        pieces[i].shapes[0] = snug_lattice_shape(lattice, (SnugSize){items[i].width, items[i].height});
        if (items[i].may_rotate)
            pieces[i].shapes[1] = snug_lattice_shape(lattice, (SnugSize){items[i].height, items[i].width});
    }
    return pieces;
}

/* Each page shrinks to what is on it. A grid keeps its last cells whole, for those who cut it evenly. */
static void
size_pages(SnugPacking *packing, const SnugPackItem *items, guint count, const SnugPackOptions *options)
{
    SnugSize least = {0, 0};
    for (guint i = 0; i < count && options->layout == SNUG_LAYOUT_GRID; i++)
        least = (SnugSize){MAX(least.width, items[i].width), MAX(least.height, items[i].height)};

    packing->pages = g_new0(SnugSize, packing->page_count);
    for (guint i = 0; i < count; i++) {
        const SnugPlace *place = &packing->places[i];
        int width = MAX(place->rotated ? items[i].height : items[i].width, least.width);
        int height = MAX(place->rotated ? items[i].width : items[i].height, least.height);
        SnugSize *page = &packing->pages[place->page];
        page->width = MAX(page->width, place->x + width + options->border);
        page->height = MAX(page->height, place->y + height + options->border);
    }
    for (guint i = 0; i < packing->page_count; i++)
        packing->pages[i] = snug_pack_page_size(packing->pages[i], options);
}

SnugPacking *
snug_pack(const SnugPackItem *items, guint count, const SnugPackOptions *options, GCancellable *cancellable)
{
    for (guint i = 0; i < count; i++)
        g_assert(snug_pack_fits(&items[i], options));
    if (count == 0)
        return g_new0(SnugPacking, 1);

    SnugLattice lattice = snug_lattice_new(options);
    g_autofree SnugPiece *pieces = cut_pieces(&lattice, items, count);
    if (options->layout == SNUG_LAYOUT_GRID) {
        snug_layout_grid(&lattice, pieces, count);
    } else {
        snug_likeness_find_families(pieces, items, count);
        snug_layout_tight(&lattice, pieces, count, cancellable);
    }
    if (g_cancellable_is_cancelled(cancellable))
        return NULL;

    SnugPacking *packing = g_new0(SnugPacking, 1);
    packing->places = g_new0(SnugPlace, count);
    for (guint i = 0; i < count; i++) {
        packing->places[pieces[i].item] = snug_lattice_place(&lattice, &pieces[i]);
        packing->page_count = MAX(packing->page_count, pieces[i].page + 1);
    }
    size_pages(packing, items, count, options);
    return packing;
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
