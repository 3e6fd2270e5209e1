#include "check.h"

static SnugRect
footprint(const SnugPackItem *item, const SnugPlace *place)
{
    if (place->rotated)
        return (SnugRect){place->x, place->y, item->height, item->width};
    return (SnugRect){place->x, place->y, item->width, item->height};
}

static void
check_side(int side, int most, int multiple, SnugPageRule rule)
{
    multiple = MAX(multiple, 1);
    g_assert_cmpint(side, >, 0);
    g_assert_cmpint(side, <=, most);
    g_assert_cmpint(side % multiple, ==, 0);
    if (rule == SNUG_PAGE_POT && (multiple & (multiple - 1)) == 0)
        g_assert_cmpint(side & (side - 1), ==, 0);
}

static void
check_page_size(SnugSize page, SnugSize first, const SnugPackOptions *options)
{
    check_side(page.width, options->max_size.width, options->multiple.width, options->page_rule);
    check_side(page.height, options->max_size.height, options->multiple.height, options->page_rule);
    g_assert_true(!options->square || page.width == page.height);
    if (options->page_rule == SNUG_PAGE_FIXED)
        g_assert_true(page.width == first.width && page.height == first.height);
}

/* Marks the blocks that a box touches, none of which may be marked yet. */
static void
claim(guint8 *taken, int stride, SnugInsets box, SnugSize block)
{
    gboolean clash = FALSE;
    for (int y = MAX(box.top, 0) / block.height; y <= (box.bottom - 1) / block.height; y++)
        for (int x = MAX(box.left, 0) / block.width; x <= (box.right - 1) / block.width; x++)
            clash |= taken[y * stride + x]++;
    g_assert_false(clash);
}

static void
check_page(const SnugPackItem *items, guint count, const SnugPackOptions *options, const SnugPacking *packing,
           guint index)
{
    SnugSize page = packing->pages[index];
    SnugSize block = {MAX(options->block.width, 1), MAX(options->block.height, 1)};
    int padding = options->padding;
    int halo = options->halo;
    int stride = page.width + padding;
    g_autofree guint8 *pixels = g_malloc0_n(stride, page.height + padding);
    g_autofree guint8 *blocks = g_malloc0_n(stride, page.height + padding);
    guint found = 0;
    for (guint i = 0; i < count; i++) {
        if (packing->places[i].page != index)
            continue;
        SnugRect at = footprint(&items[i], &packing->places[i]);
        int right = at.x + at.width;
        int bottom = at.y + at.height;
        g_assert_cmpint(MIN(at.x, at.y), >=, options->border);
        g_assert_cmpint(MIN(page.width - right, page.height - bottom), >=, options->border);
        claim(pixels, stride, (SnugInsets){at.x, at.y, right + padding, bottom + padding}, (SnugSize){1, 1});
        claim(blocks, stride, (SnugInsets){at.x - halo, at.y - halo, right + halo, bottom + halo}, block);
        found++;
    }
    g_assert_cmpuint(found, >, 0);
}

SnugPacking *
pack_checked(const SnugPackItem *items, guint count, const SnugPackOptions *options)
{
    SnugPacking *packing = snug_pack(items, count, options, NULL);
    g_assert_nonnull(packing);
    for (guint i = 0; i < count; i++) {
        gboolean may_rotate = items[i].may_rotate && options->layout != SNUG_LAYOUT_GRID;
        g_assert_cmpuint(packing->places[i].page, <, packing->page_count);
        g_assert_true(may_rotate || !packing->places[i].rotated);
    }
    for (guint i = 0; i < packing->page_count; i++) {
        check_page_size(packing->pages[i], packing->pages[0], options);
        check_page(items, count, options, packing, i);
    }
    return packing;
}

SnugPackItem *
random_items(guint32 seed, guint count, int least, int most)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    SnugPackItem *items = g_new0(SnugPackItem, count);
    for (guint i = 0; i < count; i++) {
        items[i].width = g_rand_int_range(random, least, most + 1);
        items[i].height = g_rand_int_range(random, least, most + 1);
        items[i].may_rotate = TRUE;
    }
    return items;
}
