/* Every option is kept, whatever the others are. */
#include "check.h"

static void
assert_size(SnugSize size, int width, int height)
{
    g_assert_cmpint(size.width, ==, width);
    g_assert_cmpint(size.height, ==, height);
}

static SnugPackItem *
equal_items(guint count, int width, int height, gboolean may_rotate)
{
    SnugPackItem *items = g_new(SnugPackItem, count);
    for (guint i = 0; i < count; i++)
        items[i] = (SnugPackItem){width, height, may_rotate};
    return items;
}

static SnugPackOptions
random_options(GRand *random)
{
    static const SnugSize blocks[] = {{0, 0}, {1, 1}, {4, 4}, {8, 4}, {6, 5}, {12, 10}};
    SnugPackOptions options = {
        .max_size = {g_rand_int_range(random, 70, 300), g_rand_int_range(random, 70, 300)},
        .page_rule = g_rand_int_range(random, SNUG_PAGE_ANY, SNUG_PAGE_FIXED + 1),
        .square = g_rand_int_range(random, 0, 4) == 0,
        .multiple = blocks[g_rand_int_range(random, 0, G_N_ELEMENTS(blocks))],
        .padding = g_rand_int_range(random, 0, 7),
        .border = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, 7),
        .block = blocks[g_rand_int_range(random, 0, G_N_ELEMENTS(blocks))],
        .layout = g_rand_int_range(random, 0, 5) == 0 ? SNUG_LAYOUT_GRID : SNUG_LAYOUT_TIGHT,
        .effort = g_rand_int_range(random, 0, 8) == 0 ? SNUG_EFFORT_NORMAL : SNUG_EFFORT_FAST,
    };
    options.halo = g_rand_int_range(random, 0, options.padding / 2 + 1);
    options.centres = g_rand_boolean(random);
    return options;
}

static void
test_random_options(void)
{
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        SnugPackOptions options = random_options(random);
        guint offered = g_rand_int_range(random, 1, 90);
        g_autofree SnugPackItem *items = random_items(seed, offered, 1, 4 << seed % 7);
        guint count = 0;
        for (guint i = 0; i < offered; i++) {
            items[i].may_rotate = g_rand_int_range(random, 0, 4) > 0;
            items[i].group = seed % 3 == 0 ? g_rand_int_range(random, 0, 6) : 0;
            if (snug_pack_fits(&items[i], &options))
                items[count++] = items[i];
        }
        snug_packing_free(pack_checked(items, count, &options));
    }
}

static void
test_no_items(void)
{
    SnugPackOptions options = {.max_size = {64, 64}};
    g_autoptr(SnugPacking) packing = pack_checked(NULL, 0, &options);
    g_assert_cmpuint(packing->page_count, ==, 0);
}

static void
test_last_page_is_small(void)
{
    const SnugPackItem items[] = {{8, 8, TRUE}, {64, 64, TRUE}};
    SnugPackOptions options = {.max_size = {64, 64}};
    g_autoptr(SnugPacking) packing = pack_checked(items, 2, &options);
    g_assert_cmpuint(packing->page_count, ==, 2);
    assert_size(packing->pages[0], 64, 64);
    assert_size(packing->pages[1], 8, 8);
}

/* A prime number of tiles has no waste only as a strip. */
static void
test_no_strips(void)
{
    static const guint counts[] = {7, 13, 37, 61};
    for (guint i = 0; i < 2 * G_N_ELEMENTS(counts); i++) {
        g_autofree SnugPackItem *items = equal_items(counts[i / 2], 16, 16, TRUE);
        SnugPackOptions options = {.max_size = {2048, 2048}, .layout = i % 2, .effort = SNUG_EFFORT_NORMAL};
        g_autoptr(SnugPacking) packing = pack_checked(items, counts[i / 2], &options);
        SnugSize page = packing->pages[0];
        g_assert_cmpint(MAX(page.width, page.height), <=, 3 * MIN(page.width, page.height));
    }
}

