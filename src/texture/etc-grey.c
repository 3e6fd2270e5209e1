/* Alpha as a grey ETC1 image. One channel is few enough to try every base and table. */
#include "texture/etc.h"

/* A choice is a base and a table. The 32 bases of differential mode precede the 16 of individual mode. */
enum { FINE_BASES = 32, BASES = FINE_BASES + 16, CHOICES = BASES * SNUG_LANES };

/* More than all the other texels of a half can cost, so that 0 and 255 stay exact. */
enum { INEXACT_COST = G_MAXUINT16 };

static guint16 costs[256][CHOICES];

static gpointer
tabulate_costs(gpointer)
{
    for (int choice = 0; choice < CHOICES; choice++) {
        int level = choice % BASES,
            base = level < FINE_BASES ? snug_widen(level, 5) : 17 * (level - FINE_BASES);
        int shades[4];
        for (int k = 0; k < 4; k++)
            shades[k] = snug_clamp_byte(base + (int)snug_etc_offsets[k][choice / BASES]);
        for (int value = 0; value < 256; value++) {
            int miss = 255;
            for (int k = 0; k < 4; k++)
                miss = MIN(miss, abs(shades[k] - value));
            costs[value][choice] =
                miss && (value == 0 || value == 255) ? INEXACT_COST : (guint16)(miss * miss);
        }
    }
    return NULL;
}

/* For each base, the least cost of two quarters of the block, times eight, plus the table that has it. */
SNUG_INLINE void
rank_tables(const int one[CHOICES], const int other[CHOICES], int ranks[BASES])
{
    for (int base = 0; base < BASES; base++)
        ranks[base] = G_MAXINT;
    for (int table = 0; table < SNUG_LANES; table++) {
        SNUG_EACH (base, BASES) {
            int rank = (one[table * BASES + base] + other[table * BASES + base]) * SNUG_LANES + table;
            ranks[base] = MIN(ranks[base], rank);
        }
    }
}

static void
offer(guint64 mode, int ranks[2][BASES], int first, int second, SnugEtcBest *best)
{
    int cost = ranks[0][first] / SNUG_LANES + ranks[1][second] / SNUG_LANES;
    if ((float)cost >= best->error)
        return;
    int one = first % FINE_BASES, other = second % FINE_BASES;
    int levels[2][3] = {{one, one, one}, {other, other, other}};
    int tables[] = {ranks[0][first] % SNUG_LANES, ranks[1][second] % SNUG_LANES};
    *best = (SnugEtcBest){snug_etc_pack_halves(mode, levels, tables), (float)cost};
}

SNUG_INLINE int
least_base(const int ranks[BASES], int from, int to)
{
    int least = G_MAXINT;
    for (int base = from; base < to; base++)
        least = MIN(least, ranks[base] / SNUG_LANES * 64 + base);
    return least % 64;
}

SNUG_INLINE void
choose_bases(guint64 flip, int ranks[2][BASES], SnugEtcBest *best)
{
    offer(flip, ranks, least_base(ranks[0], FINE_BASES, BASES), least_base(ranks[1], FINE_BASES, BASES),
          best);
    int second_least = ranks[1][least_base(ranks[1], 0, FINE_BASES)] / SNUG_LANES;
    for (int first = 0; first < FINE_BASES; first++) {
        int least = ranks[0][first] / SNUG_LANES + second_least;
        if ((float)least < best->error)
            offer(flip | SNUG_ETC_DIFFERENTIAL, ranks, first,
                  least_base(ranks[1], MAX(first - 4, 0), MIN(first + 4, FINE_BASES)), best);
    }
}

SNUG_VECTORISED guint64
snug_etc_fit_grey(const guint8 *texels)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, tabulate_costs, NULL);

    int quarters[2][2][CHOICES];
    for (int y = 0; y < 2; y++) {
        for (int x = 0; x < 2; x++) {
            const guint8 *alpha = texels + 32 * y + 8 * x + 3;
            const guint16 *a = costs[alpha[0]], *b = costs[alpha[4]], *c = costs[alpha[16]],
                          *d = costs[alpha[20]];
            for (int choice = 0; choice < CHOICES; choice++)
                quarters[y][x][choice] = a[choice] + b[choice] + c[choice] + d[choice];
        }
    }
    SnugEtcBest best = {.error = G_MAXFLOAT};
    int ranks[2][BASES];
    for (int half = 0; half < 2; half++)
        rank_tables(quarters[0][half], quarters[1][half], ranks[half]);
    choose_bases(0, ranks, &best);
    for (int half = 0; half < 2; half++)
        rank_tables(quarters[half][0], quarters[half][1], ranks[half]);
    choose_bases(SNUG_ETC_FLIP, ranks, &best);
    return best.block;
}
