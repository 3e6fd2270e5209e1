#include "atlas/kept-layout.h"

#include "pack/lattice.h"
#include "runtime/snugrt.h"

/* The allocator knows no padding or blocks, so it works in the lattice's cells. */
typedef struct {
    const SnugPackItem *items;
    const SnugFormerPlace *former;
    guint count;
    const SnugPackOptions *options;
    GCancellable *cancellable;
    SnugLattice lattice;
    SnugSize grid_cell; /* on a grid, the size that every item takes; else zero */
    SnugPlace *places;
    gboolean *is_placed;
    GPtrArray *spaces; /* one for each former page */
} Job;

static SnugSize
footprint(const Job *job, guint index, gboolean rotated)
{
    const SnugPackItem *item = &job->items[index];
    if (job->grid_cell.width > 0)
        return job->grid_cell;
    return rotated ? (SnugSize){item->height, item->width} : (SnugSize){item->width, item->height};
}

static GArray *
list_items(const Job *job, gboolean (*wanted)(const Job *job, guint index, int value), int value)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < job->count; i++)
        if (wanted(job, i, value))
            g_array_append_val(indices, i);
    return indices;
}

static gboolean
was_on(const Job *job, guint index, int page)
{
    return job->former[index].page == page;
}

static gboolean
is_homeless(const Job *job, guint index, int)
{
    return !job->is_placed[index];
}

static SnugPacking *
pack_some(const Job *job, const GArray *indices)
{
    g_autofree SnugPackItem *items = g_new(SnugPackItem, indices->len + 1);
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        SnugSize size = footprint(job, index, FALSE);
        items[i] =
            (SnugPackItem){size.width, size.height, job->items[index].may_rotate, job->items[index].group};
    }
    return snug_pack(items, indices->len, job->options, job->cancellable);
}

/* Takes the cells of those items that have a place, or none if any two meet or one is off the lattice. */
static gboolean
reserve(const Job *job, SnugrtSpace *space, const guint *indices, guint count)
{
    const SnugLattice *lattice = &job->lattice;
    g_autoptr(GArray) rects = g_array_new(FALSE, FALSE, sizeof(SnugrtRect));
    for (guint i = 0; i < count; i++) {
        guint index = indices[i];
        if (!job->is_placed[index])
            continue;
        SnugPlace place = job->places[index];
        SnugSize pixels = footprint(job, index, place.rotated), shape = snug_lattice_shape(lattice, pixels);
        SnugPiece piece;
        if (!snug_lattice_find(lattice, place, pixels, &piece))
            return FALSE;
        g_array_append_vals(rects, &(SnugrtRect){piece.x, piece.y, shape.width, shape.height}, 1);
    }
    return snugrt_space_reserve(space, (const SnugrtRect *)rects->data, rects->len) == SNUGRT_OK;
}

/* Two merged branches may each have filled one hole. Only the items at fault lose their places. */
static void
reserve_all_that_hold(Job *job, SnugrtSpace *space, const guint *indices, guint count)
{
    if (reserve(job, space, indices, count))
        return;
    if (count == 1) {
        job->is_placed[indices[0]] = FALSE;
        return;
    }
    reserve_all_that_hold(job, space, indices, count / 2);
    reserve_all_that_hold(job, space, indices + count / 2, count - count / 2);
}

/* A page that keeps no place, or whose grid has outgrown them, is packed afresh with all that still fits. */
static gboolean
restore_page(Job *job, int page)
{
    SnugrtSpace *space = snugrt_space_new((SnugrtSize){job->lattice.bin.width, job->lattice.bin.height});
    if (!space)
        g_error("Out of memory");
    g_ptr_array_add(job->spaces, space);
    g_autoptr(GArray) indices = list_items(job, was_on, page);
    gboolean any_stays = FALSE;
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        job->places[index] = job->former[index].place;
        job->is_placed[index] = job->former[index].has_place;
        any_stays |= job->is_placed[index];
    }
    const guint *members = (const guint *)indices->data;
    if (any_stays && job->grid_cell.width == 0) {
        reserve_all_that_hold(job, space, members, indices->len);
        return TRUE;
    }
    if (indices->len == 0 || (any_stays && reserve(job, space, members, indices->len)))
        return TRUE;

    g_autoptr(SnugPacking) packing = pack_some(job, indices);
    for (guint i = 0; packing && i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        job->is_placed[index] = packing->places[i].page == 0;
        job->places[index] = packing->places[i];
        job->places[index].page = (guint)page;
    }
    if (packing && !reserve(job, space, members, indices->len))
        g_clear_pointer(&job->spaces->pdata[page], snugrt_space_free); /* nothing more may go there */
    return packing != NULL;
}