static void
test_fits(void)
{
    SnugPackOptions options = {.max_size = {64, 100}, .padding = 2, .halo = 1, .block = {6, 6}};
    g_assert_true(snug_pack_fits(&(SnugPackItem){64, 100}, &options));
    g_assert_false(snug_pack_fits(&(SnugPackItem){65, 65, TRUE}, &options));
    g_assert_false(snug_pack_fits(&(SnugPackItem){100, 64}, &options));
    g_assert_true(snug_pack_fits(&(SnugPackItem){100, 64, TRUE}, &options));
    options.layout = SNUG_LAYOUT_GRID;
    g_assert_false(snug_pack_fits(&(SnugPackItem){100, 64, TRUE}, &options));
    options.page_rule = SNUG_PAGE_POT;
    g_assert_false(snug_pack_fits(&(SnugPackItem){64, 65}, &options));
    options.border = 1;
    g_assert_true(snug_pack_fits(&(SnugPackItem){62, 62}, &options));
    g_assert_false(snug_pack_fits(&(SnugPackItem){63, 62}, &options));
}

static void
test_page_size(void)
{
    SnugPackOptions options = {.max_size = {1000, 700}, .multiple = {6, 4}};
    assert_size(snug_pack_page_size((SnugSize){100, 30}, &options), 102, 32);
    options.square = TRUE;
    assert_size(snug_pack_page_size((SnugSize){100, 30}, &options), 108, 108);
    options.page_rule = SNUG_PAGE_FIXED;
    assert_size(snug_pack_page_size((SnugSize){100, 30}, &options), 696, 696);
    options = (SnugPackOptions){.max_size = {1000, 700}, .multiple = {8, 4}, .page_rule = SNUG_PAGE_POT};
    assert_size(snug_pack_page_size((SnugSize){3, 33}, &options), 8, 64);
}

static void
test_halo_is_cut_off(void)
{
    const SnugPackItem items[] = {{64, 64}, {8, 8}};
    SnugPackOptions options = {
        .max_size = {64, 64}, .multiple = {4, 4}, .padding = 2, .block = {4, 4}, .halo = 1};
    g_autoptr(SnugPacking) packing = pack_checked(items, 2, &options);
    assert_size(packing->pages[0], 64, 64);
    assert_size(packing->pages[1], 8, 8);
}

static void
test_turns_only_with_need(void)
{
    SnugPackOptions options = {.max_size = {5, 2}};
    g_autoptr(SnugPacking) forced = pack_checked(&(SnugPackItem){2, 5, TRUE}, 1, &options);
    g_assert_true(forced->places[0].rotated);

    options.max_size = (SnugSize){2048, 2048};
    const SnugPackItem alone[] = {{100, 20, TRUE}, {20, 100, TRUE}};
    for (guint i = 0; i < G_N_ELEMENTS(alone); i++) {
        g_autoptr(SnugPacking) packing = pack_checked(&alone[i], 1, &options);
        assert_size(packing->pages[0], alone[i].width, alone[i].height);
    }
}

/* Its blocks are the same only if it is turned the same way, and starts at the same point of a block. */
static void
test_resize_leaves_other_blocks_alone(void)
{
    enum { COUNT = 400 };
    for (guint32 seed = 0; seed < 4; seed++) {
        g_autofree SnugPackItem *items = random_items(seed, COUNT, 6, 60);
        SnugPackOptions options = {.max_size = {2048, 2048},
                                   .padding = 2,
                                   .halo = 1,
                                   .block = {6, 5 + (int)seed % 2},
                                   .centres = seed >= 2,
                                   .effort = SNUG_EFFORT_NORMAL};
        g_autoptr(SnugPacking) before = pack_checked(items, COUNT, &options);
        items[0].height += 20;
        g_autoptr(SnugPacking) after = pack_checked(items, COUNT, &options);
        guint moved = 0;
        for (guint i = 1; i < COUNT; i++) {
            SnugPlace a = before->places[i], b = after->places[i];
            g_assert_cmpint(a.rotated, ==, b.rotated);
            assert_size((SnugSize){(a.x - b.x) % options.block.width, (a.y - b.y) % options.block.height}, 0,
                        0);
            moved += a.x != b.x;
        }
        g_assert_cmpuint(moved, >, COUNT / 2);
    }
}

static void
test_blocks_turn_to_save_a_page(void)
{
    g_autofree SnugPackItem *items = equal_items(3, 40, 20, TRUE);
    SnugPackOptions options = {.max_size = {60, 40}, .block = {4, 4}, .effort = SNUG_EFFORT_NORMAL};
    g_autoptr(SnugPacking) packing = pack_checked(items, 3, &options);
    g_assert_cmpuint(packing->page_count, ==, 1);
}

