#include "pack/layouts.h"

/* The columns that give `count` cells the cheapest page; of equals, the squarest, then the widest. */
static int
best_columns(const SnugLattice *lattice, SnugSize cell, int count)
{
    int best = 1;
    gint64 best_cost = G_MAXINT64;
    for (int columns = 1; columns <= MIN(count, lattice->bin.width / cell.width); columns++) {
        int rows = (count + columns - 1) / columns;
        if (rows > lattice->bin.height / cell.height)
            continue;
        SnugSize cells = {columns * cell.width, rows * cell.height};
        gint64 cost = snug_lattice_cost(lattice, cells) * G_MAXUINT16 + MAX(cells.width, cells.height);
        if (cost <= best_cost) {
            best_cost = cost;
            best = columns;
        }
    }
    return best;
}

/* How many pieces go on the next page: all that fit, short of a group that the page after could hold. */
static guint
page_share(const SnugPiece *pieces, guint count, guint capacity)
{
    if (count <= capacity)
        return count;
    guint group = pieces[capacity].group;
    if (group == 0)
        return capacity;
    guint start = capacity;
    guint end = capacity;
    while (start > 0 && pieces[start - 1].group == group)
        start--;
    while (end < count && end - start <= capacity && pieces[end].group == group)
        end++;
    return end - start <= capacity ? start : capacity;
}

void
snug_layout_grid(const SnugLattice *lattice, SnugPiece *pieces, guint count)
{
    SnugSize cell = {1, 1};
    for (guint i = 0; i < count; i++) {
        cell.width = MAX(cell.width, pieces[i].shapes[0].width);
        cell.height = MAX(cell.height, pieces[i].shapes[0].height);
    }
    guint capacity = (lattice->bin.width / cell.width) * (lattice->bin.height / cell.height);
    for (guint page = 0; count > 0; page++) {
        int share = (int)page_share(pieces, count, capacity);
        int columns = best_columns(lattice, cell, share);
        for (int i = 0; i < share; i++) {
            pieces[i].page = page;
            pieces[i].x = i % columns * cell.width;
            pieces[i].y = i / columns * cell.height;
        }
        pieces += share;
        count -= share;
    }
}
