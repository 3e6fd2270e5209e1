/* The alpha of ETC2 RGBA. The sixteen tables are searched at once, each in a lane. */
#include "texture/etc.h"

enum { TABLES = 16, LOWEST = 3, HIGHEST = 7, MAX_MULTIPLIER = 15, TABLE_WITH_ZERO = 13 };

/* Sixteen squares of this fit in 16 bits, and no block is this far off at its best. */
enum { MAX_MISS = 63 };

typedef gint16 Lanes[TABLES];

/* The texels between 0 and 255. Those two need no measuring, as every candidate must reach them exactly. */
typedef struct {
    gint16 values[16];
    int count;
    gint16 low, high; /* of all the texels */
} Alphas;

typedef struct {
    Lanes base, multiplier;
    guint16 error[TABLES];
} Candidates;

SNUG_INLINE gint16
clamp_short(gint16 value, gint16 low, gint16 high)
{
    gint16 raised = MAX(value, low);
    return MIN(raised, high);
}

/* Moves each base as far as it must for its palette to reach 0 and 255, where the block has those. */
SNUG_INLINE void
make_exact(const Alphas *alphas, Candidates *trial)
{
    gint16 clear = alphas->low == 0 ? 0 : 999, solid = alphas->high == 255 ? 255 : -999;
    SNUG_EACH (t, TABLES) {
        gint16 multiplier = clamp_short(trial->multiplier[t], 1, MAX_MULTIPLIER);
        gint16 most = (gint16)(clear - multiplier * snug_eac_offsets[LOWEST][t]);
        gint16 least = (gint16)(solid - multiplier * snug_eac_offsets[HIGHEST][t]);
        trial->multiplier[t] = multiplier;
        trial->base[t] = clamp_short(clamp_short(trial->base[t], least, most), 0, 255);
        trial->error[t] = least > most ? G_MAXUINT16 : 0;
    }
}

SNUG_INLINE void
improve(const Alphas *alphas, Candidates *trial, Candidates *best)
{
    make_exact(alphas, trial);
    Lanes palette[8];
    for (int k = 0; k < 8; k++)
        SNUG_EACH (t, TABLES)
            palette[k][t] =
                clamp_short((gint16)(trial->base[t] + trial->multiplier[t] * snug_eac_offsets[k][t]), 0, 255);

    guint16 error[TABLES] = {};
    for (int i = 0; i < alphas->count; i++) {
        gint16 value = alphas->values[i];
        SNUG_EACH (t, TABLES) {
            gint16 miss = MAX_MISS;
            for (int k = 0; k < 8; k++) {
                gint16 difference = (gint16)(palette[k][t] - value), distance = (gint16)abs(difference);
                miss = MIN(miss, distance);
            }
            error[t] += (guint16)(miss * miss);
        }
    }
    SNUG_EACH (t, TABLES) {
        guint16 total = error[t] | trial->error[t];
        gint16 better = (gint16) - (total < best->error[t]);
        best->base[t] ^= (gint16)((best->base[t] ^ trial->base[t]) & better);
        best->multiplier[t] ^= (gint16)((best->multiplier[t] ^ trial->multiplier[t]) & better);
        best->error[t] = MIN(best->error[t], total);
    }
}

/* Tries multipliers round the one that spans the texels, and for each, bases from the one that puts the
 * palette's low end on theirs to the one that does so for the high end. */
SNUG_INLINE void
scan(const Alphas *alphas, int multiplier_count, int base_count, Candidates *best)
{
    Lanes spanning;
    float range = (float)(alphas->high - alphas->low);
    SNUG_EACH (t, TABLES)
        spanning[t] = (gint16)(range / (float)(snug_eac_offsets[HIGHEST][t] - snug_eac_offsets[LOWEST][t]));
    /* A palette may overshoot 0 or 255 at no cost, so the larger multipliers are the ones to try. */
    int first = alphas->low == 0 && alphas->high == 255;

    for (int m = first; m < first + multiplier_count; m++) {
        for (int b = 0; b < base_count; b++) {
            Candidates trial;
            gint16 share = (gint16)(base_count > 1 ? 32 * b / (base_count - 1) : 16);
            SNUG_EACH (t, TABLES) {
                gint16 multiplier = clamp_short((gint16)(spanning[t] + m), 1, MAX_MULTIPLIER);
                gint16 from = (gint16)(alphas->low - multiplier * snug_eac_offsets[LOWEST][t]);
                gint16 to = (gint16)(alphas->high - multiplier * snug_eac_offsets[HIGHEST][t]);
                trial.multiplier[t] = multiplier;
                trial.base[t] = (gint16)(from + ((gint16)((to - from) * share + 16) >> 5));
            }
            improve(alphas, &trial, best);
        }
    }
}

SNUG_INLINE void
nudge(const Alphas *alphas, int step, Candidates *best)
{
    Candidates trial = *best;
    SNUG_EACH (t, TABLES)
        trial.base[t] = (gint16)(trial.base[t] + step);
    improve(alphas, &trial, best);
}

SNUG_INLINE guint64
pack(const guint8 *texels, int base, int multiplier, int table)
{
    Lanes values, ranks;
    for (int i = 0; i < 16; i++) {
        values[i] = texels[4 * i + 3];
        ranks[i] = G_MAXINT16;
    }
    for (int k = 0; k < 8; k++) {
        gint16 shade = snug_clamp_byte(base + multiplier * snug_eac_offsets[k][table]);
        SNUG_EACH (i, 16) {
            gint16 rank = (gint16)(8 * abs(shade - values[i]) + k);
            ranks[i] = MIN(ranks[i], rank);
        }
    }
    guint64 block = (guint64)base << 56 | (guint64)multiplier << 52 | (guint64)table << 48;
    for (int i = 0; i < 16; i++)
        block |= (guint64)(ranks[i] & 7) << (45 - 3 * snug_etc_position(i));
    return block;
}

SNUG_VECTORISED guint64
snug_eac_encode(const guint8 *texels, SnugEffort effort)
{
    Alphas alphas = {.low = 255};
    for (int i = 0; i < 16; i++) {
        gint16 value = texels[4 * i + 3];
        alphas.low = MIN(alphas.low, value);
        alphas.high = MAX(alphas.high, value);
        alphas.values[alphas.count] = value;
        alphas.count += value > 0 && value < 255;
    }
    /* That table has six steps of one in a row. */
    if (alphas.high - alphas.low <= 5)
        return pack(texels, MIN(alphas.low + 3, 255), 1, TABLE_WITH_ZERO);

    Candidates best = {};
    memset(best.error, 0xFF, sizeof best.error);
    /* Few texels are quick to measure, and are the edges where the search gains most. */
    int breadth = (int)effort + (alphas.count <= 8);
    scan(&alphas, 2 + breadth, 1 + 2 * breadth, &best);
    for (int step = 1 << MIN(breadth, 2); step > 0; step /= 2) {
        nudge(&alphas, step, &best);
        nudge(&alphas, -step, &best);
    }
    int table = 0;
    for (int t = 1; t < TABLES; t++)
        table = best.error[t] < best.error[table] ? t : table;
    return pack(texels, best.base[table], best.multiplier[table], table);
}
