/* The free-space allocator and the dynamic atlas, against grids of pixels. */
#include "pack/pack.h"
#include "runtime/snugrt.h"

enum { WIDTH = 40, HEIGHT = 28 };

typedef struct {
    gboolean taken[HEIGHT][WIDTH];
} Grid;

static int
count_taken(const Grid *grid, SnugrtRect rect)
{
    int count = 0;
    for (int y = MAX(rect.y, 0); y < MIN(rect.y + rect.height, HEIGHT); y++)
        for (int x = MAX(rect.x, 0); x < MIN(rect.x + rect.width, WIDTH); x++)
            count += grid->taken[y][x];
    return count;
}

static gboolean
is_free(const Grid *grid, SnugrtRect rect)
{
    return rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= WIDTH && rect.y + rect.height <= HEIGHT &&
           count_taken(grid, rect) == 0;
}

static gboolean
fits_anywhere(const Grid *grid, int width, int height)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        if (!grid->taken[i / WIDTH][i % WIDTH] &&
            is_free(grid, (SnugrtRect){i % WIDTH, i / WIDTH, width, height}))
            return TRUE;
    return FALSE;
}

static void
paint(Grid *grid, SnugrtRect rect, gboolean taken)
{
    g_assert_true(!taken || is_free(grid, rect));
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            grid->taken[y][x] = taken;
}

static SnugrtRect
random_rect(GRand *random)
{
    int x = g_rand_int_range(random, -1, WIDTH), y = g_rand_int_range(random, -1, HEIGHT);
    int width = g_rand_int_range(random, 1, 12), height = g_rand_int_range(random, 1, 9);
    return (SnugrtRect){x, y, width, height};
}

static void
try_allocate(SnugrtSpace *space, Grid *grid, GArray *live, GRand *random)
{
    SnugrtRect wanted = random_rect(random), place;
    SnugrtSize size = {wanted.width, wanted.height};
    int way = g_rand_int_range(random, 0, 3), slack = way == 0;
    SnugrtStatus status = way == 0
                              ? snugrt_space_allocate_quickly(space, size, (SnugrtSize){slack, slack}, &place)
                              : snugrt_space_allocate(space, size, way == 2, &place);
    gboolean fits = fits_anywhere(grid, size.width, size.height) ||
                    (way == 2 && fits_anywhere(grid, size.height, size.width));
    g_assert_cmpint(status, ==, fits ? SNUGRT_OK : SNUGRT_ERROR_NO_ROOM);
    if (!fits)
        return;
    if (way == 2 && place.width != size.width)
        size = (SnugrtSize){size.height, size.width};
    g_assert_cmpuint(place.width - size.width, <=, slack);
    g_assert_cmpuint(place.height - size.height, <=, slack);
    paint(grid, place, TRUE);
    g_array_append_val(live, place);
}

static void
try_reserve(SnugrtSpace *space, Grid *grid, GArray *live, GRand *random)
{
    SnugrtRect rects[2];
    Grid after = *grid;
    gboolean all_free = TRUE;
    for (int i = 0; i < 2; i++) {
        rects[i] = random_rect(random);
        all_free = all_free && is_free(&after, rects[i]);
        if (all_free)
            paint(&after, rects[i], TRUE);
    }
    g_assert_cmpint(snugrt_space_reserve(space, rects, 2), ==, all_free ? SNUGRT_OK : SNUGRT_ERROR_NO_ROOM);
    if (all_free) {
        *grid = after;
        g_array_append_vals(live, rects, 2);
    }
}

static void
release_one(SnugrtSpace *space, Grid *grid, GArray *live, GRand *random)
{
    guint index = g_rand_int_range(random, 0, (int)live->len);
    SnugrtRect rect = g_array_index(live, SnugrtRect, index);
    g_assert_true(snugrt_space_release(space, rect));
    g_assert_false(snugrt_space_release(space, rect));
    paint(grid, rect, FALSE);
    g_array_remove_index_fast(live, index);
}

static void
check_extent(const SnugrtSpace *space, const GArray *live)
{
    SnugrtSize expected = {0, 0}, extent = snugrt_space_extent(space);
    for (guint i = 0; i < live->len; i++) {
        SnugrtRect rect = g_array_index(live, SnugrtRect, i);
        expected = (SnugrtSize){MAX(expected.width, rect.x + rect.width),
                                MAX(expected.height, rect.y + rect.height)};
    }
    g_assert_cmpmem(&extent, sizeof extent, &expected, sizeof expected);
}

