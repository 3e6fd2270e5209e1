/* BC1 and BC3. stb_dxt fits the colours. */
#include "texture/blocks.h"
#include "texture/bytes.h"
#include "texture/lanes.h"

#include <stb_dxt.h>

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

/* Returns the squared error. */
SNUG_VECTORISED static int
try_alpha(const guint8 *texels, int first, int second, guint64 *block)
{
    guint8 palette[8];
    alpha_palette(first, second, palette);
    int ranks[16], error = 0;
    SNUG_EACH (i, 16) {
        ranks[i] = G_MAXINT;
        for (int k = 0; k < 8; k++) {
            int miss = palette[k] - texels[4 * i + 3];
            ranks[i] = MIN(ranks[i], 8 * miss * miss + k);
        }
        error += ranks[i] / 8;
    }
    *block = (guint64)(first | second << 8);
    for (int i = 0; i < 16; i++)
        *block |= (guint64)(ranks[i] & 7) << (16 + 3 * i);
    return error;
}

/* stb_dxt knows only the eight even steps. At a sprite's edge, six steps with 0 and 255 beside them are often
 * closer. */
static guint64
encode_alpha(const guint8 *texels)
{
    int low = 255, high = 0, inner_low = 255, inner_high = 0;
    for (int i = 0; i < 16; i++) {
        int alpha = texels[4 * i + 3];
        low = MIN(low, alpha);
        high = MAX(high, alpha);
        inner_low = MIN(inner_low, alpha ? alpha : 255);
        inner_high = MAX(inner_high, alpha % 255);
    }
    guint64 eight, six;
    int eight_error = try_alpha(texels, high, low, &eight);
    return eight_error && try_alpha(texels, inner_low, inner_high, &six) < eight_error ? six : eight;
}

static void
encode_opaque(guint8 *texels, guint8 *block)
{
    for (int i = 0; i < 16; i++)
        texels[4 * i + 3] = 255;
    stb_compress_dxt_block(block, texels, FALSE, STB_DXT_HIGHQUAL);
}

static double
colour_error(const guint8 *texels, const guint8 *block)
{
    guint8 shown[64];
    decode_colours(block, TRUE, shown);
    for (int i = 0; i < 16; i++)
        shown[4 * i + 3] = texels[4 * i + 3];
    return snug_texture_squared_error(&(SnugImage){16, 1, (guint8 *)texels}, &(SnugImage){16, 1, shown},
                                      (SnugRect){0, 0, 16, 1}, FALSE);
}

/* Fits the colours both as they are and with the faint ones calmed, and keeps what shows best. */
static void
encode_see_through(const guint8 *texels, guint8 *block)
{
    guint8 plain[64], calmed[64], other[8];
    memcpy(plain, texels, sizeof plain);
    memcpy(calmed, texels, sizeof calmed);
    snug_block_calm_faint(calmed, 16);
    gboolean differ = memcmp(plain, calmed, sizeof plain) != 0;
    encode_opaque(plain, block);
    if (!differ)
        return;
    encode_opaque(calmed, other);
    if (colour_error(texels, other) < colour_error(texels, block))
        memcpy(block, other, sizeof other);
}

static void
encode_block(guint8 *texels, const SnugEncoding *encoding, guint8 *block)
{
    gboolean alpha = encoding->format->alpha == SNUG_ALPHA_FULL;
    if (alpha)
        snug_store_le(block, 8, encode_alpha(texels));
    if (alpha && !encoding->options.premultiplied)
        encode_see_through(texels, block + 8);
    else
        encode_opaque(texels, alpha ? block + 8 : block);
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
