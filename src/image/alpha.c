/* What depends on alpha alone: trimming, clearing and premultiplying. Loops have no early exit and work on
 * whole pixels, so that they vectorise. */
#include "image/image.h"

static inline guint32
alpha_of(guint32 pixel)
{
    return GUINT32_FROM_LE(pixel) >> 24;
}

static inline gboolean
any_visible(const guint32 *pixels, int count, int threshold)
{
    guint32 most = 0;
    for (int i = 0; i < count; i++)
        most = MAX(most, GUINT32_FROM_LE(pixels[i]));
    return (int)(most >> 24) > threshold;
}

SNUG_VECTORISED SnugRect
snug_image_visible_box(const SnugImage *image, int threshold)
{
    int top = 0, bottom = image->height, left = image->width, right = 0;
    while (top < bottom && !any_visible(snug_image_row(image, top), image->width, threshold))
        top++;
    if (top == bottom)
        return (SnugRect){};
    while (!any_visible(snug_image_row(image, bottom - 1), image->width, threshold))
        bottom--;

    /* Only the margins that are still clear need a look. */
    for (int y = top; y < bottom; y++) {
        const guint32 *row = snug_image_row(image, y);
        if (any_visible(row, left, threshold))
            for (left = 0; (int)alpha_of(row[left]) <= threshold;)
                left++;
        if (any_visible(row + right, image->width - right, threshold))
            for (right = image->width; (int)alpha_of(row[right - 1]) <= threshold;)
                right--;
    }
    return (SnugRect){left, top, right - left, bottom - top};
}

SNUG_VECTORISED gboolean
snug_image_is_opaque(const SnugImage *image)
{
    guint32 common = SNUG_ALPHA_BITS;
    for (int y = 0; y < image->height && common == SNUG_ALPHA_BITS; y++) {
        const guint32 *row = snug_image_row(image, y);
        for (int x = 0; x < image->width; x++)
            common &= row[x];
    }
    return common == SNUG_ALPHA_BITS;
}

SNUG_VECTORISED void
snug_image_clear_invisible(SnugImage *image)
{
    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0, count = snug_image_area(image); i < count; i++)
        pixels[i] = pixels[i] & SNUG_ALPHA_BITS ? pixels[i] : 0;
}

/* Two channels, in the low bytes of each half, times alpha / 255, rounded to the nearest. */
static inline guint32
multiply_pair(guint32 pair, guint32 alpha)
{
    guint32 product = pair * alpha + 0x00800080;
    return (product + (product >> 8 & 0x00ff00ff)) >> 8 & 0x00ff00ff;
}

SNUG_VECTORISED void
snug_image_premultiply(SnugImage *image)
{
    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0, count = snug_image_area(image); i < count; i++) {
        guint32 pixel = GUINT32_FROM_LE(pixels[i]), alpha = pixel >> 24;
        guint32 red_blue = multiply_pair(pixel & 0x00ff00ff, alpha);
        guint32 green = multiply_pair(pixel >> 8 & 0xff, alpha);
        pixels[i] = GUINT32_TO_LE(red_blue | green << 8 | alpha << 24);
    }
}

/* Division in single precision is exact enough for bytes, and unlike that of integers it vectorises. */
static inline guint32
divide_channel(guint32 channel, int alpha)
{
    int dividend = (int)(channel & 0xff) * 255 + alpha / 2;
    int quotient = (int)((float)dividend / (float)alpha);
    return (guint32)MIN(quotient, 255);
}

SNUG_VECTORISED void
snug_image_unpremultiply(SnugImage *image)
{
    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0, count = snug_image_area(image); i < count; i++) {
        guint32 pixel = GUINT32_FROM_LE(pixels[i]), alpha = pixel >> 24;
        int divisor = (int)(alpha + (alpha == 0));
        guint32 colour = divide_channel(pixel, divisor) | divide_channel(pixel >> 8, divisor) << 8 |
                         divide_channel(pixel >> 16, divisor) << 16;
        pixels[i] = GUINT32_TO_LE((colour | alpha << 24) & -(guint32)(alpha != 0));
    }
}

void
snug_image_take_alpha(SnugImage *image, const guint8 *plane)
{
    for (gsize i = 0, count = snug_image_area(image); i < count; i++)
        image->pixels[4 * i + 3] = plane[4 * i];
}