static gboolean
allocate(Job *job, guint index, guint page)
{
    SnugrtSpace *space = job->spaces->pdata[page];
    SnugSize upright = snug_lattice_shape(&job->lattice, footprint(job, index, FALSE));
    SnugSize turned = snug_lattice_shape(&job->lattice, footprint(job, index, TRUE));
    gboolean may_turn = job->items[index].may_rotate && job->grid_cell.width == 0 &&
                        turned.width == upright.height && turned.height == upright.width;
    SnugrtRect rect;
    if (!space || upright.width == 0 ||
        snugrt_space_allocate(space, (SnugrtSize){upright.width, upright.height}, may_turn, &rect) !=
            SNUGRT_OK)
        return FALSE;
    SnugPiece piece = {.page = page, .x = rect.x, .y = rect.y, .turned = rect.width != upright.width};
    job->places[index] = snug_lattice_place(&job->lattice, &piece);
    snug_lattice_centre(&job->lattice, &job->places[index], footprint(job, index, piece.turned),
                        job->lattice.limit);
    job->is_placed[index] = TRUE;
    return TRUE;
}

/* Changed items go before new ones, so that they get their own pages back; then the larger first. */
static int
compare_urgency(gconstpointer first, gconstpointer second, gpointer data)
{
    const Job *job = data;
    guint a = *(const guint *)first, b = *(const guint *)second;
    if ((job->former[a].page < 0) != (job->former[b].page < 0))
        return job->former[a].page < 0 ? 1 : -1;
    SnugSize p = footprint(job, a, FALSE), q = footprint(job, b, FALSE);
    return q.width * q.height - p.width * p.height;
}

static void
fill_holes(Job *job)
{
    g_autoptr(GHashTable) group_pages = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->count; i++)
        if (job->is_placed[i] && job->items[i].group)
            g_hash_table_insert(group_pages, GUINT_TO_POINTER(job->items[i].group), &job->places[i].page);
    g_autoptr(GArray) homeless = list_items(job, is_homeless, 0);
    g_array_sort_with_data(homeless, compare_urgency, job);

    for (guint i = 0; i < homeless->len && !g_cancellable_is_cancelled(job->cancellable); i++) {
        guint index = g_array_index(homeless, guint, i), group = job->items[index].group;
        const guint *group_page = g_hash_table_lookup(group_pages, GUINT_TO_POINTER(group));
        if (group_page) {
            allocate(job, index, *group_page);
            continue;
        }
        if (job->former[index].page >= 0)
            allocate(job, index, (guint)job->former[index].page);
        for (guint page = 0; page < job->spaces->len && !job->is_placed[index]; page++)
            allocate(job, index, page);
        if (job->is_placed[index] && group)
            g_hash_table_insert(group_pages, GUINT_TO_POINTER(group), &job->places[index].page);
    }
}

static gboolean
is_in_group(const Job *job, guint index, int group)
{
    return job->items[index].group == (guint)group;
}

/* A group that no page could hold would gain nothing by moving. */
static void
evict_group(Job *job, guint group)
{
    g_autoptr(GArray) members = list_items(job, is_in_group, (int)group);
    g_autoptr(SnugPacking) packing = pack_some(job, members);
    for (guint i = 0; packing && packing->page_count == 1 && i < members->len; i++)
        job->is_placed[g_array_index(members, guint, i)] = FALSE;
}

static int
page_of(const Job *job, guint index)
{
    return job->is_placed[index] ? (int)job->places[index].page : -1;
}

