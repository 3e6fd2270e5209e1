/* The modes that ETC2 adds: T and H for blocks of two hues, and planar for gradients. */
#include "texture/etc-fit.h"

static const SnugLanes t_offsets[4] = {
    {0}, {3, 6, 11, 16, 23, 32, 41, 64}, {0}, {-3, -6, -11, -16, -23, -32, -41, -64}};
static const SnugLanes h_offsets[4] = {
    {3, 6, 11, 16, 23, 32, 41, 64},
    {-3, -6, -11, -16, -23, -32, -41, -64},
    {3, 6, 11, 16, 23, 32, 41, 64},
    {-3, -6, -11, -16, -23, -32, -41, -64},
};

static guint64
move_bits(int value, int low, int count, int to)
{
    return (guint64)snug_bits((guint64)value, low, count) << to;
}

/* A mode is told by the first channel that overflows when read as differential. This sets the spare bits to
 * suit. */
static guint64
mark_mode(guint64 block, int overflowing)
{
    for (int c = 0; c < overflowing; c++)
        block |= (guint64)snug_bits(block, 58 - 8 * c, 1) << (63 - 8 * c);
    int low = 56 - 8 * overflowing;
    gboolean upwards = snug_bits(block, low + 3, 2) + snug_bits(block, low, 2) >= 4;
    return block | SNUG_ETC_DIFFERENTIAL | (guint64)(upwards ? 0xE0 : 0x04) << low;
}

static int
pack_444(const SnugLanes centre[3], int lane)
{
    return (int)centre[0][lane] / 17 << 8 | (int)centre[1][lane] / 17 << 4 | (int)centre[2][lane] / 17;
}

static guint64
pack_t(int lone, int other, int distance)
{
    return mark_mode(move_bits(lone, 10, 2, 59) | move_bits(lone, 0, 10, 48) | move_bits(other, 0, 12, 36) |
                         move_bits(distance, 1, 2, 34) | move_bits(distance, 0, 1, 32),
                     0);
}

/* The order of the colours stands for the distance's lowest bit. */
static guint64
pack_h(int one, int other, int distance)
{
    int first = distance % 2 ? MAX(one, other) : MIN(one, other), second = one + other - first;
    return mark_mode(move_bits(first, 5, 7, 56) | move_bits(first, 3, 2, 51) | move_bits(first, 0, 3, 47) |
                         move_bits(second, 0, 12, 35) | move_bits(distance, 2, 1, 34) |
                         move_bits(distance, 1, 1, 32),
                     1);
}

static void
try_shape(const SnugEtcTexels *texels, SnugEtcShape shape, const float *first, const float *second,
          int rounds, SnugEtcBest *best)
{
    SnugEtcFit fit;
    for (int c = 0; c < 3; c++) {
        SNUG_EACH_LANE (l) {
            fit.centres.channels[0][c][l] = first[c];
            fit.centres.channels[1][c][l] = second[c];
        }
    }
    snug_etc_measure(texels, shape, &fit);
    /* Moving the centres rarely wins back more than this. */
    if (fit.error[snug_lanes_least(fit.error)] > (float)(1 + rounds) * best->error)
        return;
    snug_etc_measure_rounded(texels, shape, &fit.better, 4, &fit);
    for (int round = 0; round < rounds; round++)
        snug_etc_improve(texels, shape, &fit.better, 4, &fit);

    int lane = snug_lanes_least(fit.error);
    int one = pack_444(fit.centres.channels[0], lane), other = pack_444(fit.centres.channels[1], lane);
    if (fit.error[lane] >= best->error || (shape.split == 2 && one == other))
        return;
    *best = (SnugEtcBest){(shape.split == 1 ? pack_t : pack_h)(one, other, lane), fit.error[lane]};
}

/* Splits the texels across the direction of the one that stands out most, with `greyness` of the brightness
 * left out of account. Returns FALSE if they are all alike. */
static gboolean
split_in_two(const SnugEtcTexels *texels, float greyness, float means[2][3])
{
    float offsets[16][3], most = 0;
    int farthest = 0;
    for (int i = 0; i < 16; i++) {
        float *offset = offsets[i];
        for (int c = 0; c < 3; c++)
            offset[c] = texels->colours[i][c] - texels->sums[c] / texels->total_weight;
        float grey = (offset[0] + offset[1] + offset[2]) * greyness / 3, spread = 0;
        for (int c = 0; c < 3; c++) {
            offset[c] -= grey;
            spread += texels->weights[i] * snug_square(offset[c]);
        }
        farthest = spread > most ? i : farthest;
        most = snug_max(spread, most);
    }

    SnugEtcTexels sides[2];
    snug_etc_clear_texels(&sides[0]);
    snug_etc_clear_texels(&sides[1]);
    const float *axis = offsets[farthest];
    for (int i = 0; i < 16; i++) {
        float along = offsets[i][0] * axis[0] + offsets[i][1] * axis[1] + offsets[i][2] * axis[2];
        snug_etc_add_texel(&sides[along > 0], texels->colours[i], texels->weights[i]);
    }
    if (!sides[0].count || !sides[1].count)
        return FALSE;
    for (int side = 0; side < 2; side++)
        for (int c = 0; c < 3; c++)
            means[side][c] = sides[side].sums[c] / sides[side].total_weight;
    return TRUE;
}

