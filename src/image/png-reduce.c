/* Stores an image with no alpha, no colour or few colours in fewer channels. */
#include "image/png-rows.h"

enum { MAX_COLOURS = 256, SLOT_BITS = 10, SLOT_COUNT = 1 << SLOT_BITS };

/* A hash table from pixels to their places in the palette. */
typedef struct {
    guint32 pixels[SLOT_COUNT];
    gboolean used[SLOT_COUNT];
    guint8 indices[SLOT_COUNT];
} Colours;

static inline guint
find_slot(const Colours *colours, guint32 pixel)
{
    guint slot = pixel * 0x9e3779b1U >> (32 - SLOT_BITS);
    while (colours->used[slot] && colours->pixels[slot] != pixel)
        slot = (slot + 1) % SLOT_COUNT;
    return slot;
}

static gboolean
collect_palette(const SnugImage *image, Colours *colours, SnugPngReduction *reduction)
{
    const guint32 *pixels = snug_image_row(image, 0);
    int count = 0;
    for (gsize i = 0, area = snug_image_area(image); i < area; i++) {
        guint slot = find_slot(colours, pixels[i]);
        if (colours->used[slot])
            continue;
        if (count == MAX_COLOURS)
            return FALSE;
        colours->used[slot] = TRUE;
        colours->pixels[slot] = reduction->palette[count++] = pixels[i];
    }
    reduction->colour_count = count;
    return TRUE;
}

/* By alpha and then by brightness, so that filters find small steps between neighbours. */
static int
compare_colours(gconstpointer first, gconstpointer second)
{
    const guint8 *a = first, *b = second;
    int order = a[3] != b[3] ? a[3] - b[3] : (a[0] + 2 * a[1] + a[2]) - (b[0] + 2 * b[1] + b[2]);
    return order != 0 ? order : memcmp(a, b, 3);
}

static gboolean
reduce_to_palette(const SnugImage *image, SnugPngReduction *reduction)
{
    Colours colours = {};
    if (!collect_palette(image, &colours, reduction))
        return FALSE;
    qsort(reduction->palette, (gsize)reduction->colour_count, sizeof(guint32), compare_colours);
    for (int i = 0; i < reduction->colour_count; i++)
        colours.indices[find_slot(&colours, reduction->palette[i])] = (guint8)i;

    const guint32 *pixels = snug_image_row(image, 0);
    gsize area = snug_image_area(image);
    guint8 *indices = g_malloc(area);
    for (gsize i = 0; i < area; i++)
        indices[i] = colours.indices[find_slot(&colours, pixels[i])];
    reduction->colour = SNUG_PNG_INDEXED;
    reduction->bytes = indices;
    return TRUE;
}

SNUG_VECTORISED static gboolean
is_grey(const SnugImage *image)
{
    guint32 differences = 0;
    for (int y = 0; y < image->height && differences == 0; y++) {
        const guint32 *row = snug_image_row(image, y);
        for (int x = 0; x < image->width; x++)
            differences |= (GUINT32_FROM_LE(row[x]) ^ GUINT32_FROM_LE(row[x]) >> 8) & 0xffff;
    }
    return differences == 0;
}

G_ALWAYS_INLINE static inline guint8 *
copy_channels(const SnugImage *image, gsize count)
{
    gsize area = snug_image_area(image);
    const guint8 *restrict from = image->pixels;
    guint8 *restrict to = g_malloc_n(area, count);
    for (gsize i = 0; i < area; i++)
        for (gsize channel = 0; channel < count; channel++)
            to[i * count + channel] = from[4 * i + channel];
    return to;
}

/* Never grey with alpha: Cocos2d-x does not premultiply that, so its edges would darken. */
SNUG_VECTORISED gboolean
snug_png_reduce(const SnugImage *image, SnugPngReduction *reduction)
{
    gboolean opaque = snug_image_is_opaque(image);
    if (opaque && is_grey(image))
        *reduction = (SnugPngReduction){SNUG_PNG_GREY, copy_channels(image, 1)};
    else if (reduce_to_palette(image, reduction))
        return TRUE;
    else if (opaque)
        *reduction = (SnugPngReduction){SNUG_PNG_RGB, copy_channels(image, 3)};
    return opaque;
}
