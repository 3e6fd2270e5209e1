/* The walk over an image that every format of independent blocks shares. */
#pragma once

#include "texture/codec.h"

/* `texels` are one block's RGBA, row by row. An encoder may change them. */
typedef void (*SnugBlockEncoder)(guint8 *texels, const SnugEncoding *encoding, guint8 *block);
typedef void (*SnugBlockDecoder)(const guint8 *block, const SnugTextureFormat *format, guint8 *texels);

/* Calls `encode`, from any thread, for each block whose content the cache does not know. */
GBytes *snug_blocks_encode(const SnugEncoding *encoding, SnugBlockEncoder encode);

/* For an encoder that cannot weigh texels by their alpha: draws the faintest towards the one colour of the
 * block's fringe, so that it spends no precision on them. */
void snug_block_calm_faint(guint8 *texels, int count);

SnugImage *snug_blocks_decode(GBytes *data, const SnugTextureFormat *format, SnugSize size,
                              SnugBlockDecoder decode);
