/* The half of the PVRTC search that holds the weights still and fits each word's colours by least squares,
 * and the sweeps that alternate the two. */
#include "texture/pvrtc-window.h"

/* What changing one channel of a word's A and B by a and b adds to the error:
 * aa a² + 2 ab a b + bb b² - 2 (pull_a a + pull_b b). */
typedef struct {
    float aa, ab, bb, pull_a, pull_b;
} Bowl;

static void
load_texels(SnugPvrtcWindow *restrict window, const SnugPvrtcTask *restrict task)
{
    float straight = task->premultiplied ? 0 : 1;
    for (int i = 0, count = window->count; i < count; i++) {
        float brightness = 0, alpha = task->texels[4 * i + 3];
        for (int c = 0; c < 4; c++) {
            float value = task->texels[4 * i + c];
            /* The decoder rounds down. */
            window->wanted[c][i] = value + snug_if_less(0, value * (255 - value), 0.4F);
            brightness += c < 3 ? snug_square(value / 255) : 0;
        }
        /* Filtering shows a little of an invisible texel's colour. */
        window->colour_matters[i] = 1 + straight * (snug_square(alpha / 255) + 1.0F / 128 - 1);
        /* A faint box round a sprite, or a hole in it, looks worse than it measures. */
        window->alpha_matters[i] =
            (1 + straight * brightness) * (1 + snug_if_less(alpha * (255 - alpha), 1, 2));
        window->cleared[i] = 0;
    }
}

/* A starts as the darkest, clearest corner of the box round the word's texels, and B as the opposite one.
 * That every word agrees on this keeps neighbours from cancelling out. */
SNUG_INLINE void
seed(SnugPvrtcWindow *window, const SnugPvrtcTask *task, int column, int row)
{
    int low[2][4] = {{255, 255, 255, 255}, {255, 255, 255, 255}}, high[2][4] = {};
    for (int y = 4 * row; y < 4 * row + 4; y++) {
        const guint8 *texel = task->texels + 4 * (y * window->width + column * window->word_width);
        for (int x = 0; x < window->word_width; x++, texel += 4) {
            int shows = texel[3] >= 16;
            for (int c = 0; c < 4; c++) {
                low[shows][c] = MIN(low[shows][c], texel[c]);
                high[shows][c] = MAX(high[shows][c], texel[c]);
            }
        }
    }
    float (*ends)[4] = window->ends[row * window->columns + column];
    int shows = high[1][3] > 0;
    for (int c = 0; c < 3; c++) {
        ends[0][c] = (float)low[shows][c];
        ends[1][c] = (float)high[shows][c];
    }
    ends[0][3] = (float)MIN(low[0][3], low[1][3]);
    ends[1][3] = (float)MAX(high[0][3], high[1][3]);
}

static void
unpack(guint64 word, float ends[2][4])
{
    for (int which = 0; which < 2; which++) {
        int colour[4];
        snug_pvrtc_colour(word, which, colour);
        for (int c = 0; c < 4; c++)
            ends[which][c] = (float)colour[c] * (c < 3 ? 255.0F / 31 : 17);
    }
}

static gboolean
is_opaque(const float colour[4])
{
    return colour[3] > 246;
}

/* Of colours that have been rounded. */
static guint64
pack(float ends[2][4])
{
    guint64 word = 0;
    for (int which = 1; which >= 0; which--) {
        gboolean opaque = is_opaque(ends[which]);
        word = opaque ? word << 1 | 1 : word << 4 | (guint64)(ends[which][3] / 34 + 0.25F);
        for (int c = 0; c < 3; c++) {
            int bits = snug_pvrtc_channel_bits(which, opaque, c);
            word = word << bits | (guint64)(ends[which][c] * (31.0F / 255) + 0.5F) >> (5 - bits);
        }
    }
    return word << 33;
}

/* The nearest value that a channel of that many bits can have. Alpha, with its uneven steps, is given as 0
 * bits. */
SNUG_INLINE float
round_to(float value, int bits)
{
    value = snug_clamp(value, 0, 255);
    if (!bits)
        return value > 246 ? 255 : 34 * (float)(int)(value * (1.0F / 34) + 0.5F);
    return (float)snug_pvrtc_widen((int)(value * (float)((1 << bits) - 1) * (1.0F / 255) + 0.5F), bits) *
           (255.0F / 31);
}

