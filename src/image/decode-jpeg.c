#include "image/decoders.h"

#include "base/bytes.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>
/* This comes second: it numbers the messages by the version that jpeglib.h defines. */
#include <jerror.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, EXIF_ORIENTATION_TAG = 0x112, EXIF_ENTRY_SIZE = 12 };

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    SnugImage *image;
    int orientation;
} Decoder;

static void
on_error(j_common_ptr jpeg)
{
    longjmp(((Decoder *)jpeg)->escape, 1);
}

/* After these warnings libjpeg would make up the pixels that it cannot read. */
static void
on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_MUST_RESYNC)
        on_error(jpeg);
}

/* A number in EXIF's byte order, or 0 if it lies outside the data. */
static guint32
exif_number(const guint8 *exif, gsize size, guint64 offset, guint length)
{
    if (offset + length > size)
        return 0;
    return (exif[0] == 'M' ? snug_load_be : snug_load_le)(exif + offset, (int)length);
}

static int
find_orientation(jpeg_saved_marker_ptr marker)
{
    static const char prefix[] = "Exif\0";
    while (marker &&
           (marker->data_length < sizeof prefix || memcmp(marker->data, prefix, sizeof prefix) != 0))
        marker = marker->next;
    if (!marker)
        return SNUG_ORIENTATION_UPRIGHT;

    const guint8 *exif = marker->data + sizeof prefix;
    gsize size = marker->data_length - sizeof prefix;
    guint64 directory = exif_number(exif, size, 4, 4);
    for (guint64 i = 0, count = exif_number(exif, size, directory, 2); i < count; i++) {
        guint64 entry = directory + 2 + i * EXIF_ENTRY_SIZE;
        if (exif_number(exif, size, entry, 2) == EXIF_ORIENTATION_TAG)
            return (int)exif_number(exif, size, entry + 8, 2);
    }
    return SNUG_ORIENTATION_UPRIGHT;
}

/* JPEG stores inks inverted, so a colour is its channel multiplied by the fourth. */
static void
convert_inks(SnugImage *image)
{
    snug_image_premultiply(image);
    guint32 *pixels = snug_image_row(image, 0);
    for (gsize i = 0; i < snug_image_area(image); i++)
        pixels[i] |= SNUG_ALPHA_BITS;
}

/* Returns FALSE if libjpeg gives up. */
static gboolean
read_image(Decoder *decoder, SnugReader *reader, GError **error)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    if (setjmp(decoder->escape))
        return FALSE;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, reader->data, reader->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, G_MAXUINT16);
    jpeg_read_header(jpeg, TRUE);
    decoder->orientation = find_orientation(jpeg->marker_list);
    decoder->image = snug_reader_new_stored_image(reader, jpeg->image_width, jpeg->image_height,
                                                  decoder->orientation, error);
    if (!decoder->image)
        return TRUE;

    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height) {
        JSAMPROW row = snug_image_at(decoder->image, 0, (int)jpeg->output_scanline);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    if (jpeg->out_color_space == JCS_CMYK)
        convert_inks(decoder->image);
    return TRUE;
}

SnugImage *
snug_decode_jpeg(SnugReader *reader, GError **error)
{
    Decoder decoder = {};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    gboolean whole = read_image(&decoder, reader, error);
    jpeg_destroy_decompress(&decoder.jpeg);

    g_autoptr(SnugImage) image = decoder.image;
    if (whole)
        return image ? snug_image_make_upright(g_steal_pointer(&image), decoder.orientation, error) : NULL;
    if (decoder.errors.msg_code == JERR_BAD_PRECISION || decoder.errors.msg_code == JERR_SOF_UNSUPPORTED)
        return snug_reader_fail_unsupported(reader, error);
    reader->ran_out = decoder.errors.msg_code == JWRN_JPEG_EOF;
    return snug_reader_fail(reader, error);
}
