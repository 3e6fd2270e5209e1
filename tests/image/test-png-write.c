#include "pictures.h"

#include "base/parallel.h"
#include "image/deflate.h"
#include "image/png-rows.h"

#include <libdeflate.h>
#include <png.h>
#include <zlib.h>

enum { COLOUR_TYPE_OFFSET = 25 };

/* Reads with libpng and zlib alone, which verify every checksum. */
static void
assert_file_holds(GBytes *file, const SnugImage *image, SnugPngColour colour)
{
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    png_image png = {.version = PNG_IMAGE_VERSION};
    g_assert_true(png_image_begin_read_from_memory(&png, bytes, g_bytes_get_size(file)));
    g_autoptr(SnugImage) read = snug_image_new((int)png.width, (int)png.height);
    png.format = PNG_FORMAT_RGBA;
    g_assert_true(png_image_finish_read(&png, NULL, read->pixels, 0, NULL));
    g_assert_cmpuint(png.warning_or_error, ==, 0);
    g_assert_cmpint(bytes[COLOUR_TYPE_OFFSET], ==, colour);
    assert_same_image(read, image);
}

/* Several bands tall, with noise, a gradient and a clear part, which each compress in another way. */
static SnugImage *
mixed_page(void)
{
    SnugImage *page = noise(501, 1300, G_MAXUINT32, 0);
    for (int y = 400; y < 900; y++)
        for (int x = 0; x < page->width; x++)
            snug_image_row(page, y)[x] = rgba(x * y / 97 % 256, (x + y) % 256, x * x / 50 % 256, y % 256);
    fill(page, (SnugRect){0, 900, page->width, 400}, 0);
    return page;
}

static void
test_bands(void)
{
    g_autoptr(SnugImage) page = mixed_page();
    gsize previous_size = G_MAXSIZE;
    for (SnugEffort effort = SNUG_EFFORT_FAST; effort <= SNUG_EFFORT_BEST; effort++) {
        g_autoptr(GBytes) file = snug_png_write(page, &(SnugPngOptions){effort, TRUE}, NULL);
        assert_file_holds(file, page, SNUG_PNG_RGBA);
        g_assert_cmpuint(g_bytes_get_size(file), <=, previous_size);
        previous_size = g_bytes_get_size(file);
    }
}

/* Runs, repeats from near and far that end inside pixels, and bytes so uneven that codes reach their limit.
 */
static SnugImage *
repetitive_page(int width, int height, GRand *random)
{
    SnugImage *page = snug_image_new(width, height);
    int size = (int)(4 * snug_image_area(page)), longest = 2 << g_rand_int_range(random, 1, 12);
    for (int at = 0; at < size;) {
        int distance = 4 * g_rand_int_range(random, 1, 2 << g_rand_int_range(random, 0, 14));
        int end = at + g_rand_int_range(random, 0, longest);
        for (; at >= distance && at < MIN(end, size - 1); at++)
            page->pixels[at] = page->pixels[at - distance];
        page->pixels[at++] = (guint8)g_bit_nth_lsf(g_rand_int(random), -1);
    }
    return page;
}