SNUG_INLINE float
bowl_cost(const Bowl *bowl, float a, float b)
{
    return a * (bowl->aa * a + 2 * (bowl->ab * b - bowl->pull_a)) + b * (bowl->bb * b - 2 * bowl->pull_b);
}

SNUG_INLINE float
best_a(const Bowl *bowl, float b)
{
    return (bowl->pull_a - bowl->ab * b) / bowl->aa;
}

SNUG_INLINE float
best_b(const Bowl *bowl, float a)
{
    return (bowl->pull_b - bowl->ab * a) / bowl->bb;
}

/* Moves one channel of A and B to the bottom of the bowl, as far as 0 and 255 allow. */
SNUG_INLINE void
descend(const Bowl *bowl, float a, float b, float result[2])
{
    const float overshoot = 1.3F; /* the neighbours will follow, so this saves sweeps */
    float step =
        (bowl->pull_a * bowl->bb - bowl->pull_b * bowl->ab) / (bowl->aa * bowl->bb - bowl->ab * bowl->ab);
    step = snug_clamp(best_b(bowl, snug_clamp(step, -a, 255 - a)), -b, 255 - b);
    result[0] = snug_clamp(a + overshoot * best_a(bowl, step), 0, 255);
    result[1] = snug_clamp(b + overshoot * step, 0, 255);
}

/* Rounds either end first and lets the other make up for it. Standing still is a choice too, if both are
 * round. */
SNUG_INLINE void
round_ends(const Bowl *bowl, float a, float b, const int bits[2], float result[2])
{
    float trials[3][2] = {{round_to(a, bits[0]), round_to(b, bits[1])},
                          {round_to(result[0], bits[0])},
                          {0, round_to(result[1], bits[1])}};
    trials[1][1] = round_to(b + best_b(bowl, trials[1][0] - a), bits[1]);
    trials[2][0] = round_to(a + best_a(bowl, trials[2][1] - b), bits[0]);
    int best = 0;
    float least = G_MAXFLOAT;
    for (int i = 0; i < 3; i++) {
        float cost = bowl_cost(bowl, trials[i][0] - a, trials[i][1] - b);
        best = cost < least ? i : best;
        least = snug_min(cost, least);
    }
    memcpy(result, trials[best], sizeof trials[best]);
}

/* A word's colours reach the texels up to a word from its centre, in stretches of eight. */
typedef struct {
    const float *shares; /* across */
    float share;         /* down */
    int first;           /* texel */
} Stretch;

SNUG_INLINE int
list_stretches(const SnugPvrtcWindow *window, int column, int row, Stretch stretches[14])
{
    static const SnugLanes narrow = {0, 0.25F, 0.5F, 0.75F, 1, 0.75F, 0.5F, 0.25F};
    static const SnugLanes wide[] = {{0, 0.125F, 0.25F, 0.375F, 0.5F, 0.625F, 0.75F, 0.875F},
                                     {1, 0.875F, 0.75F, 0.625F, 0.5F, 0.375F, 0.25F, 0.125F}};
    int count = 0, width = window->word_width;
    for (int y = -3; y <= 3; y++) {
        int first = (4 * row + 2 + y) * window->width + column * width - width / 2;
        for (int part = 0; part < width / 4; part++)
            stretches[count++] =
                (Stretch){width == 4 ? narrow : wide[part], (float)(4 - abs(y)) / 4, first + 8 * part};
    }
    return count;
}