static void
test_bars_stay_upright(void)
{
    const SnugPackItem bars[] = {{60, 4}, {4, 60}, {60, 4}, {4, 60}, {50, 3}, {3, 50}};
    for (guint i = 0; i < 6; i++) {
        SnugPackOptions options = {.max_size = {128, 128}, .layout = i % 2, .effort = i / 2};
        g_autoptr(SnugPacking) packing = pack_checked(bars, G_N_ELEMENTS(bars), &options);
        for (guint j = 0; j < G_N_ELEMENTS(bars); j++)
            g_assert_false(packing->places[j].rotated);
    }
}

static void
test_grid(void)
{
    g_autofree SnugPackItem *items = random_items(1, 20, 5, 10);
    items[3] = (SnugPackItem){14, 11};
    SnugPackOptions options = {.max_size = {64, 52}, .padding = 2, .border = 1, .layout = SNUG_LAYOUT_GRID};
    g_autoptr(SnugPacking) packing = pack_checked(items, 20, &options);
    for (guint i = 0; i < 16; i++) {
        g_assert_cmpuint(packing->places[i].page, ==, 0);
        assert_size((SnugSize){packing->places[i].x, packing->places[i].y}, 1 + i % 4 * 16, 1 + i / 4 * 13);
    }
    assert_size(packing->pages[0], 64, 52);
    assert_size(packing->pages[1], 32, 26);
}

static void
test_one_clip_a_page(void)
{
    g_autofree SnugPackItem *items = equal_items(24, 16, 16, TRUE);
    for (guint i = 0; i < 24; i++)
        items[i].group = 1 + i / 12;
    for (SnugLayoutKind layout = SNUG_LAYOUT_TIGHT; layout <= SNUG_LAYOUT_GRID; layout++) {
        SnugPackOptions options = {.max_size = {64, 64}, .layout = layout};
        g_autoptr(SnugPacking) packing = pack_checked(items, 24, &options);
        g_assert_cmpuint(packing->page_count, ==, 2);
        for (guint i = 0; i < 24; i++)
            g_assert_cmpuint(packing->places[i].page, ==, packing->places[i / 12 * 12].page);
    }
}

/* Groups of six always fit a page. The last is far too large, and must not hinder the others. */
static void
test_groups_share_pages(void)
{
    for (guint32 seed = 0; seed < 12; seed++) {
        guint count = seed < 10 ? 150 : 1500;
        g_autofree SnugPackItem *items = random_items(seed, count, 8, 40);
        guint groups = count / 10;
        for (guint i = 0; i < count; i++)
            items[i].group = i < 6 * groups ? 1 + i % groups : seed % 2 * G_MAXUINT;
        SnugPackOptions options = {.max_size = {128, 128}, .padding = 2, .effort = seed / 2 % 2};
        g_autoptr(SnugPacking) packing = pack_checked(items, count, &options);
        for (guint i = 0; i < 6 * groups; i++)
            g_assert_cmpuint(packing->places[i].page, ==, packing->places[i % groups].page);
    }
}

/* Their area is less than a page's, yet no two of them fit on one. */
static void
test_unfit_group_is_split(void)
{
    const SnugPackItem items[] = {{33, 33, TRUE, 1}, {33, 33, TRUE, 1}, {33, 33, TRUE, 1}};
    SnugPackOptions options = {.max_size = {64, 64}};
    g_autoptr(SnugPacking) packing = pack_checked(items, 3, &options);
    g_assert_cmpuint(packing->page_count, ==, 3);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/random-options", test_random_options);
    g_test_add_func("/pack/no-items", test_no_items);
    g_test_add_func("/pack/last-page-is-small", test_last_page_is_small);
    g_test_add_func("/pack/no-strips", test_no_strips);
    g_test_add_func("/pack/fits", test_fits);
    g_test_add_func("/pack/page-size", test_page_size);
    g_test_add_func("/pack/halo-is-cut-off", test_halo_is_cut_off);
    g_test_add_func("/pack/turns-only-with-need", test_turns_only_with_need);
    g_test_add_func("/pack/resize-leaves-other-blocks-alone", test_resize_leaves_other_blocks_alone);
    g_test_add_func("/pack/blocks-turn-to-save-a-page", test_blocks_turn_to_save_a_page);
    g_test_add_func("/pack/bars-stay-upright", test_bars_stay_upright);
    g_test_add_func("/pack/grid", test_grid);
    g_test_add_func("/pack/one-clip-a-page", test_one_clip_a_page);
    g_test_add_func("/pack/groups-share-pages", test_groups_share_pages);
    g_test_add_func("/pack/unfit-group-is-split", test_unfit_group_is_split);
    return g_test_run();
}
