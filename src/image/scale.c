/* Smooth scaling goes tile by tile. Tiles lie in the same place whatever the picture, so still parts of an
 * animation come out identical, and those of one colour, such as clear margins, need no resampling. */
#include "image/image.h"

#include "image/resample.h"

enum { TILE_SIDE = 48 }; /* in source pixels */

/* One scaled pixel needs all of its source pixels at once, so a steeper reduction goes in steps of this. */
enum { STEEPEST_STEP = 128 };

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

/* One direction of a tile: the scaled pixels that it makes, and the source pixels that they depend on, which
 * may lie outside the image. */
typedef struct {
    int first, count;
    int source_first, source_count;
    double shift; /* in scaled pixels, from the first source pixel's edge to the tile's */
} Span;

static Span
make_span(int first, int count, SnugRatio factor)
{
    int margin = factor.numerator > factor.denominator;
    gint64 start = (gint64)first * factor.denominator / factor.numerator - margin;
    int end = snug_scale_length(first + count, (SnugRatio){factor.denominator, factor.numerator}) + margin;
    double shift =
        (double)((gint64)first * factor.denominator - start * factor.numerator) / factor.denominator;
    return (Span){first, count, (int)start, end - (int)start, shift};
}

/* Also if every pixel is invisible, whatever its colour. */
static inline gboolean
find_single_colour(const SnugImage *image, SnugRect box, guint32 *colour)
{
    guint32 any = 0, all = G_MAXUINT32;
    for (int y = box.y; y < box.y + box.height; y++) {
        const guint32 *row = snug_image_row(image, y) + box.x;
        for (int x = 0; x < box.width; x++) {
            any |= row[x];
            all &= row[x];
        }
    }
    *colour = any & SNUG_ALPHA_BITS ? any : 0;
    return any == all || *colour == 0;
}

/* Colour is multiplied by alpha, and keeps its full precision however faint the pixel. */
static inline void
weigh_pixels(float *restrict to, const guint8 *restrict from, int count)
{
    for (int i = 0; i < 4 * count; i += 4) {
        for (int channel = 0; channel < 3; channel++)
            to[i + channel] = (float)(from[i + channel] * from[i + 3]);
        to[i + 3] = from[i + 3];
    }
}

static inline void
weigh_source(float *to, const SnugImage *image, SnugRect window, SnugRect inside)
{
    int before = inside.x - window.x;
    for (int y = window.y; y < window.y + window.height; y++, to += 4 * window.width) {
        weigh_pixels(to + 4 * before, snug_image_at(image, inside.x, CLAMP(y, 0, image->height - 1)),
                     inside.width);
        for (int x = before - 1; x >= 0; x--)
            memcpy(to + 4 * x, to + 4 * (x + 1), 4 * sizeof *to);
        for (int x = before + inside.width; x < window.width; x++)
            memcpy(to + 4 * x, to + 4 * (x - 1), 4 * sizeof *to);
    }
}

static inline guint32
round_channel(float value)
{
    int rounded = (int)(value + 0.5F); // NOLINT(bugprone-incorrect-roundings): it is never negative
    return (guint32)MIN(rounded, 255);
}

static inline void
unweigh_pixels(guint32 *restrict to, const float *restrict from, int count)
{
    for (int i = 0; i < count; i++, from += 4) {
        guint32 alpha = round_channel(from[3]);
        float inverse = 1 / (from[3] + (float)(alpha == 0));
        guint32 colour = round_channel(from[0] * inverse) | round_channel(from[1] * inverse) << 8 |
                         round_channel(from[2] * inverse) << 16;
        to[i] = GUINT32_TO_LE((colour | alpha << 24) & -(guint32)(alpha != 0));
    }
}

SNUG_VECTORISED static void
scale_tile(SnugImage *scaled, const SnugImage *image, SnugRatio factor, Span across, Span down)
{
    SnugRect window = {across.source_first, down.source_first, across.source_count, down.source_count};
    SnugRect inside = snug_image_clip(image, window);
    guint32 colour;
    if (find_single_colour(image, inside, &colour)) {
        for (int y = 0; y < down.count && colour != 0; y++)
            for (int x = 0; x < across.count; x++)
                snug_image_row(scaled, down.first + y)[across.first + x] = colour;
        return;
    }
    g_autofree float *source = g_new(float, 4 * (gsize)window.width * (gsize)window.height);
    g_autofree float *result = g_new(float, 4 * (gsize)across.count * (gsize)down.count);
    weigh_source(source, image, window, inside);
    snug_resample(source, (SnugSize){window.width, window.height}, result,
                  (SnugSize){across.count, down.count}, (double)factor.numerator / factor.denominator,
                  (SnugPoint){across.shift, down.shift});
    for (int y = 0; y < down.count; y++)
        unweigh_pixels(snug_image_row(scaled, down.first + y) + across.first, result + 4 * y * across.count,
                       across.count);
}

static void
scale_smooth(SnugImage *scaled, const SnugImage *image, SnugRatio factor)
{
    if (factor.denominator / STEEPEST_STEP > factor.numerator) {
        g_autoptr(SnugImage) smaller =
            snug_image_scale(image, (SnugRatio){1, STEEPEST_STEP}, SNUG_FILTER_SMOOTH);
        scale_smooth(scaled, smaller, (SnugRatio){factor.numerator * STEEPEST_STEP, factor.denominator});
        return;
    }
    int side = snug_scale_length(TILE_SIDE, factor);
    for (int y = 0; y < scaled->height; y += side)
        for (int x = 0; x < scaled->width; x += side)
            scale_tile(scaled, image, factor, make_span(x, MIN(side, scaled->width - x), factor),
                       make_span(y, MIN(side, scaled->height - y), factor));
}

SnugImage *
snug_image_scale(const SnugImage *image, SnugRatio factor, SnugFilter filter)
{
    if (factor.numerator == factor.denominator)
        return snug_image_crop(image, snug_image_bounds(image));
    SnugImage *scaled =
        snug_image_new(snug_scale_length(image->width, factor), snug_scale_length(image->height, factor));
    if (filter == SNUG_FILTER_NEAREST)
        scale_nearest(scaled, image, factor);
    else
        scale_smooth(scaled, image, factor);
    return scaled;
}
