/* The walk over an image that every format of independent blocks shares. */
#pragma once

#include "texture/codec.h"

/* `texels` are one block's RGBA, row by row. */
typedef void (*SnugBlockEncoder)(const guint8 *texels, const SnugEncoding *encoding, guint8 *block);
typedef void (*SnugBlockDecoder)(const guint8 *block, const SnugTextureFormat *format, guint8 *texels);

/* Calls `encode`, from any thread, for each block whose content the cache does not know. */
GBytes *snug_blocks_encode(const SnugEncoding *encoding, SnugBlockEncoder encode);

SnugImage *snug_blocks_decode(GBytes *data, const SnugTextureFormat *format, SnugSize size,
                              SnugBlockDecoder decode);
