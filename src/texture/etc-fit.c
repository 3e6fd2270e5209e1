#include "texture/etc-fit.h"

typedef struct {
    SnugLanes channels[4][3];
    SnugLanes lengths[4]; /* squared */
} Palette;

/* What the texels that chose each colour add up to. */
typedef struct {
    SnugLanes error;
    SnugLanes first, first_two, third; /* weights */
    SnugLanes sums[3];                 /* of the texels round the first centre */
} Tally;

SNUG_INLINE void
spread(const SnugEtcCentres *centres, const SnugLanes *offsets, int split, Palette *palette)
{
    for (int k = 0; k < 4; k++) {
        SNUG_EACH_LANE (l) {
            float length = 0;
            for (int c = 0; c < 3; c++) {
                int value = (int)(centres->channels[k >= split][c][l] + offsets[k][l]);
                palette->channels[k][c][l] = (float)snug_limit(value, 255);
                length += snug_square(palette->channels[k][c][l]);
            }
            palette->lengths[k][l] = length;
        }
    }
}

SNUG_INLINE void
assign(const Palette *palette, int split, const float colour[3], float weight, Tally *tally)
{
    float red = -2 * colour[0], green = -2 * colour[1], blue = -2 * colour[2];
    float length = snug_square(colour[0]) + snug_square(colour[1]) + snug_square(colour[2]);
    SNUG_EACH_LANE (l) {
        float d[4];
        for (int k = 0; k < 4; k++)
            d[k] = (palette->lengths[k][l] + red * palette->channels[k][0][l]) +
                   (green * palette->channels[k][1][l] + blue * palette->channels[k][2][l]);
        float low = snug_min(d[0], d[1]), high = snug_min(d[2], d[3]);
        float first_two = snug_if_less(low, high, weight), first = snug_if_less(d[0], d[1], first_two);
        tally->error[l] += weight * (snug_min(low, high) + length);
        tally->first[l] += first;
        tally->first_two[l] += first_two;
        tally->third[l] += snug_if_less(d[2], d[3], weight - first_two);
        for (int c = 0; split < 4 && c < 3; c++)
            tally->sums[c][l] += (split == 1 ? first : first_two) * colour[c];
    }
}

/* Moves each centre by the mean of what its texels miss. */
SNUG_INLINE void
recentre(const SnugEtcTexels *texels, const Palette *palette, const Tally *tally, int split, SnugEtcFit *fit)
{
    const float tiny = 1e-4F * texels->total_weight, total = texels->total_weight;
    for (int c = 0; c < 3; c++) {
        float sum = texels->sums[c];
        SNUG_EACH_LANE (l) {
            float weights[] = {tally->first[l], tally->first_two[l] - tally->first[l], tally->third[l],
                               total - tally->first_two[l] - tally->third[l]};
            float first_sum = split < 4 ? tally->sums[c][l] : sum;
            float misses[2] = {first_sum, sum - first_sum}, shares[2] = {tiny, tiny};
            for (int k = 0; k < 4; k++) {
                misses[k >= split] -= weights[k] * palette->channels[k][c][l];
                shares[k >= split] += weights[k];
            }
            for (int g = 0; g < (split < 4 ? 2 : 1); g++)
                fit->better.channels[g][c][l] = fit->centres.channels[g][c][l] + misses[g] / shares[g];
        }
    }
}

SNUG_INLINE void
measure(const SnugEtcTexels *texels, const SnugLanes *offsets, int split, SnugEtcFit *fit)
{
    Palette palette;
    Tally tally;
    /* An initialiser would become a string instruction, which takes as long as a texel does. */
    SNUG_EACH_LANE (l) {
        tally.error[l] = tally.first[l] = tally.first_two[l] = tally.third[l] = 0;
        tally.sums[0][l] = tally.sums[1][l] = tally.sums[2][l] = 0;
    }
    spread(&fit->centres, offsets, split, &palette);
    for (int i = 0; i < texels->count; i++)
        assign(&palette, split, texels->colours[i], texels->weights[i], &tally);
    memcpy(fit->error, tally.error, sizeof fit->error);
    recentre(texels, &palette, &tally, split, fit);
}

SNUG_VECTORISED void
snug_etc_measure(const SnugEtcTexels *texels, SnugEtcShape shape, SnugEtcFit *fit)
{
    /* As a constant, the split takes the branches out of the loops. */
    if (shape.split == 4)
        measure(texels, shape.offsets, 4, fit);
    else if (shape.split == 2)
        measure(texels, shape.offsets, 2, fit);
    else
        measure(texels, shape.offsets, 1, fit);
}

SNUG_INLINE int
count_centres(SnugEtcShape shape)
{
    return shape.split == 4 ? 1 : 2;
}

SNUG_VECTORISED void
snug_etc_measure_rounded(const SnugEtcTexels *texels, SnugEtcShape shape,
                         const SnugEtcCentres *restrict wanted, int bits, SnugEtcFit *fit)
{
    int top = (1 << bits) - 1;
    float scale = (float)top / 255;
    for (int g = 0; g < count_centres(shape); g++) {
        for (int c = 0; c < 3; c++) {
            SNUG_EACH_LANE (l) {
                int level = (int)(wanted->channels[g][c][l] * scale + 0.5F);
                fit->centres.channels[g][c][l] = (float)snug_widen(snug_limit(level, top), bits);
            }
        }
    }
    snug_etc_measure(texels, shape, fit);
}

SNUG_INLINE void
keep_better(const SnugLanes old_error, const SnugLanes new_error, float *restrict kept,
            const SnugLanes offered)
{
    SNUG_EACH_LANE (l) {
        float old = kept[l], offer = offered[l];
        kept[l] = new_error[l] < old_error[l] ? offer : old;
    }
}

SNUG_VECTORISED void
snug_etc_improve(const SnugEtcTexels *texels, SnugEtcShape shape, const SnugEtcCentres *wanted, int bits,
                 SnugEtcFit *fit)
{
    SnugEtcFit trial;
    snug_etc_measure_rounded(texels, shape, wanted, bits, &trial);
    SnugLanes error;
    memcpy(error, fit->error, sizeof error);
    for (int g = 0; g < count_centres(shape); g++) {
        for (int c = 0; c < 3; c++) {
            keep_better(error, trial.error, fit->centres.channels[g][c], trial.centres.channels[g][c]);
            keep_better(error, trial.error, fit->better.channels[g][c], trial.better.channels[g][c]);
        }
    }
    keep_better(error, trial.error, fit->error, trial.error);
}
