#include "pictures.h"

#include <math.h>

static const SnugRatio factors[] = {{1, 100},      {1, 10}, {1, 3}, {1, 2},    {55, 100},
                                    {9999, 10000}, {3, 2},  {2, 1}, {333, 100}};

static void
test_sizes(void)
{
    g_autoptr(SnugImage) bar = snug_image_new(8, 1440);
    g_autoptr(SnugImage) dot = noise(1, 1, G_MAXUINT32, SNUG_ALPHA_BITS);
    g_autoptr(SnugImage) small_bar = snug_image_scale(bar, (SnugRatio){55, 100}, SNUG_FILTER_SMOOTH);
    g_autoptr(SnugImage) small_dot = snug_image_scale(dot, (SnugRatio){1, 2}, SNUG_FILTER_SMOOTH);
    assert_same_rect(snug_image_bounds(small_bar), (SnugRect){0, 0, 5, 792});
    assert_same_image(small_dot, dot);
}

static void
test_nearest(void)
{
    g_autoptr(SnugImage) source = noise(9, 7, G_MAXUINT32, 0);
    g_autoptr(SnugImage) doubled = snug_image_scale(source, (SnugRatio){2, 1}, SNUG_FILTER_NEAREST);
    for (int y = 0; y < 14; y++)
        for (int x = 0; x < 18; x++)
            g_assert_cmphex(snug_image_row(doubled, y)[x], ==, snug_image_row(source, y / 2)[x / 2]);
    g_autoptr(SnugImage) back = snug_image_scale(doubled, (SnugRatio){1, 2}, SNUG_FILTER_NEAREST);
    assert_same_image(back, source);
}

/* Area averaging when shrinking and a tent when enlarging, straight from their definitions. */
static double
weight_of(int source, int scaled, double factor)
{
    if (factor > 1)
        return fmax(0, 1 - fabs((scaled + 0.5) / factor - (source + 0.5)));
    return fmax(0, fmin((source + 1) * factor, scaled + 1) - fmax(source * factor, scaled));
}

static void
assert_pixel_follows_the_filter(const SnugImage *scaled, const SnugImage *source, int x, int y, double factor)
{
    double sums[4] = {};
    for (int j = (int)(y / factor) - 1; j <= (int)((y + 1) / factor) + 1; j++)
        for (int i = (int)(x / factor) - 1; i <= (int)((x + 1) / factor) + 1; i++) {
            const guint8 *pixel =
                snug_image_at(source, CLAMP(i, 0, source->width - 1), CLAMP(j, 0, source->height - 1));
            double weight = weight_of(i, x, factor) * weight_of(j, y, factor) * pixel[3];
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += weight * (channel < 3 ? pixel[channel] : 1);
        }
    const guint8 *result = snug_image_at(scaled, x, y);
    g_assert_cmpfloat_with_epsilon(result[3], sums[3], 0.6);
    for (int channel = 0; channel < 3 && result[3] > 0; channel++)
        g_assert_cmpfloat_with_epsilon(result[channel], sums[channel] / sums[3], 0.7);
}

static void
test_exact_factor(void)
{
    g_autoptr(SnugImage) source = noise(111, 53, G_MAXUINT32, 0);
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(SnugImage) scaled = snug_image_scale(source, factors[i], SNUG_FILTER_SMOOTH);
        for (int y = 0; y < scaled->height; y++)
            for (int x = 0; x < scaled->width; x++)
                assert_pixel_follows_the_filter(scaled, source, x, y,
                                                (double)factors[i].numerator / factors[i].denominator);
    }
}

static void
test_opaque_stays_opaque(void)
{
    g_autoptr(SnugImage) panel = noise(101, 51, G_MAXUINT32, SNUG_ALPHA_BITS);
    fill(panel, (SnugRect){40, 0, 61, 51}, rgba(9, 8, 7, 255));
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(SnugImage) scaled = snug_image_scale(panel, factors[i], SNUG_FILTER_SMOOTH);
        g_assert_true(snug_image_is_opaque(scaled));
    }
}

static void
test_no_dark_rim(void)
{
    guint32 colour = rgba(255, 200, 33, 0);
    g_autoptr(SnugImage) disc = snug_image_new(64, 64);
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            snug_image_row(disc, y)[x] = hypot(x - 31, y - 31) < 25 ? colour | SNUG_ALPHA_BITS : 0;
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(SnugImage) scaled = snug_image_scale(disc, factors[i], SNUG_FILTER_SMOOTH);
        for (gsize at = 0; at < snug_image_area(scaled); at++)
            if (scaled->pixels[4 * at + 3] > 0)
                g_assert_cmphex(snug_image_row(scaled, 0)[at] & ~SNUG_ALPHA_BITS, ==, colour);
    }
}

static void
test_still_parts_do_not_shimmer(void)
{
    g_autoptr(SnugImage) body = noise(90, 70, G_MAXUINT32, 0);
    g_autoptr(SnugImage) resting = snug_image_crop(body, (SnugRect){-113, -7, 210, 80});
    g_autoptr(SnugImage) waving = snug_image_crop(resting, snug_image_bounds(resting));
    fill(waving, (SnugRect){5, 1, 93, 9}, rgba(1, 2, 3, 255));
    for (guint i = 0; i < G_N_ELEMENTS(factors); i++) {
        g_autoptr(SnugImage) first = snug_image_scale(resting, factors[i], SNUG_FILTER_SMOOTH);
        g_autoptr(SnugImage) second = snug_image_scale(waving, factors[i], SNUG_FILTER_SMOOTH);
        int left = snug_scale_length(100, factors[i]);
        SnugRect still = {left, 0, first->width - left, first->height};
        g_autoptr(SnugImage) first_body = snug_image_crop(first, still);
        g_autoptr(SnugImage) second_body = snug_image_crop(second, still);
        assert_same_image(first_body, second_body);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scale/sizes", test_sizes);
    g_test_add_func("/scale/nearest", test_nearest);
    g_test_add_func("/scale/exact-factor", test_exact_factor);
    g_test_add_func("/scale/opaque-stays-opaque", test_opaque_stays_opaque);
    g_test_add_func("/scale/no-dark-rim", test_no_dark_rim);
    g_test_add_func("/scale/still-parts-do-not-shimmer", test_still_parts_do_not_shimmer);
    return g_test_run();
}
