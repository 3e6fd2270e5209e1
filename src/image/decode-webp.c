#include "image/decoders.h"

#include "base/bytes.h"

#include <webp/decode.h>
#include <webp/demux.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(WebPAnimDecoder, WebPAnimDecoderDelete)

static gboolean
is_cut_short(const SnugReader *reader)
{
    return snug_load_le(reader->data + 4, 4) > reader->size - 8;
}

static SnugImage *
read_animation(SnugReader *reader, SnugImage *first, GError **error)
{
    g_autoptr(WebPAnimDecoder) decoder = WebPAnimDecoderNew(&(WebPData){reader->data, reader->size}, NULL);
    SnugImage canvas = {first->width, first->height, NULL};
    int start_ms = 0, end_ms = 0;
    if (!decoder || !WebPAnimDecoderGetNext(decoder, &canvas.pixels, &end_ms))
        return snug_reader_fail(reader, error);
    snug_image_blit(first, 0, 0, &canvas, snug_image_bounds(first), SNUG_TURN_NONE);

    while (reader->frames) {
        if (!snug_reader_add_frame(reader, &canvas, end_ms - start_ms, error))
            return NULL;
        if (!WebPAnimDecoderHasMoreFrames(decoder))
            break;
        start_ms = end_ms;
        if (!WebPAnimDecoderGetNext(decoder, &canvas.pixels, &end_ms))
            return snug_reader_fail(reader, error);
    }
    return snug_image_ref(first);
}

SnugImage *
snug_decode_webp(SnugReader *reader, GError **error)
{
    WebPBitstreamFeatures features;
    reader->ran_out = is_cut_short(reader);
    if (reader->ran_out || WebPGetFeatures(reader->data, reader->size, &features) != VP8_STATUS_OK)
        return snug_reader_fail(reader, error);
    g_autoptr(SnugImage) image = snug_reader_new_image(reader, features.width, features.height, error);
    if (!image)
        return NULL;
    if (features.has_animation)
        return read_animation(reader, image, error);
    if (!WebPDecodeRGBAInto(reader->data, reader->size, image->pixels, 4 * snug_image_area(image),
                            4 * image->width))
        return snug_reader_fail(reader, error);
    return g_steal_pointer(&image);
}
