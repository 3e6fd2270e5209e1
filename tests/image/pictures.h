/* Images and assertions for the tests in this folder. */
#pragma once

#include "image/image.h"

static inline guint32
rgba(guint red, guint green, guint blue, guint alpha)
{
    return GUINT32_TO_LE(red | green << 8 | blue << 16 | alpha << 24);
}

static inline void
fill(SnugImage *image, SnugRect box, guint32 pixel)
{
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            snug_image_row(image, y)[x] = pixel;
}

/* Seeded random pixels, of which only the bits in `mask` vary, and those in `set` are always set. */
static inline SnugImage *
noise(int width, int height, guint32 mask, guint32 set)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)(width * 1000 + height));
    SnugImage *image = snug_image_new(width, height);
    for (gsize i = 0; i < snug_image_area(image); i++)
        snug_image_row(image, 0)[i] = (g_rand_int(random) & mask) | set;
    return image;
}

static inline void
assert_same_image(const SnugImage *a, const SnugImage *b)
{
    g_assert_cmpint(a->width, ==, b->width);
    g_assert_cmpmem(a->pixels, 4 * snug_image_area(a), b->pixels, 4 * snug_image_area(b));
}

static inline void
assert_same_rect(SnugRect a, SnugRect b)
{
    g_assert_cmpint(a.x, ==, b.x);
    g_assert_cmpint(a.y, ==, b.y);
    g_assert_cmpint(a.width, ==, b.width);
    g_assert_cmpint(a.height, ==, b.height);
}
