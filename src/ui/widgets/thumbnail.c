#include "ui/widgets/thumbnail.h"

#include <math.h>

enum { SAMPLES = 4 }; /* along each side of a pixel */

/* The premultiplied mean of the square whose corner is at (left, top). */
static void
sample(const SnugImage *image, double left, double top, double side, guint8 *pixel)
{
    guint sums[4] = {};
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            double x = left + (column + 0.5) * side / SAMPLES;
            double y = top + (row + 0.5) * side / SAMPLES;
            if (x < 0 || y < 0 || x >= image->width || y >= image->height)
                continue;
            const guint8 *source = snug_image_at(image, (int)x, (int)y);
            for (int channel = 0; channel < 4; channel++)
                sums[channel] += source[3] * (channel < 3 ? source[channel] : 255U);
        }
    }
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (guint8)(sums[channel] / (255 * SAMPLES * SAMPLES));
}

GdkTexture *
snug_thumbnail_new(const SnugImage *image, int side)
{
    double zoom = (double)side / MAX(image->width, image->height);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    double left = floor((side - image->width * zoom) / 2 + 0.01);
    double top = floor((side - image->height * zoom) / 2 + 0.01);

    g_autoptr(SnugImage) square = snug_image_new(side, side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            sample(image, (x - left) / zoom, (y - top) / zoom, 1 / zoom, snug_image_at(square, x, y));
    g_autoptr(GBytes) bytes = g_bytes_new(square->pixels, 4 * snug_image_area(square));
    return gdk_memory_texture_new(side, side, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, bytes, 4 * (gsize)side);
}