static void
test_repeats(void)
{
    const SnugSize sizes[] = {{1, 1},    {1, 900},           {2, 2}, {64, 9}, {65, 70}, {333, 700}, {8191, 3},
                              {8192, 3}, {SNUG_MAX_SIDE, 13}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (guint i = 0; i < (g_test_thorough() ? 300 : 4) * G_N_ELEMENTS(sizes); i++) {
        SnugSize size = sizes[i % G_N_ELEMENTS(sizes)];
        g_autoptr(SnugImage) page = repetitive_page(size.width, size.height, random);
        g_autoptr(GBytes) file = snug_png_write(page, &(SnugPngOptions){SNUG_EFFORT_NORMAL, FALSE}, NULL);
        assert_file_holds(file, page, SNUG_PNG_RGBA);
    }
}

static void
test_as_small_as_libpng(void)
{
    g_autoptr(SnugImage) page = mixed_page();
    g_autoptr(GBytes) file = snug_png_write(page, &(SnugPngOptions){SNUG_EFFORT_NORMAL, FALSE}, NULL);
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = page->width,
                     .height = page->height,
                     .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = 0;
    g_assert_true(png_image_write_get_memory_size(png, size, FALSE, page->pixels, 0, NULL));
    g_assert_cmpuint(g_bytes_get_size(file), <, size + size / 50);
}

static void
test_same_bytes_with_any_jobs(void)
{
    g_autoptr(SnugImage) page = mixed_page();
    SnugPngOptions options = {SNUG_EFFORT_NORMAL, FALSE};
    snug_parallel_set_jobs(1);
    g_autoptr(GBytes) alone = snug_png_write(page, &options, NULL);
    for (guint jobs = 2; jobs <= 8; jobs *= 4) {
        snug_parallel_set_jobs(jobs);
        g_autoptr(GBytes) together = snug_png_write(page, &options, NULL);
        g_assert_true(g_bytes_equal(alone, together));
    }
}

static void
assert_reduced_to(const SnugImage *image, SnugPngColour colour)
{
    for (gboolean reduce = FALSE; reduce <= TRUE; reduce++) {
        g_autoptr(GBytes) file = snug_png_write(image, &(SnugPngOptions){SNUG_EFFORT_NORMAL, reduce}, NULL);
        assert_file_holds(file, image, reduce ? colour : SNUG_PNG_RGBA);
    }
}

static void
test_reduction(void)
{
    g_autoptr(SnugImage) opaque = noise(40, 30, G_MAXUINT32, SNUG_ALPHA_BITS);
    assert_reduced_to(opaque, SNUG_PNG_RGB);

    g_autoptr(SnugImage) few = noise(90, 90, rgba(3, 3, 3, 0x81), rgba(0, 0, 0, 0x7e));
    assert_reduced_to(few, SNUG_PNG_INDEXED);
    snug_image_row(few, 89)[89] = 0;
    assert_reduced_to(few, SNUG_PNG_RGBA);

    g_autoptr(SnugImage) grey = noise(40, 30, G_MAXUINT32, 0);
    for (gsize i = 0; i < snug_image_area(grey); i++)
        memset(grey->pixels + 4 * i, grey->pixels[4 * i], 3);
    assert_reduced_to(grey, SNUG_PNG_RGBA);
    for (gsize i = 0; i < snug_image_area(grey); i++)
        grey->pixels[4 * i + 3] = 255;
    assert_reduced_to(grey, SNUG_PNG_GREY);

    g_autoptr(SnugImage) dot = snug_image_new(1, 1);
    assert_reduced_to(dot, SNUG_PNG_INDEXED);
}

static void
test_given_palette(void)
{
    const guint32 palette[] = {rgba(1, 2, 3, 255), 0, rgba(9, 8, 7, 128), rgba(4, 5, 6, 255)};
    const guint8 indices[] = {0, 1, 2, 3, 2, 1};
    guint32 pixels[G_N_ELEMENTS(indices)];
    for (guint i = 0; i < G_N_ELEMENTS(indices); i++)
        pixels[i] = palette[indices[i]];
    SnugIndexedImage indexed = {3, 2, indices, (const guint8 *)palette, G_N_ELEMENTS(palette)};
    g_autoptr(GBytes) file = snug_png_write_indexed(&indexed, SNUG_EFFORT_NORMAL, NULL);
    assert_file_holds(file, &(SnugImage){3, 2, (guint8 *)pixels}, SNUG_PNG_INDEXED);
}

static void
test_cancelling(void)
{
    g_autoptr(SnugImage) image = noise(9, 9, G_MAXUINT32, 0);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_assert_null(snug_png_write(image, &(SnugPngOptions){SNUG_EFFORT_NORMAL, TRUE}, cancellable));
}

static guint8
paeth_as_specified(int left, int up, int corner)
{
    int to_left = ABS(up - corner), to_up = ABS(left - corner), to_corner = ABS(left + up - 2 * corner);
    if (to_left <= to_up && to_left <= to_corner)
        return (guint8)left;
    return (guint8)(to_up <= to_corner ? up : corner);
}

static void
test_every_paeth_case(void)
{
    guint8 rows[2][512] = {}, filtered[513];
    for (int left = 0; left < 256; left++)
        for (int up = 0; up < 256; up++) {
            for (int x = 0; x < 512; x += 2) {
                rows[0][x] = (guint8)(x / 2);
                rows[0][x + 1] = (guint8)up;
                rows[1][x] = (guint8)left;
            }
            snug_png_filter_rows(&(SnugPngRows){512, 2, SNUG_PNG_GREY, rows[0]}, 1, 1, SNUG_PNG_PAETH,
                                 filtered);
            for (int corner = 0; corner < 256; corner++)
                g_assert_true((guint8)-filtered[2 * corner + 2] == paeth_as_specified(left, up, corner));
        }
}

static void
assert_joins_with_itself(const guint8 *data, gsize size, int level)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    gsize room = libdeflate_deflate_compress_bound(compressor, size);
    g_autofree guint8 *stream = g_malloc(2 * room + SNUG_DEFLATE_SLACK);
    gsize length =
        snug_deflate_leave_open(stream, libdeflate_deflate_compress(compressor, data, size, stream, room));
    length += libdeflate_deflate_compress(compressor, data, size, stream + length, room);
    libdeflate_free_compressor(compressor);

    g_autofree guint8 *inflated = g_malloc(2 * size);
    z_stream zlib = {.next_in = stream, .avail_in = length, .next_out = inflated, .avail_out = 2 * size};
    inflateInit2(&zlib, -MAX_WBITS);
    g_assert_cmpint(inflate(&zlib, Z_FINISH), ==, Z_STREAM_END);
    inflateEnd(&zlib);
    g_assert_cmpmem(inflated, size, data, size);
    g_assert_cmpmem(inflated + size, zlib.total_out - size, data, size);
}

