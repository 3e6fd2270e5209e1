#include "image/decoders.h"

#include <tiffio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TIFFOpenOptions, TIFFOpenOptionsFree)

static tmsize_t
on_read(thandle_t reader, void *to, tmsize_t count)
{
    return (tmsize_t)snug_reader_read(reader, to, (gsize)count);
}

static tmsize_t
on_write(thandle_t reader, void *from, tmsize_t count)
{
    return -1;
}

static toff_t
on_seek(thandle_t handle, toff_t offset, int whence)
{
    SnugReader *reader = handle;
    if (whence != SEEK_SET)
        offset += whence == SEEK_END ? reader->size : reader->position;
    reader->position = (gsize)offset;
    return offset;
}

static int
on_close(thandle_t reader)
{
    return 0;
}

static toff_t
on_size(thandle_t reader)
{
    return ((SnugReader *)reader)->size;
}

/* Keeps libtiff from printing. */
static int
on_message(TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
    return TRUE;
}

static TIFF *
open_tiff(SnugReader *reader)
{
    g_autoptr(TIFFOpenOptions) options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    return TIFFClientOpenExt("", "r", reader, on_read, on_write, on_seek, on_close, on_size, NULL, NULL,
                             options);
}

/* libtiff would premultiply straight alpha, which loses colour, so it is told that this has been done.
 * Returns whether that is true. */
static gboolean
pass_alpha_through(TIFF *tiff)
{
    guint16 count = 0;
    const guint16 *kinds = NULL;
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0)
        return FALSE;
    if (kinds[0] != EXTRASAMPLE_UNASSALPHA)
        return kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    g_autofree guint16 *claimed = g_new0(guint16, count);
    claimed[0] = EXTRASAMPLE_ASSOCALPHA;
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed);
    return FALSE;
}

/* In the order in which they are stored: libtiff can mirror an image, but not turn it. */
static gboolean
read_pixels(TIFF *tiff, SnugImage *image, int orientation)
{
    gboolean premultiplied = pass_alpha_through(tiff);
    guint32 *pixels = snug_image_row(image, 0);
    if (!TIFFReadRGBAImageOriented(tiff, image->width, image->height, pixels, orientation, TRUE))
        return FALSE;
    for (gsize i = 0; i < snug_image_area(image); i++)
        pixels[i] = GUINT32_TO_LE(pixels[i]);
    if (premultiplied)
        snug_image_unpremultiply(image);
    return TRUE;
}

SnugImage *
snug_decode_tiff(SnugReader *reader, GError **error)
{
    g_autoptr(TIFF) tiff = open_tiff(reader);
    if (!tiff || reader->ran_out)
        return snug_reader_fail(reader, error);
    char reason[1024];
    if (!TIFFRGBAImageOK(tiff, reason))
        return snug_reader_fail_unsupported(reader, error);

    guint32 width = 0, height = 0;
    guint16 orientation = SNUG_ORIENTATION_UPRIGHT;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_ORIENTATION, &orientation);
    g_autoptr(SnugImage) image = snug_reader_new_stored_image(reader, width, height, orientation, error);
    if (!image)
        return NULL;
    if (!read_pixels(tiff, image, orientation) || reader->ran_out)
        return snug_reader_fail(reader, error);
    return snug_image_make_upright(g_steal_pointer(&image), orientation, error);
}