/* For `channels` channels from `from` on, which share their weights. */
SNUG_INLINE void
measure_bowls(const SnugPvrtcWindow *window, const Stretch *stretches, int count, int from, int channels,
              Bowl *bowls)
{
    SnugLanes aa = {}, ab = {}, bb = {}, pull_a[3] = {}, pull_b[3] = {};
    for (const Stretch *stretch = stretches; stretch < stretches + count; stretch++) {
        SNUG_EACH_LANE (x) {
            int i = stretch->first + x;
            float matters =
                from == 0 ? window->colour_matters[i] : window->alpha_matters[i] * (1 - window->cleared[i]);
            float share = stretch->share * stretch->shares[x], b = share * window->weight[i], a = share - b;
            aa[x] += matters * a * a;
            ab[x] += matters * a * b;
            bb[x] += matters * b * b;
            for (int c = 0; c < channels; c++) {
                pull_a[c][x] += matters * a * window->miss[from + c][i];
                pull_b[c][x] += matters * b * window->miss[from + c][i];
            }
        }
    }
    /* Damping holds still an end that no texel uses. */
    Bowl shared = {snug_lanes_sum(aa), snug_lanes_sum(ab), snug_lanes_sum(bb)};
    float damping = (shared.aa + shared.bb) * 0.003F + 1e-6F;
    for (int c = 0; c < channels; c++)
        bowls[from + c] = (Bowl){shared.aa + damping, shared.ab, shared.bb + damping,
                                 snug_lanes_sum(pull_a[c]), snug_lanes_sum(pull_b[c])};
}

SNUG_VECTORISED static void
refit(SnugPvrtcWindow *restrict window, int column, int row, gboolean rounded)
{
    Stretch stretches[14];
    Bowl bowls[4];
    int count = list_stretches(window, column, row, stretches);
    measure_bowls(window, stretches, count, 0, 3, bowls);
    measure_bowls(window, stretches, count, 3, 1, bowls);

    /* Alpha goes first, since it decides how many bits the colour gets. */
    float (*ends)[4] = window->ends[row * window->columns + column], steps[2][4];
    for (int c = 3; c >= 0; c--) {
        float result[2];
        descend(&bowls[c], ends[0][c], ends[1][c], result);
        if (rounded) {
            int bits[2] = {};
            for (int which = 0; c < 3 && which < 2; which++)
                bits[which] = snug_pvrtc_channel_bits(which, is_opaque(ends[which]), c);
            round_ends(&bowls[c], ends[0][c], ends[1][c], bits, result);
        }
        for (int which = 0; which < 2; which++) {
            steps[which][c] = result[which] - ends[which][c];
            ends[which][c] = result[which];
        }
    }
    for (const Stretch *stretch = stretches; stretch < stretches + count; stretch++) {
        SNUG_EACH_LANE (x) {
            int i = stretch->first + x;
            float share = stretch->share * stretch->shares[x], b = share * window->weight[i], a = share - b;
            for (int c = 0; c < 4; c++)
                window->miss[c][i] -= a * steps[0][c] + b * steps[1][c];
        }
    }
}

SNUG_VECTORISED static void
start(SnugPvrtcWindow *window, const SnugPvrtcTask *task)
{
    window->columns = task->columns;
    window->rows = task->rows;
    window->word_width = task->word_width;
    window->width = task->columns * task->word_width;
    window->count = 4 * task->rows * window->width;
    /* A cleared texel keeps its colour, which would glow if premultiplied. */
    window->may_clear = !task->premultiplied;
    memset(window->modes, 0, sizeof window->modes);
    load_texels(window, task);
    for (int i = 0; i < task->columns * task->rows; i++) {
        if (task->settled[i])
            unpack((guint64)task->colours[i] << 32, window->ends[i]);
        else
            seed(window, task, i % task->columns, i / task->columns);
    }
}

void
snug_pvrtc_fit(const SnugPvrtcTask *task, guint64 *words)
{
    SnugRect tile = task->tile;
    g_autofree SnugPvrtcWindow *window = g_new(SnugPvrtcWindow, 1);
    start(window, task);
    for (int sweep = 0; sweep < task->sweeps; sweep++) {
        snug_pvrtc_choose_weights(window);
        /* Rounding early would trap the search where it starts. */
        gboolean rounded = 4 * (sweep + 1) >= 3 * task->sweeps;
        for (int row = 1; row + 1 < task->rows; row++)
            for (int column = 1; column + 1 < task->columns; column++)
                if (!task->settled[row * task->columns + column])
                    refit(window, column, row, rounded);
    }
    if (!task->sweeps)
        snug_pvrtc_choose_weights(window);
    for (int row = tile.y; row < tile.y + tile.height; row++)
        for (int column = tile.x; column < tile.x + tile.width; column++)
            *words++ = pack(window->ends[row * task->columns + column]) |
                       (task->sweeps ? 0 : snug_pvrtc_pack_weights(window, column, row));
}