/* A group that is not whole on one page moves to a new page together. */
static void
evict_split_groups(Job *job)
{
    g_autoptr(GHashTable) first_pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) split = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->count; i++) {
        gpointer group = GUINT_TO_POINTER(job->items[i].group), first_page = NULL;
        if (!g_hash_table_lookup_extended(first_pages, group, NULL, &first_page))
            g_hash_table_insert(first_pages, group, GINT_TO_POINTER(page_of(job, i)));
        else if (group && GPOINTER_TO_INT(first_page) != page_of(job, i) && g_hash_table_add(split, group))
            evict_group(job, job->items[i].group);
    }
}

/* A page that kept any place keeps its size too, or grows, so that texture coordinates change seldom. */
static GArray *
size_old_pages(const Job *job, const GArray *former_pages)
{
    GArray *pages = g_array_new(FALSE, TRUE, sizeof(SnugSize));
    for (guint i = 0; i < job->count; i++) {
        if (!job->is_placed[i])
            continue;
        SnugPlace place = job->places[i];
        g_array_set_size(pages, MAX(pages->len, place.page + 1));
        SnugSize *page = &g_array_index(pages, SnugSize, place.page), size = footprint(job, i, place.rotated);
        SnugSize least =
            job->former[i].has_place ? g_array_index(former_pages, SnugSize, place.page) : (SnugSize){};
        page->width = MAX(page->width, MAX(place.x + size.width + job->options->border, least.width));
        page->height = MAX(page->height, MAX(place.y + size.height + job->options->border, least.height));
    }
    for (guint i = 0; i < pages->len; i++) {
        SnugSize *page = &g_array_index(pages, SnugSize, i), limit = job->lattice.limit;
        *page = snug_pack_page_size(
            (SnugSize){CLAMP(page->width, 1, limit.width), CLAMP(page->height, 1, limit.height)},
            job->options);
    }
    return pages;
}

static gboolean
add_new_pages(Job *job, GArray *pages)
{
    g_autoptr(GArray) homeless = list_items(job, is_homeless, 0);
    g_autoptr(SnugPacking) packing = pack_some(job, homeless);
    if (!packing)
        return FALSE;
    for (guint i = 0; i < homeless->len; i++) {
        SnugPlace *place = &job->places[g_array_index(homeless, guint, i)];
        *place = packing->places[i];
        place->page += pages->len;
    }
    if (homeless->len > 0)
        g_array_append_vals(pages, packing->pages, packing->page_count);
    return TRUE;
}

static void
free_space(gpointer space)
{
    if (space)
        snugrt_space_free(space);
}

SnugPacking *
snug_pack_kept(const SnugPackItem *items, const SnugFormerPlace *former, guint count,
               const GArray *former_pages, const SnugPackOptions *options, GCancellable *cancellable)
{
    g_autofree SnugPlace *places = g_new0(SnugPlace, count + 1);
    g_autofree gboolean *is_placed = g_new0(gboolean, count + 1);
    g_autoptr(GPtrArray) spaces = g_ptr_array_new_with_free_func(free_space);
    Job job = {items, former, count,     options, cancellable, snug_lattice_new(options),
               {0},   places, is_placed, spaces};
    for (guint i = 0; options->layout == SNUG_LAYOUT_GRID && i < count; i++)
        job.grid_cell =
            (SnugSize){MAX(job.grid_cell.width, items[i].width), MAX(job.grid_cell.height, items[i].height)};

    for (guint page = 0; page < former_pages->len; page++)
        if (!restore_page(&job, (int)page))
            return NULL;
    fill_holes(&job);
    evict_split_groups(&job);
    g_autoptr(GArray) pages = size_old_pages(&job, former_pages);
    if (g_cancellable_is_cancelled(cancellable) || !add_new_pages(&job, pages))
        return NULL;

    SnugPacking *packing = g_new(SnugPacking, 1);
    *packing = (SnugPacking){g_steal_pointer(&places), g_memdup2(pages->data, pages->len * sizeof(SnugSize)),
                             pages->len};
    return packing;
}
