/* What a row of the formats table does to pixels. */
#pragma once

#include "texture/texture.h"

/* One level of one plane, on its way to a format. */
typedef struct {
    const SnugImage *image;
    const SnugTextureFormat *format;
    SnugEncodeOptions options;
    GCancellable *cancellable;
} SnugEncoding;

struct SnugCodec {
    /* Once cancelled it may return anything, with or without an error. */
    GBytes *(*encode)(const SnugEncoding *encoding, GError **error);
    /* Unless the format is a kind of file, `data` has snug_texture_level_bytes() bytes. */
    SnugImage *(*decode)(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error);
};

extern const SnugCodec snug_codec_png;
