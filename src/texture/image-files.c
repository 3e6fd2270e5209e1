/* The formats that are kinds of file, which a game unpacks at load. */
#include "texture/codec.h"

#include "image/decode.h"
#include "image/png-write.h"

#include <stdio.h>

#include <jpeglib.h>
#include <webp/encode.h>

SnugImage *
snug_decode_image_file(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    return snug_image_decode(data, error);
}

static GBytes *
encode_png(const SnugEncoding *encoding, GError **error)
{
    SnugPngOptions options = {encoding->options.effort, encoding->options.reduce_png};
    return snug_png_write(encoding->image, &options, encoding->cancellable);
}

static int
append_webp(const uint8_t *data, size_t size, const WebPPicture *picture)
{
    g_byte_array_append(picture->custom_ptr, data, (guint)size);
    return TRUE;
}

static int
continue_webp(int percent, const WebPPicture *picture)
{
    return !g_cancellable_is_cancelled(picture->user_data);
}

static gboolean
configure_webp(WebPConfig *config, const SnugEncodeOptions *options)
{
    static const int lossless_levels[] = {
        [SNUG_EFFORT_FAST] = 0, [SNUG_EFFORT_NORMAL] = 2, [SNUG_EFFORT_BEST] = 7};
    static const int lossy_methods[] = {
        [SNUG_EFFORT_FAST] = 1, [SNUG_EFFORT_NORMAL] = 3, [SNUG_EFFORT_BEST] = 5};
    if (!WebPConfigInit(config))
        return FALSE;
    config->exact = TRUE; /* keeps the colour that was bled under invisible pixels */
    if (options->quality >= 100)
        return WebPConfigLosslessPreset(config, lossless_levels[options->effort]);
    config->quality = (float)options->quality;
    config->method = lossy_methods[options->effort];
    config->use_sharp_yuv = options->effort != SNUG_EFFORT_FAST;
    return TRUE;
}

static gboolean
fits(const SnugEncoding *encoding, int max_side, GError **error)
{
    return MAX(encoding->image->width, encoding->image->height) <= max_side ||
           snug_fail(error, SNUG_ERROR_LIMIT, _("%s cannot hold a page of more than %d pixels a side"),
                     encoding->format->label, max_side);
}

static GBytes *
encode_webp(const SnugEncoding *encoding, GError **error)
{
    const SnugImage *image = encoding->image;
    if (!fits(encoding, WEBP_MAX_DIMENSION, error))
        return NULL;

    g_autoptr(GByteArray) file = g_byte_array_new();
    WebPConfig config;
    WebPPicture picture = {.use_argb = TRUE,
                           .width = image->width,
                           .height = image->height,
                           .writer = append_webp,
                           .custom_ptr = file,
                           .progress_hook = continue_webp,
                           .user_data = encoding->cancellable};
    gboolean done = configure_webp(&config, &encoding->options) &&
                    WebPPictureImportRGBA(&picture, image->pixels, 4 * image->width) &&
                    WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    if (!done && !g_cancellable_is_cancelled(encoding->cancellable))
        snug_fail(error, SNUG_ERROR_LIMIT, _("The page is too large or too detailed to be saved as WebP"));
    return done ? g_byte_array_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

static void
configure_jpeg(j_compress_ptr jpeg, const SnugEncoding *encoding)
{
    jpeg->image_width = (JDIMENSION)encoding->image->width;
    jpeg->image_height = (JDIMENSION)encoding->image->height;
    jpeg->input_components = 4;
    jpeg->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    jpeg_set_quality(jpeg, encoding->options.quality, TRUE);
    jpeg->optimize_coding = encoding->options.effort != SNUG_EFFORT_FAST;
    /* Colour at half the resolution would run from one sprite into the next. */
    jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
}

static GBytes *
encode_jpeg(const SnugEncoding *encoding, GError **error)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *file = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file, &size);
    configure_jpeg(&jpeg, encoding);

    jpeg_start_compress(&jpeg, TRUE);
    while (jpeg.next_scanline < jpeg.image_height && !g_cancellable_is_cancelled(encoding->cancellable)) {
        JSAMPROW row = snug_image_at(encoding->image, 0, (int)jpeg.next_scanline);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    if (jpeg.next_scanline == jpeg.image_height)
        jpeg_finish_compress(&jpeg);
    else
        jpeg.dest->term_destination(&jpeg); /* hands over the buffer, so that it is freed */
    jpeg_destroy_compress(&jpeg);
    return g_bytes_new_with_free_func(file, size, free, file);
}

const SnugCodec snug_codec_png = {encode_png, snug_decode_image_file};
const SnugCodec snug_codec_webp = {encode_webp, snug_decode_image_file};
const SnugCodec snug_codec_jpeg = {encode_jpeg, snug_decode_image_file};
