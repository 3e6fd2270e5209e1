/* The half of the PVRTC search that holds the colours still and chooses the weights. */
#include "texture/pvrtc-window.h"

enum { MAX_WIDTH = SNUG_PVRTC_SPAN * 8 };

/* A and B of one row of words, enlarged sideways. */
typedef struct {
    float ends[2][4][MAX_WIDTH + 8];
} Row;

/* The first and last half words are left at zero: no word that is fitted reaches them. */
SNUG_INLINE void
enlarge_row(const SnugPvrtcWindow *window, int row, int word_width, Row *enlarged)
{
    for (int column = 0; column + 1 < window->columns; column++) {
        const float (*word)[2][4] = &window->ends[row * window->columns + column];
        for (int which = 0; which < 2; which++) {
            for (int c = 0; c < 4; c++) {
                float left = word[0][which][c], step = (word[1][which][c] - left) / (float)word_width;
                float *texels = &enlarged->ends[which][c][column * word_width + word_width / 2];
                SNUG_EACH (x, word_width)
                    texels[x] = left + step * (float)x;
            }
        }
    }
}

/* Leaves in `miss` what is missed with a weight of 0. */
SNUG_INLINE void
measure_row(SnugPvrtcWindow *restrict window, int y, const Row *restrict above, const Row *restrict below,
            float down)
{
    for (int x = 0, i = y * window->width, width = window->width; x < width; x++, i++) {
        float curves[4], pulls[4];
        for (int c = 0; c < 4; c++) {
            float a = above->ends[0][c][x] + (below->ends[0][c][x] - above->ends[0][c][x]) * down;
            float b = above->ends[1][c][x] + (below->ends[1][c][x] - above->ends[1][c][x]) * down;
            float miss = window->wanted[c][i] - a;
            window->miss[c][i] = miss;
            window->spread[c][i] = b - a;
            curves[c] = snug_square(b - a);
            pulls[c] = (b - a) * miss;
        }
        float colour = window->colour_matters[i], alpha = window->alpha_matters[i];
        window->curve[i] = colour * (curves[0] + curves[1] + curves[2]) + alpha * curves[3];
        window->pull[i] = colour * (pulls[0] + pulls[1] + pulls[2]) + alpha * pulls[3];
    }
}

SNUG_INLINE void
measure(SnugPvrtcWindow *window, int word_width)
{
    Row rows[2] = {};
    enlarge_row(window, 0, word_width, &rows[0]);
    for (int row = 0; row + 1 < window->rows; row++) {
        enlarge_row(window, row + 1, word_width, &rows[(row + 1) % 2]);
        /* The first and last half words have one row to go by. */
        for (int y = row ? 0 : -2; y < (row + 2 < window->rows ? 4 : 6); y++)
            measure_row(window, 4 * row + 2 + y, &rows[row % 2], &rows[(row + 1) % 2],
                        (float)CLAMP(y, 0, 4) / 4);
    }
}

SNUG_INLINE float
cost(const SnugPvrtcWindow *window, int i, float weight)
{
    return (window->curve[i] * weight - 2 * window->pull[i]) * weight;
}

/* `step` if the best weight lies beyond `threshold`. */
SNUG_INLINE float
step_beyond(const SnugPvrtcWindow *window, int i, float threshold, float step)
{
    return snug_if_less(threshold * window->curve[i], window->pull[i], step);
}

SNUG_INLINE float
nearest_of_four(const SnugPvrtcWindow *window, int i)
{
    return step_beyond(window, i, 3.0F / 16, 3.0F / 8) + step_beyond(window, i, 0.5F, 0.25F) +
           step_beyond(window, i, 13.0F / 16, 3.0F / 8);
}

/* In the second mode, a texel takes 0, a half or 1, or a half with no alpha. */
SNUG_INLINE void
choose_row_at_4_bits(SnugPvrtcWindow *restrict window, int row)
{
    int width = window->width, first = 4 * row * width;
    float weights[2 * MAX_WIDTH] = {}, cleared[2 * MAX_WIDTH] = {}, gains[2 * MAX_WIDTH] = {},
                      modes[MAX_WIDTH] = {};
    float barrier = window->may_clear ? 0 : G_MAXFLOAT / 2;
    for (int j = 0, i = first; j < 4 * width; j++, i++) {
        float plain = nearest_of_four(window, i);
        float other = step_beyond(window, i, 0.25F, 0.5F) + step_beyond(window, i, 0.75F, 0.5F);
        float other_cost = cost(window, i, other), half_miss = window->miss[3][i] - window->spread[3][i] / 2;
        float clear_cost =
            barrier + cost(window, i, 0.5F) +
            window->alpha_matters[i] * (snug_square(window->wanted[3][i]) - snug_square(half_miss));
        window->weight[i] = plain;
        cleared[j] = snug_if_less(clear_cost, other_cost, 1);
        weights[j] = other + cleared[j] * (0.5F - other);
        gains[j] = cost(window, i, plain) - snug_min(clear_cost, other_cost);
    }
    for (int x = 0; x < width; x++)
        gains[x] = (gains[x] + gains[width + x]) + (gains[2 * width + x] + gains[3 * width + x]);
    for (int column = 0; column < window->columns; column++) {
        const float *gain = gains + 4 * column;
        gboolean mode = (gain[0] + gain[1]) + (gain[2] + gain[3]) > 0;
        window->modes[row * window->columns + column] = (guint8)mode;
        for (int x = 0; x < 4; x++)
            modes[4 * column + x] = (float)mode;
    }
    for (int y = 0; y < 4; y++) {
        for (int x = 0, j = y * width; x < width; x++, j++) {
            window->weight[first + j] += modes[x] * (weights[j] - window->weight[first + j]);
            window->cleared[first + j] = modes[x] * cleared[j];
        }
    }
}

