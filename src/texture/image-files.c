/* The formats that are kinds of file, which a game unpacks at load. */
#include "texture/codec.h"

#include "image/decode.h"
#include "image/png-write.h"

static SnugImage *
decode_file(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    return snug_image_decode(data, error);
}

static GBytes *
encode_png(const SnugEncoding *encoding, GError **error)
{
    SnugPngOptions options = {encoding->options.effort, encoding->options.reduce_png};
    return snug_png_write(encoding->image, &options, encoding->cancellable);
}

const SnugCodec snug_codec_png = {encode_png, decode_file};
