/* ETC1, ETC2 and EAC blocks. A block is a 64-bit value here, and texels are numbered row by row. */
#pragma once

#include "texture/bytes.h"
#include "texture/codec.h"
#include "texture/lanes.h"

#define SNUG_ETC_FLIP (G_GUINT64_CONSTANT(1) << 32)
#define SNUG_ETC_DIFFERENTIAL (G_GUINT64_CONSTANT(1) << 33)

/* What each index adds to a base colour, for each of the eight tables. */
extern const SnugLanes snug_etc_offsets[4];
extern const SnugLanes snug_etc_distances;
extern const gint16 snug_eac_offsets[8][16];

/* The four colours of each half of a block. */
typedef struct {
    guint8 colours[2][4][4];
    gboolean flipped;
} SnugEtcPalettes;

/* Where a texel's index is among a block's, which run down the columns. */
static inline int
snug_etc_position(int texel)
{
    return texel % 4 * 4 + texel / 4;
}

static inline int
snug_etc_half(int texel, gboolean flipped)
{
    return flipped ? texel / 8 : texel % 4 / 2;
}

/* Returns FALSE for a planar block, which has none. */
gboolean snug_etc_palettes(guint64 block, SnugEtcPalettes *palettes);
void snug_etc_decode_colour(guint64 block, guint8 *texels);
void snug_eac_decode(guint64 block, guint8 *texels);

/* Colours to come close to, and how much each matters. */
typedef struct {
    float colours[16][3];
    float weights[16];
    int count;
    float total_weight, sums[3]; /* the colours' weighted sums */
} SnugEtcTexels;

/* The best block so far, without its indices. */
typedef struct {
    guint64 block;
    float error;
} SnugEtcBest;

/* Each replaces `best` if one of its modes does better. */
void snug_etc_try_halves(const SnugEtcTexels *texels, SnugEffort effort, SnugEtcBest *best);
void snug_etc_try_two_colours(const SnugEtcTexels *texels, SnugEffort effort, SnugEtcBest *best);
void snug_etc_try_planar(const SnugEtcTexels *texels, SnugEtcBest *best);

/* An ETC1 block of two halves. Levels have five bits if `mode` is differential, else four. */
guint64 snug_etc_pack_halves(guint64 mode, int levels[2][3], const int tables[2]);

/* The ETC1 block, without indices, that best holds the texels' alpha as grey. */
guint64 snug_etc_fit_grey(const guint8 *texels);

/* Both this and the above keep alpha 0 and 255 exact. */
guint64 snug_eac_encode(const guint8 *texels, SnugEffort effort);
