/* BC1 and BC3. stb_dxt fits the colours. */
#include "texture/blocks.h"
#include "texture/bytes.h"

#include <stb_dxt.h>

static void
encode_block(const guint8 *texels, const SnugEncoding *encoding, guint8 *block)
{
    guint8 copy[64];
    memcpy(copy, texels, sizeof copy);
    gboolean alpha = encoding->format->alpha == SNUG_ALPHA_FULL;
    for (int i = 0; !alpha && i < 16; i++)
        copy[4 * i + 3] = 255;
    stb_compress_dxt_block(block, copy, alpha, STB_DXT_HIGHQUAL);
}

static void
decode_colours(const guint8 *block, gboolean always_four, guint8 *texels)
{
    guint64 bits = snug_load_le(block, 8);
    gboolean four = always_four || snug_bits(bits, 0, 16) > snug_bits(bits, 16, 16);
    guint8 palette[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = four ? 255 : 0}};
    for (int c = 0; c < 3; c++) {
        int low = c == 0 ? 11 : 5 * (2 - c), count = c == 1 ? 6 : 5;
        int first = snug_widen(snug_bits(bits, low, count), count);
        int second = snug_widen(snug_bits(bits, 16 + low, count), count);
        palette[0][c] = (guint8)first;
        palette[1][c] = (guint8)second;
        palette[2][c] = (guint8)(four ? (2 * first + second) / 3 : (first + second) / 2);
        palette[3][c] = (guint8)(four ? (first + 2 * second) / 3 : 0);
    }
    for (int i = 0; i < 16; i++)
        memcpy(texels + 4 * i, palette[snug_bits(bits, 32 + 2 * i, 2)], 4);
}

static void
alpha_palette(int first, int second, guint8 palette[8])
{
    int steps = first > second ? 7 : 5;
    palette[0] = (guint8)first;
    palette[1] = (guint8)second;
    palette[6] = 0;
    palette[7] = 255;
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (guint8)(((steps - i) * first + i * second) / steps);
}

static void
decode_block(const guint8 *block, const SnugTextureFormat *format, guint8 *texels)
{
    gboolean alpha = format->alpha == SNUG_ALPHA_FULL;
    decode_colours(alpha ? block + 8 : block, alpha, texels);
    if (!alpha)
        return;
    guint8 palette[8];
    alpha_palette(block[0], block[1], palette);
    guint64 indices = snug_load_le(block + 2, 6);
    for (int i = 0; i < 16; i++)
        texels[4 * i + 3] = palette[snug_bits(indices, 3 * i, 3)];
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    return snug_blocks_encode(encoding, encode_block);
}

static SnugImage *
decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    return snug_blocks_decode(data, format, size, decode_block);
}

const SnugCodec snug_codec_bc = {encode, decode};
