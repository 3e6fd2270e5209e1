#include "pictures.h"

#include "image/nine-slice.h"

/* 40×30, with columns 5 to 32 alike, and rows 4 to 23. */
static SnugImage *
make_panel(void)
{
    g_autoptr(SnugImage) parts = noise(13, 11, G_MAXUINT32, rgba(0, 0, 0, 1));
    SnugImage *panel = snug_image_new(40, 30);
    for (int y = 0; y < 30; y++)
        for (int x = 0; x < 40; x++)
            snug_image_row(panel, y)[x] =
                snug_image_row(parts, y - CLAMP(y - 4, 0, 19))[x - CLAMP(x - 5, 0, 27)];
    return panel;
}

static void
assert_same_insets(SnugInsets a, SnugInsets b)
{
    assert_same_rect((SnugRect){a.left, a.top, a.right, a.bottom},
                     (SnugRect){b.left, b.top, b.right, b.bottom});
}

static void
test_detecting(void)
{
    g_autoptr(SnugImage) panel = make_panel();
    SnugInsets insets;
    g_assert_true(snug_nine_slice_detect(panel, &insets));
    assert_same_insets(insets, (SnugInsets){6, 5, 8, 7});

    g_autoptr(SnugImage) with_margin = snug_image_crop(panel, (SnugRect){-50, 0, 90, 4});
    g_assert_true(snug_nine_slice_detect(with_margin, &insets));
    assert_same_insets(insets, (SnugInsets){56, 0, 8, 0});

    g_autoptr(SnugImage) photo = noise(20, 20, G_MAXUINT32, 0);
    g_assert_false(snug_nine_slice_detect(photo, &insets));
}

static void
test_marks(void)
{
    g_assert_true(snug_nine_slice_is_marked_name("ui/Panel.9.PNG"));
    g_assert_false(snug_nine_slice_is_marked_name("9.png"));

    g_autoptr(SnugImage) panel = make_panel();
    g_autoptr(SnugImage) marked = snug_nine_slice_add_marks(panel, (SnugInsets){3, 0, 7, 9});
    g_autoptr(SnugImage) top = snug_image_crop(marked, (SnugRect){0, 0, 42, 1});
    g_autoptr(SnugImage) left = snug_image_crop(marked, (SnugRect){0, 0, 1, 32});
    assert_same_rect(snug_image_visible_box(top, 0), (SnugRect){4, 0, 30, 1});
    assert_same_rect(snug_image_visible_box(left, 0), (SnugRect){0, 1, 1, 21});

    SnugInsets insets;
    snug_image_row(marked, 0)[10] = 0;
    g_autoptr(SnugImage) stripped = snug_nine_slice_strip_marks(marked, &insets, NULL);
    assert_same_image(stripped, panel);
    assert_same_insets(insets, (SnugInsets){3, 0, 7, 9});
}

static void
test_missing_marks(void)
{
    for (int side = 1; side <= 4; side++) {
        g_autoptr(SnugImage) blank = snug_image_new(side, side);
        g_autoptr(GError) error = NULL;
        g_assert_null(snug_nine_slice_strip_marks(blank, &(SnugInsets){}, &error));
        g_assert_error(error, SNUG_ERROR, SNUG_ERROR_INVALID);
    }
}

static void
test_shrinking_is_exact(void)
{
    g_autoptr(SnugImage) panel = make_panel();
    SnugInsets insets = {6, 5, 8, 7};
    g_autoptr(SnugImage) shrunk = snug_nine_slice_shrink(panel, insets);
    assert_same_rect(snug_image_bounds(shrunk), (SnugRect){0, 0, 16, 14});
    for (SnugFilter filter = SNUG_FILTER_SMOOTH; filter <= SNUG_FILTER_NEAREST; filter++) {
        g_autoptr(SnugImage) back = snug_nine_slice_stretch(shrunk, insets, (SnugSize){40, 30}, filter);
        assert_same_image(back, panel);
    }
}

static void
test_only_uniform_middles_shrink(void)
{
    g_autoptr(SnugImage) panel = make_panel();
    g_assert_null(snug_nine_slice_shrink(panel, (SnugInsets){2, 2, 2, 2}));
    /* The rows are alike, but smoothing would smear the border's last row over them. */
    SnugSize size = snug_nine_slice_shrunk_size(panel, (SnugInsets){6, 4, 8, 7});
    g_assert_cmpint(size.width, ==, 16);
    g_assert_cmpint(size.height, ==, 30);
}

static void
test_stretching(void)
{
    g_autoptr(SnugImage) image = noise(9, 9, G_MAXUINT32, SNUG_ALPHA_BITS);
    SnugInsets insets = {2, 3, 4, 3};
    g_autoptr(SnugImage) large =
        snug_nine_slice_stretch(image, insets, (SnugSize){50, 20}, SNUG_FILTER_SMOOTH);
    g_autoptr(SnugImage) corner = snug_image_crop(image, (SnugRect){5, 6, 4, 3});
    g_autoptr(SnugImage) large_corner = snug_image_crop(large, (SnugRect){46, 17, 4, 3});
    assert_same_image(large_corner, corner);

    for (int side = 1; side < 12; side++) {
        g_autoptr(SnugImage) small =
            snug_nine_slice_stretch(image, insets, (SnugSize){side, side}, SNUG_FILTER_SMOOTH);
        g_assert_true(snug_image_is_opaque(small));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/nine-slice/detecting", test_detecting);
    g_test_add_func("/nine-slice/marks", test_marks);
    g_test_add_func("/nine-slice/missing-marks", test_missing_marks);
    g_test_add_func("/nine-slice/shrinking-is-exact", test_shrinking_is_exact);
    g_test_add_func("/nine-slice/only-uniform-middles-shrink", test_only_uniform_middles_shrink);
    g_test_add_func("/nine-slice/stretching", test_stretching);
    return g_test_run();
}
