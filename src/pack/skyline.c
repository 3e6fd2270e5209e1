#include "pack/skyline.h"

static void
find_lowest(SnugSkyline *skyline)
{
    guint lowest = G_MAXUINT;
    for (int i = 1; i < skyline->count - 1; i++)
        lowest = MIN(lowest, (guint)skyline->ledges[i].y << 16 | (guint)i);
    skyline->lowest = (int)(lowest & G_MAXUINT16);
}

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
    find_lowest(skyline);
    return area;
}

void
snug_skyline_cover(SnugSkyline *skyline, SnugSize size, gboolean at_right)
{
    SnugGap gap = snug_skyline_gap(skyline);
    gboolean whole = size.width == gap.width;
    gboolean touches_left = whole || !at_right;
    gboolean touches_right = whole || at_right;
    int x = touches_left ? gap.x : gap.x + gap.width - size.width;

    SnugLedge fresh[2];
    int count = 0;
    if (!touches_left)
        fresh[count++] = (SnugLedge){gap.x, gap.y};
    if (!touches_left || size.height != gap.left)
        fresh[count++] = (SnugLedge){x, gap.y + size.height};
    if (!touches_right)
        fresh[count++] = (SnugLedge){x + size.width, gap.y};

    int replaced = touches_right && size.height == gap.right ? 2 : 1;
    SnugLedge *at = &skyline->ledges[skyline->lowest];
    if (count != replaced)
        memmove(at + count, at + replaced, (skyline->count - skyline->lowest - replaced) * sizeof *at);
    for (int i = 0; i < count; i++)
        at[i] = fresh[i];
    skyline->count += count - replaced;

    /* What is left of a gap is still the lowest. */
    if (whole)
        find_lowest(skyline);
    else if (touches_left)
        skyline->lowest += count - 1;
}

gint64
snug_skyline_give_up(SnugSkyline *skyline)
{
    SnugGap gap = snug_skyline_gap(skyline);
    SnugSize filling = {gap.width, MIN(gap.left, gap.right)};
    snug_skyline_cover(skyline, filling, FALSE);
    return snug_size_area(filling);
}
