#include "texture/etc.h"

const SnugLanes snug_etc_offsets[4] = {
    {2, 5, 9, 13, 18, 24, 33, 47},
    {8, 17, 29, 42, 60, 80, 106, 183},
    {-2, -5, -9, -13, -18, -24, -33, -47},
    {-8, -17, -29, -42, -60, -80, -106, -183},
};

const SnugLanes snug_etc_distances = {3, 6, 11, 16, 23, 32, 41, 64};

const gint16 snug_eac_offsets[8][16] = {
    {-3, -3, -2, -2, -3, -3, -4, -3, -2, -2, -2, -2, -3, -1, -4, -3},
    {-6, -7, -5, -4, -6, -7, -7, -5, -6, -5, -4, -5, -4, -2, -6, -5},
    {-9, -10, -8, -6, -8, -9, -8, -8, -8, -8, -8, -7, -7, -3, -8, -7},
    {-15, -13, -13, -13, -12, -11, -11, -11, -10, -10, -10, -10, -10, -10, -9, -9},
    {2, 2, 1, 1, 2, 2, 3, 2, 1, 1, 1, 1, 2, 0, 3, 2},
    {5, 6, 4, 3, 5, 6, 6, 4, 5, 4, 3, 4, 3, 1, 5, 4},
    {8, 9, 7, 5, 7, 8, 7, 7, 7, 7, 7, 6, 6, 2, 7, 6},
    {14, 12, 12, 12, 11, 10, 10, 10, 9, 9, 9, 9, 9, 9, 8, 8},
};

/* A channel of the second half in differential mode. Beyond five bits, it selects a mode of ETC2. */
static int
second_level(guint64 block, int channel)
{
    return snug_bits(block, 59 - 8 * channel, 5) + (snug_bits(block, 56 - 8 * channel, 3) ^ 4) - 4;
}

static gboolean
overflows(guint64 block, int channel)
{
    return block & SNUG_ETC_DIFFERENTIAL && (guint)second_level(block, channel) > 31;
}

static void
shade(const int base[3], float offset, guint8 colour[4])
{
    for (int c = 0; c < 3; c++)
        colour[c] = snug_clamp_byte(base[c] + (int)offset);
    colour[3] = 255;
}

static void
half_palette(guint64 block, int half, guint8 colours[4][4])
{
    int base[3];
    for (int c = 0; c < 3; c++) {
        if (block & SNUG_ETC_DIFFERENTIAL)
            base[c] = snug_widen(half ? second_level(block, c) : snug_bits(block, 59 - 8 * c, 5), 5);
        else
            base[c] = 17 * snug_bits(block, 60 - 8 * c - 4 * half, 4);
    }
    for (int i = 0; i < 4; i++)
        shade(base, snug_etc_offsets[i][snug_bits(block, 37 - 3 * half, 3)], colours[i]);
}

static void
unpack_444(int packed, int colour[3])
{
    for (int c = 0; c < 3; c++)
        colour[c] = 17 * snug_bits((guint64)packed, 8 - 4 * c, 4);
}

static void
t_palette(guint64 block, guint8 colours[4][4])
{
    int lone[3], other[3];
    unpack_444(snug_bits(block, 59, 2) << 10 | snug_bits(block, 48, 10), lone);
    unpack_444(snug_bits(block, 36, 12), other);
    float distance = snug_etc_distances[snug_bits(block, 34, 2) << 1 | snug_bits(block, 32, 1)];
    shade(lone, 0, colours[0]);
    for (int i = 1; i < 4; i++)
        shade(other, (float)(2 - i) * distance, colours[i]);
}

static void
h_palette(guint64 block, guint8 colours[4][4])
{
    int first = snug_bits(block, 56, 7) << 5 | snug_bits(block, 51, 2) << 3 | snug_bits(block, 47, 3);
    int second = snug_bits(block, 35, 12), bases[2][3];
    unpack_444(first, bases[0]);
    unpack_444(second, bases[1]);
    float distance =
        snug_etc_distances[snug_bits(block, 34, 1) << 2 | snug_bits(block, 32, 1) << 1 | (first >= second)];
    for (int i = 0; i < 4; i++)
        shade(bases[i / 2], i % 2 ? -distance : distance, colours[i]);
}

gboolean
snug_etc_palettes(guint64 block, SnugEtcPalettes *palettes)
{
    palettes->flipped = (block & SNUG_ETC_FLIP) != 0;
    if (overflows(block, 0) || overflows(block, 1)) {
        (overflows(block, 0) ? t_palette : h_palette)(block, palettes->colours[0]);
        memcpy(palettes->colours[1], palettes->colours[0], sizeof palettes->colours[0]);
        return TRUE;
    }
    if (overflows(block, 2))
        return FALSE;
    half_palette(block, 0, palettes->colours[0]);
    half_palette(block, 1, palettes->colours[1]);
    return TRUE;
}

static void
decode_planar(guint64 block, guint8 *texels)
{
    int origins[] = {snug_bits(block, 57, 6), snug_bits(block, 56, 1) << 6 | snug_bits(block, 49, 6),
                     snug_bits(block, 48, 1) << 5 | snug_bits(block, 43, 2) << 3 | snug_bits(block, 39, 3)};
    int rights[] = {snug_bits(block, 34, 5) << 1 | snug_bits(block, 32, 1), snug_bits(block, 25, 7),
                    snug_bits(block, 19, 6)};
    int bottoms[] = {snug_bits(block, 13, 6), snug_bits(block, 6, 7), snug_bits(block, 0, 6)};
    memset(texels, 255, 64);
    for (int c = 0; c < 3; c++) {
        int bits = c == 1 ? 7 : 6, origin = snug_widen(origins[c], bits);
        int across = snug_widen(rights[c], bits) - origin, down = snug_widen(bottoms[c], bits) - origin;
        for (int i = 0; i < 16; i++)
            texels[4 * i + c] = snug_clamp_byte((i % 4 * across + i / 4 * down + 4 * origin + 2) >> 2);
    }
}

void
snug_etc_decode_colour(guint64 block, guint8 *texels)
{
    SnugEtcPalettes palettes;
    if (!snug_etc_palettes(block, &palettes)) {
        decode_planar(block, texels);
        return;
    }
    for (int i = 0; i < 16; i++) {
        int position = snug_etc_position(i);
        int index = snug_bits(block, 16 + position, 1) << 1 | snug_bits(block, position, 1);
        memcpy(texels + 4 * i, palettes.colours[snug_etc_half(i, palettes.flipped)][index], 4);
    }
}

void
snug_eac_decode(guint64 block, guint8 *texels)
{
    int base = snug_bits(block, 56, 8), multiplier = snug_bits(block, 52, 4), table = snug_bits(block, 48, 4);
    for (int i = 0; i < 16; i++) {
        int index = snug_bits(block, 45 - 3 * snug_etc_position(i), 3);
        texels[4 * i + 3] = snug_clamp_byte(base + multiplier * snug_eac_offsets[index][table]);
    }
}
