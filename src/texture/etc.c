/* The ETC formats: which modes to try for a block, and how much each of its texels matters. */
#include "texture/blocks.h"
#include "texture/etc-fit.h"

/* Below this alpha, a longer search gains nothing that can be seen. */
enum { FAINT = 128 };

/* Filtering shows a little of the colour beside a visible texel. This is that share of the block's largest
 * weight. */
static constexpr float neighbour_weight = 1.0F / 128;

/* Returns how much of the block's most visible texel shows, out of 255. */
static int
weigh(const guint8 *texels, gboolean premultiplied, SnugEtcTexels *weighed)
{
    int most = 1;
    for (int i = 0; i < 16; i++)
        most = MAX(most, texels[4 * i + 3]);
    float scale = 1.0F / (float)most;

    snug_etc_clear_texels(weighed);
    for (const guint8 *texel = texels; texel < texels + 64; texel += 4)
        snug_etc_add_texel(weighed, (float[]){texel[0], texel[1], texel[2]},
                           premultiplied ? 1 : snug_square((float)texel[3] * scale) + neighbour_weight);
    return premultiplied ? 255 : most;
}

SNUG_VECTORISED static guint64
add_indices(guint64 block, const guint8 *texels)
{
    SnugEtcPalettes palettes;
    if (!snug_etc_palettes(block, &palettes))
        return block;
    float channels[3][16];
    for (int i = 0; i < 16; i++)
        for (int c = 0; c < 3; c++)
            channels[c][i] = texels[4 * i + c];
    int ranks[2][16];
    for (int half = 0; half < 2; half++) {
        SNUG_EACH (i, 16) {
            int least = G_MAXINT;
            for (int k = 0; k < 4; k++) {
                float distance = 0;
                for (int c = 0; c < 3; c++)
                    distance += snug_square((float)palettes.colours[half][k][c] - channels[c][i]);
                int rank = 4 * (int)distance + k;
                least = MIN(least, rank);
            }
            ranks[half][i] = least;
        }
    }
    for (int i = 0; i < 16; i++) {
        guint64 rank = (guint64)ranks[snug_etc_half(i, palettes.flipped)][i];
        block |= ((rank & 2) << 15 | (rank & 1)) << snug_etc_position(i);
    }
    return block;
}

static guint64
encode_colour(const guint8 *texels, const SnugEncoding *encoding)
{
    /* Mean squared errors below which the modes still to be tried have too little to gain. */
    static const float good_enough[] = {
        [SNUG_EFFORT_FAST] = 100, [SNUG_EFFORT_NORMAL] = 16, [SNUG_EFFORT_BEST] = 0};
    SnugEffort effort = encoding->options.effort;
    gboolean etc2 = encoding->format->family == SNUG_FAMILY_ETC2;
    SnugEtcTexels weighed;
    if (weigh(texels, encoding->options.premultiplied, &weighed) < FAINT && effort == SNUG_EFFORT_NORMAL)
        effort = SNUG_EFFORT_FAST;

    SnugEtcBest best = {.error = G_MAXFLOAT};
    if (etc2)
        snug_etc_try_planar(&weighed, &best);
    if (best.error > (effort == SNUG_EFFORT_BEST ? 0 : weighed.total_weight))
        snug_etc_try_halves(&weighed, effort, &best);
    if (etc2 && best.error > good_enough[effort] * weighed.total_weight)
        snug_etc_try_two_colours(&weighed, effort, &best);
    return add_indices(best.block, texels);
}

static void
encode_block(guint8 *texels, const SnugEncoding *encoding, guint8 *block)
{
    if (encoding->format->alpha == SNUG_ALPHA_FULL) {
        snug_store_be(block, 8, snug_eac_encode(texels, encoding->options.effort));
        block += 8;
    }
    snug_store_be(block, 8,
                  encoding->alpha_plane ? add_indices(snug_etc_fit_grey(texels), texels)
                                        : encode_colour(texels, encoding));
}

static void
decode_block(const guint8 *block, const SnugTextureFormat *format, guint8 *texels)
{
    snug_etc_decode_colour(snug_load_be(block + format->block_bytes - 8, 8), texels);
    if (format->alpha == SNUG_ALPHA_FULL)
        snug_eac_decode(snug_load_be(block, 8), texels);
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

const SnugCodec snug_codec_etc = {encode, decode};