static void
test_refuses_only_what_fits_nowhere(void)
{
    for (guint seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) live = g_array_new(FALSE, FALSE, sizeof(SnugrtRect));
        SnugrtSpace *space = snugrt_space_new((SnugrtSize){WIDTH, HEIGHT});
        Grid grid = {};
        for (int step = 0; step < 600; step++) {
            int choice = g_rand_int_range(random, 0, 10);
            if (choice < 2 + (int)seed % 3 && live->len > 0)
                release_one(space, &grid, live, random);
            else
                (choice < 6 ? try_reserve : try_allocate)(space, &grid, live, random);
            check_extent(space, live);
        }
        while (live->len > 0)
            release_one(space, &grid, live, random);
        g_assert_cmpint(snugrt_space_reserve(space, &(SnugrtRect){0, 0, WIDTH, HEIGHT}, 1), ==, SNUGRT_OK);
        snugrt_space_free(space);
    }
}

static void
test_kept_layout_reuses_holes(void)
{
    enum { COUNT = 3000, STRIDE = 50 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree SnugPackItem *items = g_new0(SnugPackItem, COUNT);
    for (guint i = 0; i < COUNT; i++) {
        items[i].width = g_rand_int_range(random, 4, 50);
        items[i].height = g_rand_int_range(random, 4, 50);
    }
    g_autoptr(SnugPacking) packing =
        snug_pack(items, COUNT, &(SnugPackOptions){.max_size = {2048, 2048}}, NULL);
    g_autofree SnugrtRect *rects = g_new(SnugrtRect, COUNT);
    for (guint i = 0; i < COUNT; i++)
        rects[i] = (SnugrtRect){packing->places[i].x, packing->places[i].y, items[i].width, items[i].height};

    SnugrtSpace *space = snugrt_space_new((SnugrtSize){4096, 4096});
    g_assert_cmpint(snugrt_space_reserve(space, rects, COUNT), ==, SNUGRT_OK);
    SnugrtSize before = snugrt_space_extent(space);
    for (guint i = 0; i < COUNT; i += STRIDE) {
        g_assert_true(snugrt_space_release(space, rects[i]));
        g_assert_cmpint(
            snugrt_space_allocate(space, (SnugrtSize){rects[i].width, rects[i].height}, false, &rects[i]), ==,
            SNUGRT_OK);
    }
    SnugrtSize after = snugrt_space_extent(space);
    g_assert_cmpint(after.width * after.height, <=, before.width * before.height);
    snugrt_space_free(space);
}

static void
test_grows_compactly(void)
{
    SnugrtSpace *space = snugrt_space_new((SnugrtSize){SNUGRT_MAX_SPACE, SNUGRT_MAX_SPACE});
    SnugrtRect place;
    for (int i = 0; i < 400; i++)
        g_assert_cmpint(snugrt_space_allocate(space, (SnugrtSize){10, 10}, false, &place), ==, SNUGRT_OK);
    SnugrtSize extent = snugrt_space_extent(space);
    g_assert_cmpint(extent.width * extent.height, <=, 42000);
    g_assert_cmpint(MAX(extent.width, extent.height), <=, 300);
    SnugrtRect corner = {SNUGRT_MAX_SPACE - 1, SNUGRT_MAX_SPACE - 1, 1, 1};
    g_assert_cmpint(snugrt_space_reserve(space, &corner, 1), ==, SNUGRT_OK);
    g_assert_true(snugrt_space_release(space, corner));
    g_assert_cmpint(snugrt_space_reserve(space, &(SnugrtRect){G_MAXINT, 0, G_MAXINT, 1}, 1), ==,
                    SNUGRT_ERROR_NO_ROOM);
    snugrt_space_free(space);
    g_assert_null(snugrt_space_new((SnugrtSize){SNUGRT_MAX_SPACE + 1, 1}));
}

static void
check_place(Grid *grid, SnugrtPlace place, SnugrtSize size, int padding)
{
    SnugrtRect rect = place.rect, upload = place.upload;
    g_assert_true(rect.width == size.width && rect.height == size.height);
    g_assert_true(upload.x == MAX(rect.x - padding, 0) && upload.y == MAX(rect.y - padding, 0));
    g_assert_cmpint(upload.x + upload.width, ==, MIN(rect.x + rect.width + padding, WIDTH));
    g_assert_cmpint(upload.y + upload.height, ==, MIN(rect.y + rect.height + padding, HEIGHT));
    /* Uploading it harms no other image, which also shows that they are far enough apart. */
    g_assert_true(is_free(grid, upload));
    paint(grid, rect, TRUE);
}

static void
test_dynamic_atlas(gconstpointer padding)
{
    enum { KEYS = 120, PAGES = 3 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    SnugrtDynamic *atlas = snugrt_dynamic_new((SnugrtSize){WIDTH, HEIGHT}, GPOINTER_TO_INT(padding), PAGES);
    Grid grids[PAGES] = {};
    SnugrtPlace places[KEYS] = {};
    guint most_pages = 0;
    for (int step = 0; step < 20000; step++) {
        int index = g_rand_int_range(random, 0, KEYS);
        g_autofree char *key = g_strdup_printf("label %d", index);
        SnugrtPlace *place = &places[index], found = {};
        gboolean present = place->rect.width > 0;
        g_assert_cmpint(snugrt_dynamic_find(atlas, key, &found), ==, present);
        g_assert_cmpmem(&found, sizeof found, place, sizeof *place);
        paint(&grids[place->page], place->rect, FALSE);
        *place = (SnugrtPlace){};

        SnugrtRect wanted = random_rect(random);
        SnugrtSize size = {wanted.width, wanted.height};
        if (g_rand_int_range(random, 0, 3) == 0)
            g_assert_cmpint(snugrt_dynamic_remove(atlas, key), ==, present);
        else if (snugrt_dynamic_add(atlas, key, size, place) == SNUGRT_OK)
            check_place(&grids[place->page], *place, size, GPOINTER_TO_INT(padding));
        most_pages = MAX(most_pages, place->page + 1);
    }
    g_assert_cmpuint(most_pages, ==, PAGES);
    snugrt_dynamic_free(atlas);
}

static void
test_dynamic_pages(void)
{
    SnugrtSize whole = {64, 32};
    SnugrtDynamic *atlas = snugrt_dynamic_new(whole, 2, 2);
    SnugrtPlace place;
    g_assert_cmpint(snugrt_dynamic_add(atlas, "wide", (SnugrtSize){65, 1}, &place), ==, SNUGRT_ERROR_NO_ROOM);
    g_assert_cmpint(snugrt_dynamic_add(atlas, "a", whole, &place), ==, SNUGRT_OK);
    g_assert_cmpint(snugrt_dynamic_add(atlas, "b", whole, &place), ==, SNUGRT_OK);
    g_assert_cmpuint(place.page, ==, 1);
    g_assert_cmpint(snugrt_dynamic_add(atlas, "c", (SnugrtSize){1, 1}, &place), ==, SNUGRT_ERROR_NO_ROOM);
    g_assert_true(snugrt_dynamic_remove(atlas, "a"));
    g_assert_cmpint(snugrt_dynamic_add(atlas, "c", (SnugrtSize){16, 16}, &place), ==, SNUGRT_OK);
    g_assert_cmpuint(place.page, ==, 0);

    SnugrtFrame frame = snugrt_dynamic_frame(atlas, &place);
    SnugrtCorner corner = snugrt_frame_quad(&frame).corners[2];
    g_assert_true(corner.x == 16 && corner.y == 16 && corner.u == 0.25 && corner.v == 0.5);
    snugrt_dynamic_free(atlas);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/space/refuses-only-what-fits-nowhere", test_refuses_only_what_fits_nowhere);
    g_test_add_func("/space/kept-layout-reuses-holes", test_kept_layout_reuses_holes);
    g_test_add_func("/space/grows-compactly", test_grows_compactly);
    g_test_add_data_func("/dynamic/tight", GINT_TO_POINTER(0), test_dynamic_atlas);
    g_test_add_data_func("/dynamic/padded", GINT_TO_POINTER(2), test_dynamic_atlas);
    g_test_add_func("/dynamic/pages", test_dynamic_pages);
    return g_test_run();
}
