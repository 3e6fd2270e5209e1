/* Making images and moving pixels between them. */
#include "image/image.h"

#ifdef G_OS_UNIX
#include <sys/mman.h>
#endif

/* Turning goes tile by tile, so that the rows read and the rows written both stay in the cache. */
enum { TURN_TILE = 32 };

/* Faulting an atlas page in 4 KiB at a time takes longer than drawing it. */
static void
ask_for_huge_pages(const SnugImage *image)
{
#ifdef MADV_HUGEPAGE
    const gsize huge = 2 << 20;
    gsize size = 4 * snug_image_area(image), skipped = -(guintptr)image->pixels % huge;
    if (size >= skipped + huge)
        madvise(image->pixels + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
#endif
}

static SnugImage *
wrap_pixels(int width, int height, guint8 *pixels)
{
    SnugImage *image = g_atomic_rc_box_new(SnugImage);
    image->width = width;
    image->height = height;
    image->pixels = pixels;
    ask_for_huge_pages(image);
    return image;
}

SnugImage *
snug_image_new(int width, int height)
{
    return wrap_pixels(width, height, g_malloc0_n(MAX((gsize)width * (gsize)height, 1), 4));
}

gboolean
snug_image_check_size(gint64 width, gint64 height, GError **error)
{
    if (width < 1 || height < 1)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the image has no width or no height"));
    if (width > SNUG_MAX_SIDE || height > SNUG_MAX_SIDE)
        return snug_fail(error, SNUG_ERROR_LIMIT,
                         _("the image is %lld×%lld pixels, and the limit is %d a side"), (long long)width,
                         (long long)height, SNUG_MAX_SIDE);
    return TRUE;
}

SnugImage *
snug_image_try_new(gint64 width, gint64 height, GError **error)
{
    if (!snug_image_check_size(width, height, error))
        return NULL;
    guint8 *pixels = g_try_malloc0_n((gsize)(width * height), 4);
    if (!pixels) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("there is not enough memory for an image of %d×%d pixels"),
                  (int)width, (int)height);
        return NULL;
    }
    return wrap_pixels((int)width, (int)height, pixels);
}

SnugImage *
snug_image_ref(SnugImage *image)
{
    return g_atomic_rc_box_acquire(image);
}

static void
free_pixels(gpointer image)
{
    g_free(((SnugImage *)image)->pixels);
}

void
snug_image_unref(SnugImage *image)
{
    g_atomic_rc_box_release_full(image, free_pixels);
}

SnugRect
snug_image_clip(const SnugImage *image, SnugRect box)
{
    return snug_rect_intersect(box, snug_image_bounds(image));
}

SnugImage *
snug_image_crop(const SnugImage *image, SnugRect box)
{
    SnugImage *copy = snug_image_new(box.width, box.height);
    SnugRect inside = snug_image_clip(image, box);
    snug_image_blit(copy, inside.x - box.x, inside.y - box.y, image, inside, SNUG_TURN_NONE);
    return copy;
}

/* Fills `place` from `first` on, stepping through the source by `across` and `down` pixels. */
SNUG_VECTORISED static void
copy_turned(SnugImage *target, SnugRect place, const guint32 *first, gssize across, gssize down)
{
    for (int left = 0; left < place.width; left += TURN_TILE) {
        int count = MIN(TURN_TILE, place.width - left);
        for (int y = 0; y < place.height; y++) {
            guint32 *restrict to = snug_image_row(target, place.y + y) + place.x + left;
            const guint32 *restrict from = first + left * across + y * down;
            for (int x = 0; x < count; x++)
                to[x] = from[x * across];
        }
    }
}

void
snug_image_blit(SnugImage *target, int x, int y, const SnugImage *source, SnugRect box, SnugTurn turn)
{
    if (box.width <= 0 || box.height <= 0)
        return;
    SnugRect turned = {x, y, box.height, box.width};
    switch (turn) {
    case SNUG_TURN_NONE:
        for (int row = 0; row < box.height; row++)
            memcpy(snug_image_at(target, x, y + row), snug_image_at(source, box.x, box.y + row),
                   4 * (gsize)box.width);
        break;
    case SNUG_TURN_CLOCKWISE:
        copy_turned(target, turned, snug_image_row(source, box.y + box.height - 1) + box.x, -source->width,
                    1);
        break;
    case SNUG_TURN_ANTICLOCKWISE:
        copy_turned(target, turned, snug_image_row(source, box.y) + box.x + box.width - 1, source->width, -1);
        break;
    }
}

void
snug_image_extrude(SnugImage *image, SnugRect box, int amount)
{
    if (amount <= 0 || box.width <= 0 || box.height <= 0)
        return;
    SnugRect outer = snug_image_clip(image, snug_rect_grow(box, amount));
    int right = box.x + box.width - 1, bottom = box.y + box.height - 1;

    for (int y = box.y; y <= bottom; y++) {
        guint32 *row = snug_image_row(image, y);
        for (int x = outer.x; x < box.x; x++)
            row[x] = row[box.x];
        for (int x = right + 1; x < outer.x + outer.width; x++)
            row[x] = row[right];
    }
    for (int y = outer.y; y < outer.y + outer.height; y++)
        if (y < box.y || y > bottom)
            memcpy(snug_image_at(image, outer.x, y), snug_image_at(image, outer.x, CLAMP(y, box.y, bottom)),
                   4 * (gsize)outer.width);
}

SnugHash
snug_image_hash(const SnugImage *image)
{
    guint32 size[] = {GUINT32_TO_LE((guint32)image->width), GUINT32_TO_LE((guint32)image->height)};
    return snug_hash_more(snug_hash(size, sizeof size), image->pixels, 4 * snug_image_area(image));
}
