#include "base/parallel.h"
#include "pack/groups.h"
#include "pack/layouts.h"
#include "pack/likeness.h"
#include "pack/pages.h"

#include <math.h>
#include <string.h>

/* Choosing a page's pieces takes time for each piece on offer, so a large job is dealt out into batches of at
 * least this many pages and pieces. What each leaves over is packed with the others' leftovers. */
enum { BATCH_PAGES = 8, BATCH_PIECES = 256, LEFTOVER_PAGES = 2 };

typedef struct {
    SnugSearch search;
    SnugPiece *pieces;
    guint count, used;
    GArray *pages;
} Batch;

/* Large pages take long to compress anyway, so they can afford more; a few pieces have few layouts to try. */
static gint64
total_work(const SnugLattice *lattice, gint64 area, guint count)
{
    double pairs = (double)count * count;
    double normal = MIN(45 * sqrt((double)area), 12 * pairs + 200) + 2.0 * count;
    double pages = ceil((double)area / (double)snug_size_area(lattice->bin));
    switch (lattice->options->effort) {
    case SNUG_EFFORT_FAST:
        return 2 * (gint64)count + 200;
    case SNUG_EFFORT_NORMAL:
        return (gint64)normal;
    default:
        return (gint64)MIN(4e6 * pages, 80 * normal);
    }
}

/* Gives each batch a like mix of sizes, dealing out whole groups, and pieces of one size a few rows at a
 * time. The batch is noted as the piece's page. */
static void
deal(SnugPiece *pieces, guint count, guint batch_count, gint64 capacity)
{
    snug_pieces_sort(pieces, count, snug_piece_kind);
    snug_groups_gather(pieces, count, capacity);
    guint hand = 0;
    gint64 area = 0;
    for (guint i = 0; i < count; i++) {
        if (area >= capacity / 4 && (pieces[i].group == 0 || pieces[i].group != pieces[i - 1].group)) {
            hand++;
            area = 0;
        }
        pieces[i].page = hand % batch_count;
        area += snug_pieces_area(&pieces[i], 1);
    }
}

static guint64
batch_of(const SnugPiece *piece)
{
    return piece->page;
}

static void
lay_batch(guint index, gpointer batches)
{
    Batch *batch = (Batch *)batches + index;
    gint64 tail = LEFTOVER_PAGES * snug_size_area(batch->search.lattice->bin);
    batch->pages = snug_pages_new();
    batch->used = snug_pages_lay(&batch->search, batch->pieces, batch->count, tail, batch->pages);
}

/* Returns how many pieces are left over, which it moves to the front. */
static guint
lay_batches(const SnugSearch *search, SnugPiece *pieces, guint count, guint batch_count, GArray *pages)
{
    deal(pieces, count, batch_count, snug_size_area(search->lattice->bin));
    snug_pieces_sort(pieces, count, batch_of);
    g_autofree Batch *batches = g_new(Batch, batch_count);
    for (guint i = 0, start = 0; i < batch_count; start += batches[i++].count) {
        guint length = snug_pieces_run(pieces + start, count - start, batch_of);
        batches[i] = (Batch){snug_search_share(search, 1.0 / batch_count), pieces + start, length};
    }
    snug_parallel_for(batch_count, lay_batch, batches);

    guint left = 0;
    for (Batch *batch = batches; batch < batches + batch_count; batch++) {
        memmove(pieces + left, batch->pieces + batch->used, (batch->count - batch->used) * sizeof *pieces);
        left += batch->count - batch->used;
        snug_pages_move(pages, batch->pages);
        g_array_unref(batch->pages);
    }
    return left;
}

static void
lay_all(const SnugSearch *search, SnugPiece *pieces, guint count, GArray *pages)
{
    gint64 area = snug_pieces_area(pieces, count);
    gint64 capacity = snug_size_area(search->lattice->bin);
    guint batch_count = MIN(area / capacity / BATCH_PAGES, count / BATCH_PIECES);
    if (g_cancellable_is_cancelled(search->cancellable))
        return;
    if (batch_count > 1) {
        SnugSearch most = snug_search_share(search, 0.75);
        SnugSearch rest = snug_search_share(search, 0.25);
        lay_all(&rest, pieces, lay_batches(&most, pieces, count, batch_count, pages), pages);
        return;
    }
    SnugSearch half = snug_search_share(search, 0.5);
    g_autoptr(GArray) fresh = snug_pages_new();
    snug_pages_lay(area > capacity ? &half : search, pieces, count, 0, fresh);
    snug_pages_polish(&half, fresh);
    snug_pages_move(pages, fresh);
}

static int
fuller_first(gconstpointer a, gconstpointer b)
{
    gint64 difference = ((const SnugPage *)b)->area - ((const SnugPage *)a)->area;
    return (difference > 0) - (difference < 0);
}

void
snug_layout_tight(const SnugLattice *lattice, SnugPiece *pieces, guint count, GCancellable *cancellable)
{
    SnugSearch search = {lattice, total_work(lattice, snug_pieces_area(pieces, count), count), 0,
                         cancellable};
    g_autoptr(GArray) pages = snug_pages_new();
    lay_all(&search, pieces, count, pages);
    if (g_cancellable_is_cancelled(cancellable))
        return;

    g_array_sort(pages, fuller_first);
    SnugPiece *next = pieces;
    for (guint i = 0; i < pages->len; i++) {
        const SnugPage *page = &g_array_index(pages, SnugPage, i);
        for (guint j = 0; j < page->count; j++) {
            *next = page->pieces[j];
            next++->page = i;
        }
    }
    snug_likeness_order_twins(pieces, count);
}
