/* The two modes of ETC1, in which each half of a block has a base colour and a table. */
#include "texture/etc-fit.h"

static const SnugEtcShape shape = {snug_etc_offsets, 4};

typedef struct {
    SnugEtcTexels texels;
    SnugEtcFit fit; /* the best base of five bits for each table */
} Half;

guint64
snug_etc_pack_halves(guint64 mode, int levels[2][3], const int tables[2])
{
    guint64 block = mode | (guint64)tables[0] << 37 | (guint64)tables[1] << 34;
    for (int c = 0; c < 3; c++) {
        int first = levels[0][c], second = levels[1][c];
        int byte = mode & SNUG_ETC_DIFFERENTIAL ? first << 3 | ((second - first) & 7) : first << 4 | second;
        block |= (guint64)byte << (56 - 8 * c);
    }
    return block;
}

/* How much darker and lighter than the mean the texels get, leaving out those that hardly show. */
static void
brightness_range(const SnugEtcTexels *texels, const float mean[3], float *darkest, float *lightest)
{
    *darkest = *lightest = 0;
    for (int i = 0; i < texels->count; i++) {
        const float *colour = texels->colours[i];
        float difference = (colour[0] + colour[1] + colour[2] - (mean[0] + mean[1] + mean[2])) * (1.0F / 3);
        difference = snug_if_less(texels->total_weight, 64 * texels->weights[i], difference);
        *darkest = snug_min(*darkest, difference);
        *lightest = snug_max(*lightest, difference);
    }
}

/* A fit only finds the nearest good base, so it starts from several along the grey axis: the middle of the
 * texels' range, and those that put one of the table's offsets on either end of it. */
SNUG_VECTORISED static void
fit_half(Half *half, SnugEffort effort)
{
    static const int start_counts[] = {
        [SNUG_EFFORT_FAST] = 1, [SNUG_EFFORT_NORMAL] = 3, [SNUG_EFFORT_BEST] = 5};
    const SnugEtcTexels *texels = &half->texels;
    float mean[3], darkest, lightest;
    for (int c = 0; c < 3; c++)
        mean[c] = texels->sums[c] / texels->total_weight;
    brightness_range(texels, mean, &darkest, &lightest);

    static const int order[] = {1, 3, 0, 2};
    SnugLanes shifts[5];
    SNUG_EACH_LANE (l) {
        shifts[0][l] = (darkest + lightest) / 2;
        for (int k = 0; k < 4; k++)
            shifts[1 + k][l] = (k % 2 ? darkest : lightest) - snug_etc_offsets[order[k]][l];
    }
    for (int start = 0; start < start_counts[effort]; start++) {
        SnugEtcFit loose;
        for (int c = 0; c < 3; c++)
            SNUG_EACH_LANE (l)
                loose.centres.channels[0][c][l] = mean[c] + shifts[start][l];
        const SnugEtcCentres *wanted = &loose.centres;
        if (effort == SNUG_EFFORT_BEST) {
            snug_etc_measure(texels, shape, &loose);
            wanted = &loose.better;
        }
        (start ? snug_etc_improve : snug_etc_measure_rounded)(texels, shape, wanted, 5, &half->fit);
    }
    snug_etc_improve(texels, shape, &half->fit.better, 5, &half->fit);
    if (effort == SNUG_EFFORT_BEST)
        snug_etc_improve(texels, shape, &half->fit.better, 5, &half->fit);
}

/* Offers the pair of those lanes. Returns FALSE if the bases are too far apart for differential mode. */
static gboolean
offer(guint64 mode, const SnugEtcFit *first, const SnugEtcFit *second, const int tables[2], SnugEtcBest *best)
{
    gboolean differential = (mode & SNUG_ETC_DIFFERENTIAL) != 0;
    int levels[2][3], shift = differential ? 3 : 4;
    for (int c = 0; c < 3; c++) {
        levels[0][c] = (int)first->centres.channels[0][c][tables[0]] >> shift;
        levels[1][c] = (int)second->centres.channels[0][c][tables[1]] >> shift;
        if (differential && (guint)(levels[1][c] - levels[0][c] + 4) > 7)
            return FALSE;
    }
    float error = first->error[tables[0]] + second->error[tables[1]];
    if (error < best->error)
        *best = (SnugEtcBest){snug_etc_pack_halves(mode, levels, tables), error};
    return TRUE;
}

