/* Spreads colour under invisible pixels with a distance transform: along each row, then down, then up. */
#include "image/image.h"

/* A distance counts steps in its high byte, and in its low byte how many of them were diagonal. */
enum { STRAIGHT = 256, DIAGONAL = 257, MAX_REACH = 250 };

/* A pixel's distance starts as `unreached`, which only a path within reach can beat. */
static inline void
spread_along(guint32 *pixels, guint16 *distances, int width, int reach, guint16 unreached)
{
    int invisible = 0;
    for (int x = 0; x < width; x++) {
        distances[x] = pixels[x] & SNUG_ALPHA_BITS ? 0 : unreached;
        invisible += distances[x] != 0;
    }
    if (invisible == width)
        return;
    for (int start = 0; invisible > 0;) {
        while (distances[start] == 0)
            start++;
        int end = start;
        while (end < width && distances[end] != 0)
            end++;
        int steps = MIN(reach, end - start);
        for (int step = 1; start > 0 && step <= steps; step++) {
            pixels[start - 1 + step] = pixels[start - 1] & ~SNUG_ALPHA_BITS;
            distances[start - 1 + step] = (guint16)(step * STRAIGHT);
        }
        for (int step = 1; end < width && step <= steps && step * STRAIGHT < distances[end - step]; step++) {
            pixels[end - step] = pixels[end] & ~SNUG_ALPHA_BITS;
            distances[end - step] = (guint16)(step * STRAIGHT);
        }
        invisible -= end - start;
        start = end;
    }
}

static inline void
take_nearer(guint32 *restrict pixels, guint16 *restrict distances, const guint32 *restrict from_pixels,
            const guint16 *restrict from_distances, int count, guint16 step)
{
    for (int x = 0; x < count; x++) {
        guint16 own = distances[x], offered = (guint16)(from_distances[x] + step);
        guint32 taken = -(guint32)(offered < own);
        pixels[x] = (pixels[x] & ~taken) | (from_pixels[x] & taken & ~SNUG_ALPHA_BITS);
        distances[x] = MIN(own, offered);
    }
}

/* Offers a row what the row `direction` (1 or -1) from it has. */
static inline void
spread_across(guint32 *pixels, guint16 *distances, int width, gssize stride, gssize direction)
{
    const guint32 *from_pixels = pixels + direction * stride;
    const guint16 *from_distances = distances + direction * width;
    take_nearer(pixels, distances, from_pixels, from_distances, width, STRAIGHT);
    take_nearer(pixels + 1, distances + 1, from_pixels, from_distances, width - 1, DIAGONAL);
    take_nearer(pixels, distances, from_pixels + 1, from_distances + 1, width - 1, DIAGONAL);
}

SNUG_VECTORISED void
snug_image_bleed(SnugImage *image, SnugRect box, int reach)
{
    if (reach <= 0 || box.width <= 0 || box.height <= 0)
        return;
    reach = MIN(reach, MAX_REACH);
    gsize width = (gsize)box.width;
    g_autofree guint16 *distances = g_new(guint16, width * (gsize)box.height);

    for (int y = 0; y < box.height; y++) {
        guint32 *row = snug_image_row(image, box.y + y) + box.x;
        spread_along(row, distances + y * width, box.width, reach, (guint16)((reach + 1) * STRAIGHT));
        if (y > 0)
            spread_across(row, distances + y * width, box.width, image->width, -1);
    }
    for (int y = box.height - 2; y >= 0; y--)
        spread_across(snug_image_row(image, box.y + y) + box.x, distances + y * width, box.width,
                      image->width, 1);
}