/* What a texel without a weight of its own gets. */
SNUG_INLINE float
filled(const SnugPvrtcWindow *window, int i, SnugPvrtcFill fill)
{
    const float *weight = window->weight + i;
    return (float)snug_pvrtc_fill(fill, (int)(8 * (weight[-1] + weight[1])),
                                  (int)(8 * (weight[-window->width] + weight[window->width]))) /
           8;
}

/* Whether the texel at that position in a word has only one bit of weight, in that mode. */
SNUG_INLINE gboolean
has_one_bit(SnugPvrtcFill fill, int position)
{
    return fill == SNUG_PVRTC_STORED || position == 0 || (position == 20 && fill != SNUG_PVRTC_AROUND);
}

SNUG_INLINE gboolean
is_filled(SnugPvrtcFill fill, int position)
{
    return fill != SNUG_PVRTC_STORED && (position + position / 8) % 2;
}

SNUG_INLINE int
texel_at(const SnugPvrtcWindow *window, int column, int row, int position)
{
    return (4 * row + position / window->word_width) * window->width + column * window->word_width +
           position % window->word_width;
}

/* Prices each mode as if every texel had four weights to choose from, as most that are stored do. */
SNUG_INLINE SnugPvrtcFill
choose_fill(const SnugPvrtcWindow *restrict window, int column, int row)
{
    SnugLanes costs[4] = {};
    for (int y = 0; y < 4; y++) {
        int first = (4 * row + y) * window->width + 8 * column;
        SNUG_EACH_LANE (x) {
            int i = first + x;
            float own = window->weight[i], between = (float)((x + y) & 1);
            costs[SNUG_PVRTC_STORED][x] += cost(window, i, step_beyond(window, i, 0.5F, 1));
            for (SnugPvrtcFill fill = SNUG_PVRTC_AROUND; fill <= SNUG_PVRTC_DOWN; fill++)
                costs[fill][x] += cost(window, i, own + between * (filled(window, i, fill) - own));
        }
    }
    SnugPvrtcFill best = SNUG_PVRTC_STORED;
    float least = G_MAXFLOAT;
    for (SnugPvrtcFill fill = SNUG_PVRTC_STORED; fill <= SNUG_PVRTC_DOWN; fill++) {
        float total = snug_lanes_sum(costs[fill]);
        for (int position = 0; fill != SNUG_PVRTC_STORED && position <= 20; position += 20) {
            int i = (4 * row + position / 8) * window->width + 8 * column + position % 8;
            if (has_one_bit(fill, position))
                total +=
                    cost(window, i, step_beyond(window, i, 0.5F, 1)) - cost(window, i, window->weight[i]);
        }
        best = total < least ? fill : best;
        least = snug_min(total, least);
    }
    return best;
}

SNUG_INLINE void
apply_fill(SnugPvrtcWindow *window, int column, int row, gboolean stored_are_final)
{
    SnugPvrtcFill fill = window->modes[row * window->columns + column];
    for (int position = 0; position < 32; position++) {
        int i = (4 * row + position / 8) * window->width + 8 * column + position % 8;
        if (!stored_are_final && has_one_bit(fill, position))
            window->weight[i] = step_beyond(window, i, 0.5F, 1);
        else if (stored_are_final && is_filled(fill, position))
            window->weight[i] = filled(window, i, fill);
    }
}

/* The outermost words lack neighbours, and keep the nearest weights. */
SNUG_INLINE void
choose_at_2_bits(SnugPvrtcWindow *window)
{
    for (int i = 0, count = window->count; i < count; i++)
        window->weight[i] = nearest_of_four(window, i);
    for (int pass = 0; pass < 3; pass++) {
        for (int row = 1; row + 1 < window->rows; row++) {
            for (int column = 1; column + 1 < window->columns; column++) {
                if (pass == 0)
                    window->modes[row * window->columns + column] = (guint8)choose_fill(window, column, row);
                else
                    apply_fill(window, column, row, pass == 2);
            }
        }
    }
}

SNUG_VECTORISED void
snug_pvrtc_choose_weights(SnugPvrtcWindow *window)
{
    if (window->word_width == 4) {
        measure(window, 4);
        for (int row = 0; row < window->rows; row++)
            choose_row_at_4_bits(window, row);
    } else {
        measure(window, 8);
        choose_at_2_bits(window);
    }
    for (int c = 0; c < 4; c++)
        for (int i = 0, count = window->count; i < count; i++)
            window->miss[c][i] -= window->weight[i] * window->spread[c][i];
}

guint64
snug_pvrtc_pack_weights(const SnugPvrtcWindow *window, int column, int row)
{
    static const guint8 codes[9] = {[3] = 1, [4] = 1, [5] = 2, [8] = 3};
    int mode = window->modes[row * window->columns + column];
    guint64 word = mode ? SNUG_PVRTC_MODE : 0;
    for (int position = 0; position < 4 * window->word_width; position++) {
        int i = texel_at(window, column, row, position);
        guint64 code = codes[(int)(8 * window->weight[i])] + (int)window->cleared[i];
        if (window->word_width == 4)
            word |= code << 2 * position;
        else if (mode == SNUG_PVRTC_STORED)
            word |= code / 2 << position;
        else if (!is_filled(mode, position))
            word |= (has_one_bit(mode, position) ? code & 2 : code) << (position & ~1);
    }
    if (window->word_width == 8 && mode >= SNUG_PVRTC_ACROSS)
        word |= 1 | (mode == SNUG_PVRTC_DOWN) << 20;
    return word;
}
