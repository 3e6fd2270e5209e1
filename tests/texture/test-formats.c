/* The formats table, costs, and the measure of quality. */
#include "pages.h"

#include <math.h>

static void
test_costs(void)
{
    static const struct {
        const char *id;
        SnugSize size;
        guint64 plain, with_mipmaps;
    } cases[] = {
        {"png", {2048, 2048}, 16777216, 22369620},
        {"rgb888", {1024, 1024}, 3145728, 4194303},
        {"rgba4444", {1024, 1024}, 2097152, 2796202},
        {"etc1", {1024, 1024}, 524288, 699064},
        {"etc1-alpha", {1024, 1024}, 1048576, 1398128},
        {"etc2-rgba", {1024, 1024}, 1048576, 1398128},
        {"pvrtc-4", {1024, 1024}, 524288, 699136},
        {"pvrtc-2", {1024, 1024}, 262144, 349632},
        {"astc-6x6", {1024, 1024}, 467856, 626288},
        {"astc-12x10", {1024, 1024}, 141728, 189936},
        {"bc1", {5, 1}, 16, 32},
        {"rgba8888", {16384, 16384}, 1073741824, 1431655764},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const SnugTextureFormat *format = snug_texture_format_find(cases[i].id);
        g_assert_cmpuint(snug_texture_gpu_bytes(format, cases[i].size, FALSE), ==, cases[i].plain);
        g_assert_cmpuint(snug_texture_gpu_bytes(format, cases[i].size, TRUE), ==, cases[i].with_mipmaps);
    }
}

static void
test_choices(void)
{
    static const char *const cases[][2] = {
        {"png8", ".png"},         {"jpeg", ".jpg"}, {"etc1:pkm", ".pkm"}, {"rgba4444:pvr.ccz", ".pvr.ccz"},
        {"pvrtc-4:pvr2", ".pvr"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        SnugTextureChoice choice;
        g_assert_true(snug_texture_choice_parse(cases[i][0], &choice, NULL));
        g_autofree char *text = snug_texture_choice_to_text(choice);
        g_assert_cmpstr(text, ==, cases[i][0]);
        g_assert_cmpstr(snug_texture_extension(choice), ==, cases[i][1]);
    }
}

static void
test_wrong_choices(void)
{
    static const char *const cases[][2] = {
        {"", "png, png8"},        {"astc-7x7", "astc-6x6"},    {"etc1:", "pkm"},
        {"etc1:dds", "pkm, pvr"}, {"png:ktx", "no container"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        SnugTextureChoice choice;
        g_autoptr(GError) error = NULL;
        g_assert_false(snug_texture_choice_parse(cases[i][0], &choice, &error));
        g_assert_error(error, SNUG_ERROR, SNUG_ERROR_USAGE);
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void
test_error_is_what_shows(void)
{
    g_autoptr(SnugImage) one = snug_image_new(2, 1);
    g_autoptr(SnugImage) other = snug_image_new(2, 1);
    SnugRect all = snug_image_bounds(one);
    test_fill(other, all, 0x0A000000);
    g_assert_true(isinf(test_psnr(one, other)));
    g_assert_cmpfloat(snug_texture_squared_error(one, other, all, TRUE), ==, 200);

    test_fill(other, (SnugRect){1, 0, 1, 1}, 0xFF000033);
    g_assert_cmpfloat(snug_texture_squared_error(one, other, all, FALSE), ==, 2 * 51 * 51);
    g_assert_cmpfloat_with_epsilon(snug_texture_psnr(8, 2), 48.1308, 1e-4);
}

static void
test_gzipped_size(void)
{
    g_autoptr(GBytes) zeros = g_bytes_new_take(g_malloc0(100000), 100000);
    g_assert_cmpuint(snug_gzipped_size(zeros), >, 100);
    g_assert_cmpuint(snug_gzipped_size(zeros), <, 200);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/formats/costs", test_costs);
    g_test_add_func("/formats/choices", test_choices);
    g_test_add_func("/formats/wrong-choices", test_wrong_choices);
    g_test_add_func("/formats/error-is-what-shows", test_error_is_what_shows);
    g_test_add_func("/formats/gzipped-size", test_gzipped_size);
    return g_test_run();
}
