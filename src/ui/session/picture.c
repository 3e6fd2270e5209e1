#include "ui/session/picture.h"

#include <math.h>

/* Each level is half the size of the one before, because cairo reduces well only by less than half. */
enum { MAX_LEVELS = 6 };

struct SnugPicture {
    int first_level;
    cairo_surface_t *levels[MAX_LEVELS]; /* NULL below the first */
};

static guint32 *
surface_row(cairo_surface_t *surface, int y)
{
    gsize stride = (gsize)cairo_image_surface_get_stride(surface);
    return (gpointer)(cairo_image_surface_get_data(surface) + stride * (gsize)y);
}

static inline guint32
weigh(guint32 value, guint32 alpha)
{
    guint32 product = value * alpha + 128;
    return (product + (product >> 8)) >> 8;
}

SNUG_VECTORISED static void
convert_row(guint32 *restrict target, const guint32 *restrict source, int width)
{
    for (int x = 0; x < width; x++) {
        guint32 pixel = GUINT32_FROM_LE(source[x]);
        guint32 alpha = pixel >> 24;
        target[x] = alpha << 24 | weigh(pixel & 255, alpha) << 16 | weigh(pixel >> 8 & 255, alpha) << 8 |
                    weigh(pixel >> 16 & 255, alpha);
    }
}

static inline guint32
average(guint32 a, guint32 b)
{
    return (a & b) + (((a ^ b) & 0xfefefefeU) >> 1);
}

SNUG_VECTORISED static void
halve_row(guint32 *restrict target, const guint32 *upper, const guint32 *lower, gsize width)
{
    for (gsize x = 0; x < width / 2; x++)
        target[x] = average(average(upper[2 * x], upper[2 * x + 1]), average(lower[2 * x], lower[2 * x + 1]));
    if (width % 2)
        target[width / 2] = average(upper[width - 1], lower[width - 1]);
}

static int
length_at(int length, int level)
{
    return (length + (1 << level) - 1) >> level;
}

/* `scratch` has room for two rows of each finer level. */
static void
reduce_row(guint32 *target, const SnugImage *image, int level, int y, guint32 *scratch)
{
    if (level == 0) {
        convert_row(target, snug_image_row(image, y), image->width);
        return;
    }
    gsize width = (gsize)length_at(image->width, level - 1);
    int lower = MIN(2 * y + 1, length_at(image->height, level - 1) - 1);
    reduce_row(scratch, image, level - 1, 2 * y, scratch + 2 * width);
    reduce_row(scratch + width, image, level - 1, lower, scratch + 2 * width);
    halve_row(target, scratch, scratch + width, width);
}

static cairo_surface_t *
convert(const SnugImage *image, int level)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, length_at(image->width, level),
                                                          length_at(image->height, level));
    g_autofree guint32 *scratch = g_new(guint32, 4 * ((gsize)image->width + MAX_LEVELS));
    for (int y = 0; y < cairo_image_surface_get_height(surface); y++)
        reduce_row(surface_row(surface, y), image, level, y, scratch);
    cairo_surface_mark_dirty(surface);
    return surface;
}

static cairo_surface_t *
halve(cairo_surface_t *whole)
{
    int width = cairo_image_surface_get_width(whole);
    int height = cairo_image_surface_get_height(whole);
    cairo_surface_t *half =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (width + 1) / 2, (height + 1) / 2);
    for (int y = 0; y < cairo_image_surface_get_height(half); y++)
        halve_row(surface_row(half, y), surface_row(whole, 2 * y),
                  surface_row(whole, MIN(2 * y + 1, height - 1)), (gsize)width);
    cairo_surface_mark_dirty(half);
    return half;
}

static int
level_for(double zoom)
{
    return CLAMP((int)floor(-log2(zoom)), 0, MAX_LEVELS - 1);
}

SnugPicture *
snug_picture_new_for_zoom(const SnugImage *image, double zoom)
{
    SnugPicture *picture = g_atomic_rc_box_new0(SnugPicture);
    picture->first_level = level_for(zoom);
    picture->levels[picture->first_level] = convert(image, picture->first_level);
    for (int level = picture->first_level + 1; level < MAX_LEVELS; level++)
        picture->levels[level] = halve(picture->levels[level - 1]);
    return picture;
}

SnugPicture *
snug_picture_new(const SnugImage *image)
{
    return snug_picture_new_for_zoom(image, 1);
}

gboolean
snug_picture_is_sharp_at(const SnugPicture *picture, double zoom)
{
    return picture->first_level <= level_for(zoom);
}

SnugPicture *
snug_picture_ref(SnugPicture *picture)
{
    return g_atomic_rc_box_acquire(picture);
}

static void
clear_picture(gpointer data)
{
    SnugPicture *picture = data;
    for (int level = 0; level < MAX_LEVELS; level++)
        cairo_surface_destroy(picture->levels[level]);
}

void
snug_picture_unref(SnugPicture *picture)
{
    g_atomic_rc_box_release_full(picture, clear_picture);
}

void
snug_picture_paint(const SnugPicture *picture, cairo_t *cr, SnugPoint corner, double zoom)
{
    int level = MAX(level_for(zoom), picture->first_level);
    double factor = zoom * (1 << level);

    cairo_save(cr);
    cairo_translate(cr, round(corner.x), round(corner.y));
    cairo_scale(cr, factor, factor);
    cairo_set_source_surface(cr, picture->levels[level], 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), zoom < 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
}
