#include "texture/codec.h"

#include "base/parallel.h"

/* Far enough to fill the largest block that holds a visible texel. */
enum { BLEED_REACH = 12 };

typedef struct {
    const SnugImage *source;
    SnugImage *target;
    gboolean premultiplied;
} Halving;

/* The source texels under one texel of the smaller level, and how much of each. */
typedef struct {
    int first, count;
    guint32 weights[3];
} Footprint;

static Footprint
footprint(int position, int source_length)
{
    if (source_length == 1)
        return (Footprint){0, 1, {1}};
    if (source_length % 2 == 0)
        return (Footprint){2 * position, 2, {1, 1}};
    int length = source_length / 2;
    return (Footprint){2 * position, 3, {length - position, length, position + 1}};
}

static void
average(const Halving *halving, Footprint across, Footprint down, guint8 *result)
{
    guint64 sum[4] = {}, area = 0;
    for (int y = 0; y < down.count; y++) {
        for (int x = 0; x < across.count; x++) {
            const guint8 *texel = snug_image_at(halving->source, across.first + x, down.first + y);
            guint64 share = (guint64)across.weights[x] * down.weights[y];
            guint64 cover = halving->premultiplied ? share : share * texel[3];
            for (int c = 0; c < 3; c++)
                sum[c] += cover * texel[c];
            sum[3] += share * texel[3];
            area += share;
        }
    }
    guint64 cover = halving->premultiplied ? area : sum[3];
    if (!cover)
        return;
    for (int c = 0; c < 3; c++)
        result[c] = (guint8)((sum[c] + cover / 2) / cover);
    result[3] = (guint8)((sum[3] + area / 2) / area);
}

static void
halve_row(guint y, gpointer data)
{
    const Halving *halving = data;
    Footprint down = footprint((int)y, halving->source->height);
    for (int x = 0; x < halving->target->width; x++)
        average(halving, footprint(x, halving->source->width), down,
                snug_image_at(halving->target, x, (int)y));
}

SnugImage *
snug_mipmap_halve(const SnugImage *image, gboolean premultiplied)
{
    SnugSize size = snug_mipmap_size((SnugSize){image->width, image->height}, 1);
    Halving halving = {image, snug_image_new(size.width, size.height), premultiplied};
    snug_parallel_for((guint)size.height, halve_row, &halving);
    if (!premultiplied)
        snug_image_bleed(halving.target, snug_image_bounds(halving.target), BLEED_REACH);
    return halving.target;
}
