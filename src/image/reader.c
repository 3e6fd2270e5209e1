/* Input, limits, errors and orientation, as every decoder needs them. */
#include "image/decoders.h"

enum { ORIENTATION_LAST = 8 };

gsize
snug_reader_read(SnugReader *reader, void *to, gsize count)
{
    gsize left = reader->size - MIN(reader->position, reader->size);
    if (count > left) {
        reader->ran_out = TRUE;
        count = left;
    }
    if (count > 0)
        memcpy(to, reader->data + reader->position, count);
    reader->position += count;
    return count;
}

SnugImage *
snug_reader_new_image(SnugReader *reader, gint64 width, gint64 height, GError **error)
{
    return snug_reader_new_stored_image(reader, width, height, SNUG_ORIENTATION_UPRIGHT, error);
}

static gboolean
swaps_sides(int orientation)
{
    return orientation > 4 && orientation <= ORIENTATION_LAST;
}

SnugImage *
snug_reader_new_stored_image(SnugReader *reader, gint64 width, gint64 height, int orientation, GError **error)
{
    if (!reader->size_wanted)
        return snug_image_try_new(width, height, error);
    if (snug_image_check_size(width, height, error))
        *reader->size_wanted = swaps_sides(orientation) ? (SnugSize){(int)height, (int)width}
                                                        : (SnugSize){(int)width, (int)height};
    return NULL;
}

gboolean
snug_reader_add_frame(SnugReader *reader, const SnugImage *canvas, int delay_ms, GError **error)
{
    /* A few bytes can stand for a frame, so together they may be no larger than the largest image. */
    gsize most = MIN((gsize)SNUG_MAX_SIDE * SNUG_MAX_SIDE / snug_image_area(canvas), SNUG_MAX_SPRITES);
    if (reader->frames->len >= most)
        return snug_fail(error, SNUG_ERROR_LIMIT,
                         _("the animation has too many frames: at its size the limit is %d"), (int)most);
    SnugTimedImage frame = {snug_image_try_new(canvas->width, canvas->height, error), delay_ms};
    if (!frame.image)
        return FALSE;
    snug_image_blit(frame.image, 0, 0, canvas, snug_image_bounds(canvas), SNUG_TURN_NONE);
    g_array_append_val(reader->frames, frame);
    return TRUE;
}

gpointer
snug_reader_fail(const SnugReader *reader, GError **error)
{
    if (reader->ran_out)
        /* Translators: %s is a file format, such as PNG. */
        snug_fail(error, SNUG_ERROR_INVALID, _("the %s file is cut short"), reader->format_name);
    else
        /* Translators: %s is a file format, such as PNG. */
        snug_fail(error, SNUG_ERROR_INVALID, _("the %s file is damaged"), reader->format_name);
    return NULL;
}

gpointer
snug_reader_fail_unsupported(const SnugReader *reader, GError **error)
{
    /* Translators: %s is a file format, such as TIFF. */
    snug_fail(error, SNUG_ERROR_INVALID, _("this kind of %s file cannot be read; save it as a PNG instead"),
              reader->format_name);
    return NULL;
}

SnugImage *
snug_image_make_upright(SnugImage *stored, int orientation, GError **error)
{
    if (orientation <= SNUG_ORIENTATION_UPRIGHT || orientation > ORIENTATION_LAST)
        return stored;
    g_autoptr(SnugImage) owned = stored;
    gboolean swap = swaps_sides(orientation);
    gboolean from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    gboolean from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;

    SnugImage *upright =
        snug_image_try_new(swap ? owned->height : owned->width, swap ? owned->width : owned->height, error);
    for (int y = 0; upright && y < owned->height; y++) {
        const guint32 *row = snug_image_row(owned, from_bottom ? owned->height - 1 - y : y);
        for (int x = 0; x < owned->width; x++)
            snug_image_row(upright, swap ? x : y)[swap ? y : x] = row[from_right ? owned->width - 1 - x : x];
    }
    return upright;
}