/* These sizes and contents give stored, fixed and dynamic blocks, ending at every bit. */
static void
test_joining_streams(void)
{
    const guint32 masks[] = {0, 1, 0x01030107, 0x1f3f7fff, G_MAXUINT32};
    for (guint i = 0; i < G_N_ELEMENTS(masks); i++) {
        g_autoptr(SnugImage) data = noise(200, 200, masks[i], 0xc0);
        for (gsize size = 1; size <= 4 * snug_image_area(data); size += size / 3 + 1)
            for (int level = 1; level <= 6; level += 5)
                assert_joins_with_itself(data->pixels, size, level);
    }
}

/* The two efforts compress differently, and neither wins everywhere. */
static void
test_best_is_never_larger(void)
{
    for (int side = 1; side < 100; side += side / 2 + 1) {
        g_autoptr(SnugImage) image = noise(side, side, 0x01030107, 0xc0);
        g_autoptr(GBytes) normal = snug_png_write(image, &(SnugPngOptions){SNUG_EFFORT_NORMAL}, NULL);
        g_autoptr(GBytes) best = snug_png_write(image, &(SnugPngOptions){SNUG_EFFORT_BEST}, NULL);
        g_assert_cmpuint(g_bytes_get_size(best), <=, g_bytes_get_size(normal));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/png-write/bands", test_bands);
    g_test_add_func("/png-write/repeats", test_repeats);
    g_test_add_func("/png-write/as-small-as-libpng", test_as_small_as_libpng);
    g_test_add_func("/png-write/same-bytes-with-any-jobs", test_same_bytes_with_any_jobs);
    g_test_add_func("/png-write/best-is-never-larger", test_best_is_never_larger);
    g_test_add_func("/png-write/reduction", test_reduction);
    g_test_add_func("/png-write/given-palette", test_given_palette);
    g_test_add_func("/png-write/cancelling", test_cancelling);
    g_test_add_func("/png-write/every-paeth-case", test_every_paeth_case);
    g_test_add_func("/png-write/joining-streams", test_joining_streams);
    return g_test_run();
}
