/* What a row of the formats table does to pixels. */
#pragma once

#include "texture/texture.h"

/* One level of one plane, on its way to a format. */
typedef struct {
    const SnugImage *image;
    const SnugTextureFormat *format;
    gboolean alpha_plane; /* the image's alpha is to be stored as grey */
    SnugEncodeOptions options;
    GCancellable *cancellable;
    gboolean is_cell; /* the image is a part of a page, and its blocks are wanted row by row */
} SnugEncoding;

struct SnugCodec {
    /* Once cancelled it may return anything, but sets no error. */
    GBytes *(*encode)(const SnugEncoding *encoding, GError **error);
    /* Unless the format is a kind of file, `data` has snug_texture_level_bytes() bytes. */
    SnugImage *(*decode)(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error);
    /* Where a level of so many blocks keeps one of them, in bytes. NULL if they lie row by row. */
    gsize (*offset)(SnugSize grid, int x, int y);
};

extern const SnugCodec snug_codec_png, snug_codec_png8, snug_codec_webp, snug_codec_jpeg, snug_codec_raw,
    snug_codec_etc, snug_codec_pvrtc, snug_codec_astc, snug_codec_bc;

/* The decoder of every format that is a kind of file. */
SnugImage *snug_decode_image_file(GBytes *data, const SnugTextureFormat *format, SnugSize size,
                                  GError **error);

/* The next smaller mipmap level. */
SnugImage *snug_mipmap_halve(const SnugImage *image, gboolean premultiplied);
