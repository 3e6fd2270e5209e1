/* Uncompressed texels, laid out by the format's masks. */
#include "texture/bytes.h"
#include "texture/dither.h"

#include "base/parallel.h"

/* One channel's place in a texel. Of a channel wider than eight bits, the top eight are used. */
typedef struct {
    int shift, top;
    guint8 narrowed[256], widened[256];
} Channel;

typedef struct {
    Channel channels[4];
    int bytes;
    gboolean premultiplied;
} Layout;

typedef struct {
    Layout layout;
    const guint8 *codes;
    SnugImage *image;
} Decoder;

static void
init_channel(Channel *channel, guint32 mask)
{
    int end = mask ? (int)g_bit_storage(mask) : 0;
    channel->shift = MAX(MAX(g_bit_nth_lsf(mask, -1), end - 8), 0);
    channel->top = (1 << (end - channel->shift)) - 1;
    for (int value = 0; value < 256; value++) {
        channel->narrowed[value] = (guint8)((value * channel->top + 127) / 255);
        channel->widened[value] =
            channel->top ? (guint8)((value * 255 + channel->top / 2) / channel->top) : 255;
    }
}

static void
init_layout(Layout *layout, const SnugTextureFormat *format)
{
    layout->bytes = format->block_bytes;
    for (int c = 0; c < 4; c++)
        init_channel(&layout->channels[c], format->numbers.masks[c]);
}

static guint32
narrow(const Channel *channel, int value, guint8 *seen)
{
    *seen = channel->widened[channel->narrowed[value]];
    return (guint32)channel->narrowed[value] << channel->shift;
}

static guint32
snap(const guint8 wanted[4], const guint8 texel[4], gconstpointer data, guint8 colour[4])
{
    const Layout *layout = data;
    int alpha = texel[3];
    guint32 code = narrow(&layout->channels[3], wanted[3], &colour[3]);
    for (int c = 0; c < 3; c++) {
        int value = wanted[c];
        /* Premultiplied colour follows its alpha, or the texel would glow or darken. */
        if (layout->premultiplied && alpha && layout->channels[3].top)
            value = MIN((value * colour[3] + alpha / 2) / alpha, colour[3]);
        code |= narrow(&layout->channels[c], value, &colour[c]);
    }
    return code;
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    const SnugImage *image = encoding->image;
    if (encoding->format->block_bytes == 4)
        return g_bytes_new(image->pixels, 4 * snug_image_area(image));

    Layout layout = {.premultiplied = encoding->options.premultiplied};
    init_layout(&layout, encoding->format);
    SnugQuantiser quantiser = {snap, &layout, .code_bytes = layout.bytes};
    for (int c = 0; c < 4; c++) {
        int top = layout.channels[c].top;
        quantiser.steps[c] = top > 1 && top < 255 ? 255 / top : 0;
    }
    return snug_dither(encoding, &quantiser);
}

static void
decode_row(guint y, gpointer data)
{
    const Decoder *decoder = data;
    const Layout *layout = &decoder->layout;
    const guint8 *codes = decoder->codes + (gsize)y * (gsize)decoder->image->width * (gsize)layout->bytes;
    guint8 *texel = snug_image_at(decoder->image, 0, (int)y);
    for (int x = 0; x < decoder->image->width; x++, codes += layout->bytes) {
        guint64 code = snug_load_le(codes, layout->bytes);
        for (const Channel *channel = layout->channels; channel < layout->channels + 4; channel++)
            *texel++ = channel->widened[code >> channel->shift & (guint)channel->top];
    }
}

static SnugImage *
decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    Decoder decoder = {.codes = g_bytes_get_data(data, NULL),
                       .image = snug_image_new(size.width, size.height)};
    init_layout(&decoder.layout, format);
    snug_parallel_for((guint)size.height, decode_row, &decoder);
    return decoder.image;
}

const SnugCodec snug_codec_raw = {encode, decode};