static gboolean
offer_least(guint64 mode, const SnugEtcFit *first, const SnugEtcFit *second, SnugEtcBest *best)
{
    return offer(mode, first, second,
                 (int[]){snug_lanes_least(first->error), snug_lanes_least(second->error)}, best);
}

/* Refits half `moved` within the reach of the other half's best base. */
static void
try_pulling(const Half halves[2], int moved, guint64 mode, SnugEtcBest *best)
{
    const SnugEtcFit *anchor = &halves[!moved].fit;
    int lane = snug_lanes_least(anchor->error);
    SnugEtcFit pulled = halves[moved].fit;
    for (int round = 0; round < 2; round++) {
        for (int c = 0; c < 3; c++) {
            int lowest = ((int)anchor->centres.channels[0][c][lane] >> 3) - (moved ? 4 : 3);
            float low = (float)lowest * (255.0F / 31), high = (float)(lowest + 7) * (255.0F / 31);
            SNUG_EACH_LANE (l)
                pulled.better.channels[0][c][l] = snug_clamp(pulled.better.channels[0][c][l], low, high);
        }
        snug_etc_measure_rounded(&halves[moved].texels, shape, &pulled.better, 5, &pulled);
        offer_least(mode, moved ? anchor : &pulled, moved ? &pulled : anchor, best);
    }
}

static void
try_distant_bases(const Half halves[2], guint64 mode, SnugEtcBest *best)
{
    for (int first = 0; first < SNUG_LANES; first++)
        for (int second = 0; second < SNUG_LANES; second++)
            if (halves[0].fit.error[first] + halves[1].fit.error[second] < best->error)
                offer(mode, &halves[0].fit, &halves[1].fit, (int[]){first, second}, best);
    try_pulling(halves, 0, mode, best);
    try_pulling(halves, 1, mode, best);
}

static void
try_individual(const Half halves[2], guint64 mode, SnugEtcBest *best)
{
    SnugEtcFit fits[2];
    for (int h = 0; h < 2; h++) {
        snug_etc_measure_rounded(&halves[h].texels, shape, &halves[h].fit.better, 4, &fits[h]);
        snug_etc_improve(&halves[h].texels, shape, &fits[h].better, 4, &fits[h]);
    }
    offer_least(mode, &fits[0], &fits[1], best);
}

static void
try_flip(const SnugEtcTexels *texels, guint64 flip, SnugEffort effort, SnugEtcBest *best)
{
    Half halves[2];

    float least = 0;
    for (int h = 0; h < 2; h++) {
        snug_etc_clear_texels(&halves[h].texels);
        for (int k = 0; k < 8; k++) {
            int i = flip ? 8 * h + k : k / 2 * 4 + 2 * h + k % 2;
            snug_etc_add_texel(&halves[h].texels, texels->colours[i], texels->weights[i]);
        }
        fit_half(&halves[h], effort);
        least += halves[h].fit.error[snug_lanes_least(halves[h].fit.error)];
        if (least >= best->error && effort != SNUG_EFFORT_BEST)
            return;
    }
    gboolean adjacent = offer_least(flip | SNUG_ETC_DIFFERENTIAL, &halves[0].fit, &halves[1].fit, best);
    if (!adjacent || effort == SNUG_EFFORT_BEST)
        try_individual(halves, flip, best);
    if (!adjacent)
        try_distant_bases(halves, flip | SNUG_ETC_DIFFERENTIAL, best);
}

void
snug_etc_try_halves(const SnugEtcTexels *texels, SnugEffort effort, SnugEtcBest *best)
{
    try_flip(texels, 0, effort, best);
    try_flip(texels, SNUG_ETC_FLIP, effort, best);
}
