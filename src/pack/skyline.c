#include "pack/skyline.h"

gint64
snug_skyline_trace(SnugSkyline *skyline, SnugSize bin, const SnugPiece *pieces, guint count)
{
    g_autofree int *heights = g_new0(int, bin.width + 1);
    for (guint i = 0; i < count; i++) {
        SnugSize size = snug_piece_size(&pieces[i]);
        int top = pieces[i].y + size.height;
        int *columns = heights + pieces[i].x;
        for (int x = 0; x < size.width; x++)
            columns[x] = MAX(columns[x], top);
    }
    heights[bin.width] = bin.height;

    gint64 area = -bin.height;
    skyline->ledges[0] = (SnugLedge){-1, bin.height};
    skyline->count = 1;
    for (int x = 0; x <= bin.width; x++) {
        if (heights[x] != skyline->ledges[skyline->count - 1].y)
            skyline->ledges[skyline->count++] = (SnugLedge){x, heights[x]};
        area += heights[x];
    }
    return area;
}

SNUG_VECTORISED SnugGap
snug_skyline_lowest(const SnugSkyline *skyline)
{
    if (skyline->count == 1)
        return (SnugGap){0};
    const SnugLedge *ledges = skyline->ledges;
    guint lowest = G_MAXUINT;
    for (int i = 1; i < skyline->count - 1; i++)
        lowest = MIN(lowest, (guint)ledges[i].y << 16 | (guint)i);
    int index = (int)(lowest & 0xffff);
    const SnugLedge *at = &ledges[index];
    return (SnugGap){index, at->x, at->y, at[1].x - at->x, at[-1].y - at->y, at[1].y - at->y};
}

void
snug_skyline_cover(SnugSkyline *skyline, const SnugGap *gap, SnugSize size, gboolean at_right)
{
    gboolean whole = size.width == gap->width;
    gboolean touches_left = whole || !at_right;
    gboolean touches_right = whole || at_right;
    int x = touches_left ? gap->x : gap->x + gap->width - size.width;

    SnugLedge fresh[3];
    int count = 0;
    if (!touches_left)
        fresh[count++] = (SnugLedge){gap->x, gap->y};
    if (!touches_left || size.height != gap->left)
        fresh[count++] = (SnugLedge){x, gap->y + size.height};
    if (!touches_right)
        fresh[count++] = (SnugLedge){x + size.width, gap->y};

    int replaced = touches_right && size.height == gap->right ? 2 : 1;
    SnugLedge *at = &skyline->ledges[gap->index];
    if (count != replaced)
        memmove(at + count, at + replaced, (skyline->count - gap->index - replaced) * sizeof *at);
    for (int i = 0; i < count; i++)
        at[i] = fresh[i];
    skyline->count += count - replaced;
}
