#include "image/image.h"

#include <stb_image_resize.h>

/* The source pixel under the centre of a scaled one. */
static int
nearest_source(int position, SnugRatio factor, int length)
{
    gint64 source = (2 * (gint64)position + 1) * factor.denominator / (2 * (gint64)factor.numerator);
    return (int)MIN(source, length - 1);
}

static void
scale_nearest(SnugImage *scaled, const SnugImage *image, SnugRatio factor)
{
    g_autofree int *columns = g_new(int, scaled->width);
    for (int x = 0; x < scaled->width; x++)
        columns[x] = nearest_source(x, factor, image->width);
    for (int y = 0; y < scaled->height; y++) {
        const guint32 *from = snug_image_row(image, nearest_source(y, factor, image->height));
        guint32 *to = snug_image_row(scaled, y);
        for (int x = 0; x < scaled->width; x++)
            to[x] = from[columns[x]];
    }
}

SnugImage *
snug_image_scale(const SnugImage *image, SnugRatio factor, SnugFilter filter)
{
    if (factor.numerator == factor.denominator)
        return snug_image_crop(image, snug_image_bounds(image));
    SnugImage *scaled =
        snug_image_new(snug_scale_length(image->width, factor), snug_scale_length(image->height, factor));
    float scale = (float)factor.numerator / (float)factor.denominator;
    if (filter == SNUG_FILTER_NEAREST)
        scale_nearest(scaled, image, factor);
    else
        stbir_resize_subpixel(image->pixels, image->width, image->height, 0, scaled->pixels, scaled->width,
                              scaled->height, 0, STBIR_TYPE_UINT8, 4, 3, 0, STBIR_EDGE_CLAMP,
                              STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE, STBIR_FILTER_TRIANGLE,
                              STBIR_COLORSPACE_LINEAR, NULL, scale, scale, 0, 0);
    return scaled;
}
