#include "pages.h"

#include <math.h>

static void
draw_disc(SnugImage *page, GRand *random)
{
    double centre_x = g_rand_double(random) * page->width, centre_y = g_rand_double(random) * page->height;
    double radius = g_rand_double_range(random, 4, 12), softness = g_rand_boolean(random) ? 1 : radius / 2;
    guint32 colour = g_rand_int(random);
    for (int y = 0; y < page->height; y++) {
        for (int x = 0; x < page->width; x++) {
            double depth = radius - hypot(x - centre_x, y - centre_y);
            guint8 *texel = snug_image_at(page, x, y);
            if (depth <= 0)
                continue;
            double shade = depth < 2 ? 0.5 : 0.7 + 0.3 * depth / radius;
            for (int c = 0; c < 3; c++)
                texel[c] = (guint8)((colour >> (8 * c) & 255) * shade);
            texel[3] = (guint8)MIN(texel[3] + 255 * depth / softness, 255);
        }
    }
}

SnugImage *
test_page(int width, int height, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    SnugImage *page = snug_image_new(width, height);
    for (int i = 0; i <= width * height / 500; i++)
        draw_disc(page, random);
    snug_image_bleed(page, snug_image_bounds(page), 8);
    return page;
}

void
test_fill(SnugImage *image, SnugRect box, guint32 rgba)
{
    guint32 bytes = GUINT32_TO_BE(rgba);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            memcpy(snug_image_at(image, x, y), &bytes, 4);
}

SnugTexture *
test_encode(const SnugImage *page, const char *id, SnugEncodeOptions options)
{
    g_autoptr(GError) error = NULL;
    if (!options.quality)
        options.quality = 90;
    SnugTexture *texture = snug_texture_encode(page, snug_texture_format_find(id), &options, NULL, &error);
    g_assert_no_error(error);
    return texture;
}

SnugImage *
test_round_trip(const SnugImage *page, const char *id, SnugEncodeOptions options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugTexture) texture = test_encode(page, id, options);
    SnugImage *decoded = snug_texture_decode(texture, &error);
    g_assert_no_error(error);
    return decoded;
}

GBytes *
test_file(const SnugImage *page, const char *id, SnugEncodeOptions options)
{
    g_autoptr(SnugTexture) texture = test_encode(page, id, options);
    return snug_texture_write(texture, SNUG_CONTAINER_USUAL, NULL);
}

double
test_psnr(const SnugImage *original, const SnugImage *decoded)
{
    return snug_texture_psnr(
        snug_texture_squared_error(original, decoded, snug_image_bounds(original), FALSE),
        (guint64)original->width * (guint64)original->height);
}

void
test_assert_same(const SnugImage *one, const SnugImage *other)
{
    g_assert_cmpint(one->width, ==, other->width);
    g_assert_cmpmem(one->pixels, 4 * one->width * one->height, other->pixels,
                    4 * other->width * other->height);
}
