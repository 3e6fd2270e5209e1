#include "pictures.h"

#include "image/cutting.h"

/* Frees `boxes`. */
static void
assert_boxes(GArray *boxes, const SnugRect *expected, guint count)
{
    g_assert_cmpuint(boxes->len, ==, count);
    for (guint i = 0; i < count; i++)
        assert_same_rect(g_array_index(boxes, SnugRect, i), expected[i]);
    g_array_unref(boxes);
}

static void
test_grid(void)
{
    assert_boxes(snug_cut_grid((SnugSize){28, 11}, (SnugGrid){{8, 4}, 1, 2}, NULL),
                 (SnugRect[]){{1, 1, 8, 4}, {11, 1, 8, 4}, {1, 7, 8, 4}, {11, 7, 8, 4}}, 4);
    assert_boxes(snug_cut_grid((SnugSize){20, 7}, (SnugGrid){{10, 0}, 0, 0}, NULL),
                 (SnugRect[]){{0, 0, 10, 7}, {10, 0, 10, 7}}, 2);
}

static void
test_grid_refusals(void)
{
    g_autoptr(GError) too_large = NULL;
    g_assert_null(snug_cut_grid((SnugSize){8, 8}, (SnugGrid){{9, 8}, 0, 0}, &too_large));
    g_assert_error(too_large, SNUG_ERROR, SNUG_ERROR_REFUSED);
    g_autoptr(GError) too_many = NULL;
    g_assert_null(snug_cut_grid((SnugSize){16384, 16384}, (SnugGrid){{1, 1}, 0, 0}, &too_many));
    g_assert_error(too_many, SNUG_ERROR, SNUG_ERROR_LIMIT);
}

static SnugImage *
sheet_of(const SnugRect *boxes, guint count)
{
    SnugImage *sheet = snug_image_new(30, 20);
    for (guint i = 0; i < count; i++)
        fill(sheet, boxes[i], rgba(0, 0, 0, 100));
    return sheet;
}

static void
test_islands_in_reading_order(void)
{
    const SnugRect boxes[] = {{0, 3, 4, 4}, {6, 0, 3, 6}, {20, 5, 10, 1}, {1, 12, 2, 8}, {8, 10, 5, 5}};
    g_autoptr(SnugImage) sheet = sheet_of(boxes, G_N_ELEMENTS(boxes));
    assert_boxes(snug_cut_islands(sheet, 0, 2, NULL), boxes, G_N_ELEMENTS(boxes));
    assert_boxes(snug_cut_islands(sheet, 0, 3, NULL),
                 (SnugRect[]){{0, 0, 9, 7}, boxes[2], boxes[3], boxes[4]}, 4);
    assert_boxes(snug_cut_islands(sheet, 100, 0, NULL), NULL, 0);
}

static void
test_parts_of_one_sprite(void)
{
    /* An L, a speck inside its box that ends before its foot begins, and a pixel touching its corner. */
    const SnugRect parts[] = {{2, 2, 1, 10}, {2, 11, 10, 1}, {8, 4, 1, 1}, {12, 12, 1, 1}};
    g_autoptr(SnugImage) sheet = sheet_of(parts, G_N_ELEMENTS(parts));
    assert_boxes(snug_cut_islands(sheet, 0, 0, NULL), &(SnugRect){2, 2, 11, 11}, 1);
}

static void
test_too_many_islands(void)
{
    g_autoptr(SnugImage) sheet = snug_image_new(900, 900);
    for (int y = 0; y < 900; y += 2)
        for (int x = 0; x < 900; x += 2)
            snug_image_row(sheet, y)[x] = SNUG_ALPHA_BITS;
    g_autoptr(GError) error = NULL;
    g_assert_null(snug_cut_islands(sheet, 0, 0, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_LIMIT);
}

static void
test_colour_key(void)
{
    g_autoptr(SnugImage) sheet = snug_image_new(20, 3);
    fill(sheet, snug_image_bounds(sheet), rgba(255, 0, 128, 255));
    fill(sheet, (SnugRect){5, 1, 2, 1}, rgba(128, 0, 255, 255));
    snug_image_key_out(sheet, 0xff0080);
    assert_same_rect(snug_image_visible_box(sheet, 0), (SnugRect){5, 1, 2, 1});
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cutting/grid", test_grid);
    g_test_add_func("/cutting/grid-refusals", test_grid_refusals);
    g_test_add_func("/cutting/islands-in-reading-order", test_islands_in_reading_order);
    g_test_add_func("/cutting/parts-of-one-sprite", test_parts_of_one_sprite);
    g_test_add_func("/cutting/too-many-islands", test_too_many_islands);
    g_test_add_func("/cutting/colour-key", test_colour_key);
    return g_test_run();
}
