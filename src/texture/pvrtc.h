/* PVRTC. Each word has two colours, A and B, which are enlarged smoothly across words, and a weight for each
 * of its texels that blends the two. A word is 4×4 texels, or 8×4 at 2 bits a texel. */
#pragma once

#include "texture/bytes.h"
#include "texture/codec.h"

#define SNUG_PVRTC_MODE (G_GUINT64_CONSTANT(1) << 32)

/* Weights are in eighths of B. This flag on one makes its texel clear. */
enum { SNUG_PVRTC_CLEAR = 16 };

/* At 2 bits a texel: whether every other texel has no weight of its own, and whose it takes then. */
typedef enum { SNUG_PVRTC_STORED, SNUG_PVRTC_AROUND, SNUG_PVRTC_ACROSS, SNUG_PVRTC_DOWN } SnugPvrtcFill;

gboolean snug_pvrtc_check_size(SnugSize size, GError **error);

/* Where a word is stored. Its position wraps round the grid. */
gsize snug_pvrtc_offset(SnugSize grid, int x, int y);

/* Colour A (0) or B (1) of a word: five bits each of red, green and blue, and four of alpha. */
void snug_pvrtc_colour(guint64 word, int which, int colour[4]);

/* How many bits a channel of that colour is stored in. */
static inline int
snug_pvrtc_channel_bits(int which, gboolean opaque, int channel)
{
    return (opaque ? 5 : 4) - (which == 0 && channel == 2);
}

static inline int
snug_pvrtc_widen(int level, int bits)
{
    return level << (5 - bits) | level >> (2 * bits - 5);
}

static inline int
snug_pvrtc_fill(SnugPvrtcFill fill, int left_and_right, int above_and_below)
{
    if (fill == SNUG_PVRTC_AROUND)
        return (left_and_right + above_and_below + 2) / 4;
    return ((fill == SNUG_PVRTC_ACROSS ? left_and_right : above_and_below) + 1) / 2;
}

SnugImage *snug_pvrtc_decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error);