void
snug_etc_try_two_colours(const SnugEtcTexels *texels, SnugEffort effort, SnugEtcBest *best)
{
    const SnugEtcShape t = {t_offsets, 1}, h = {h_offsets, 2};
    int rounds = effort == SNUG_EFFORT_BEST ? 3 : 1;
    for (int attempt = 0; attempt < (effort == SNUG_EFFORT_FAST ? 1 : 2); attempt++) {
        float means[2][3];
        if (!split_in_two(texels, attempt ? 0.9F : 0, means))
            return;
        try_shape(texels, t, means[0], means[1], rounds, best);
        try_shape(texels, t, means[1], means[0], rounds, best);
        try_shape(texels, h, means[0], means[1], rounds, best);
    }
}

/* The plane of least error in each channel, as its values at (0, 0), (4, 0) and (0, 4). */
static void
fit_planes(const SnugEtcTexels *texels, float corners[3][3])
{
    float mean_x = 0, mean_y = 0;
    for (int i = 0; i < 16; i++) {
        mean_x += texels->weights[i] * (float)(i & 3);
        mean_y += texels->weights[i] * (float)(i >> 2);
    }
    mean_x /= texels->total_weight;
    mean_y /= texels->total_weight;

    /* A little stiffness keeps the plane level in a direction that the weights say nothing about. */
    float xx = 1e-3F * texels->total_weight, yy = xx, xy = 0, xc[3] = {}, yc[3] = {};
    for (int i = 0; i < 16; i++) {
        float x = (float)(i & 3) - mean_x, y = (float)(i >> 2) - mean_y, weight = texels->weights[i];
        xx += weight * x * x;
        xy += weight * x * y;
        yy += weight * y * y;
        for (int c = 0; c < 3; c++) {
            xc[c] += weight * x * texels->colours[i][c];
            yc[c] += weight * y * texels->colours[i][c];
        }
    }
    float determinant = xx * yy - xy * xy;
    for (int c = 0; c < 3; c++) {
        float across = (xc[c] * yy - yc[c] * xy) / determinant,
              down = (yc[c] * xx - xc[c] * xy) / determinant;
        corners[c][0] = texels->sums[c] / texels->total_weight - across * mean_x - down * mean_y;
        corners[c][1] = corners[c][0] + 4 * across;
        corners[c][2] = corners[c][0] + 4 * down;
    }
}

/* Tries the eight ways to round a channel's three corners up or down, and returns the least error. */
SNUG_VECTORISED static float
round_plane(const SnugEtcTexels *texels, int channel, const float corners[3], int levels[3])
{
    static const int ups[3][SNUG_LANES] = {
        {0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}};
    int bits = channel == 1 ? 7 : 6, top = (1 << bits) - 1, values[3][SNUG_LANES];
    for (int k = 0; k < 3; k++) {
        levels[k] = (int)snug_clamp(corners[k] * (float)top / 255, 0, (float)(top - 1));
        SNUG_EACH_LANE (l)
            values[k][l] = snug_widen(levels[k] + ups[k][l], bits);
    }
    SnugLanes error = {};
    for (int i = 0; i < 16; i++) {
        float colour = texels->colours[i][channel], weight = texels->weights[i];
        int x = i % 4, y = i / 4;
        SNUG_EACH_LANE (l) {
            int value = ((4 - x - y) * values[0][l] + x * values[1][l] + y * values[2][l] + 2) >> 2;
            error[l] += weight * snug_square((float)snug_limit(value, 255) - colour);
        }
    }
    int lane = snug_lanes_least(error);
    for (int k = 0; k < 3; k++)
        levels[k] += ups[k][lane];
    return error[lane];
}

void
snug_etc_try_planar(const SnugEtcTexels *texels, SnugEtcBest *best)
{
    float corners[3][3], error = 0;
    int levels[3][3];
    fit_planes(texels, corners);
    for (int c = 0; c < 3; c++) {
        error += round_plane(texels, c, corners[c], levels[c]);
        if (error >= best->error)
            return;
    }
    const int *red = levels[0], *green = levels[1], *blue = levels[2];
    guint64 origin = move_bits(red[0], 0, 6, 57) | move_bits(green[0], 6, 1, 56) |
                     move_bits(green[0], 0, 6, 49) | move_bits(blue[0], 5, 1, 48) |
                     move_bits(blue[0], 3, 2, 43) | move_bits(blue[0], 0, 3, 39);
    guint64 right = move_bits(red[1], 1, 5, 34) | move_bits(red[1], 0, 1, 32) |
                    move_bits(green[1], 0, 7, 25) | move_bits(blue[1], 0, 6, 19);
    guint64 bottom = move_bits(red[2], 0, 6, 13) | move_bits(green[2], 0, 7, 6) | move_bits(blue[2], 0, 6, 0);
    *best = (SnugEtcBest){mark_mode(origin | right | bottom, 2), error};
}
