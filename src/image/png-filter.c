#include "image/png-rows.h"

int
snug_png_channels(SnugPngColour colour)
{
    static const int channels[] = {
        [SNUG_PNG_GREY] = 1, [SNUG_PNG_RGB] = 3, [SNUG_PNG_INDEXED] = 1, [SNUG_PNG_RGBA] = 4};
    return channels[colour];
}

gsize
snug_png_row_size(const SnugPngRows *rows)
{
    return 1 + (gsize)rows->width * (gsize)snug_png_channels(rows->colour);
}

/* The specification's predictor, restated by where the corner lies, so that it needs no more than a byte. */
static inline guint8
predict_paeth(guint8 left, guint8 up, guint8 corner)
{
    guint8 low = MIN(left, up), high = MAX(left, up);
    guint8 above_low = (guint8)(MAX(corner, low) - low), below_high = (guint8)(high - MIN(corner, high));
    guint8 unless_high = below_high <= (guint8)(above_low >> 1) ? low : corner;
    return above_low <= (guint8)(below_high >> 1) ? high : unless_high;
}

static inline guint8
predict(SnugPngFilter filter, guint8 left, guint8 up, guint8 corner)
{
    switch (filter) {
    case SNUG_PNG_SUB:
        return left;
    case SNUG_PNG_UP:
        return up;
    case SNUG_PNG_AVERAGE:
        return (guint8)((left + up) / 2);
    case SNUG_PNG_PAETH:
        return predict_paeth(left, up, corner);
    default:
        return 0;
    }
}

/* Inlined with a constant filter, this becomes one vector loop for each. */
G_ALWAYS_INLINE static inline void
filter_row(guint8 *restrict to, const guint8 *row, const guint8 *above, gsize size, gsize step,
           SnugPngFilter filter)
{
    for (gsize i = 0; i < step; i++)
        to[i] = (guint8)(row[i] - predict(filter, 0, above[i], 0));
    for (gsize i = step; i < size; i++)
        to[i] = (guint8)(row[i] - predict(filter, row[i - step], above[i], above[i - step]));
}

SNUG_VECTORISED void
snug_png_filter_rows(const SnugPngRows *rows, int first, int count, SnugPngFilter filter, guint8 *to)
{
    gsize size = snug_png_row_size(rows) - 1, step = (gsize)snug_png_channels(rows->colour);
    for (int y = first; y < first + count; y++, to += size) {
        const guint8 *row = rows->bytes + (gsize)y * size, *above = y > 0 ? row - size : row;
        SnugPngFilter used = y > 0 ? filter : MIN(filter, SNUG_PNG_SUB);
        *to++ = (guint8)used;
        if (used == SNUG_PNG_SUB)
            filter_row(to, row, above, size, step, SNUG_PNG_SUB);
        else if (used == SNUG_PNG_UP)
            filter_row(to, row, above, size, step, SNUG_PNG_UP);
        else if (used == SNUG_PNG_AVERAGE)
            filter_row(to, row, above, size, step, SNUG_PNG_AVERAGE);
        else if (used == SNUG_PNG_PAETH)
            filter_row(to, row, above, size, step, SNUG_PNG_PAETH);
        else
            memcpy(to, row, size);
    }
}
