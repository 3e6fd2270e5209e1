#include "pack/piece.h"

#include <string.h>

gint64
snug_pieces_area(const SnugPiece *pieces, guint count)
{
    gint64 total = 0;
    for (guint i = 0; i < count; i++) {
        gint64 area = snug_size_area(snug_piece_any_shape(&pieces[i]));
        gint64 turned = snug_size_area(pieces[i].shapes[1]);
        total += turned > 0 ? MIN(area, turned) : area;
    }
    return total;
}

SnugSize
snug_pieces_extent(const SnugPiece *pieces, guint count)
{
    SnugSize extent = {0, 0};
    for (guint i = 0; i < count; i++) {
        SnugSize size = snug_piece_size(&pieces[i]);
        extent.width = MAX(extent.width, pieces[i].x + size.width);
        extent.height = MAX(extent.height, pieces[i].y + size.height);
    }
    return extent;
}

guint64
snug_piece_kind(const SnugPiece *piece)
{
    SnugSize shape = snug_piece_any_shape(piece);
    guint64 girth = (guint64)shape.width + shape.height;
    SnugSize turned = piece->shapes[1];
    guint64 upright_width = piece->shapes[0].width;
    return ~(girth << 48 | upright_width << 32 | (guint64)turned.width << 16 | (guint64)turned.height);
}

guint64
snug_piece_group(const SnugPiece *piece)
{
    return piece->group;
}

guint
snug_pieces_run(const SnugPiece *pieces, guint count, SnugPieceKey key)
{
    guint length = 0;
    while (length < count && key(&pieces[length]) == key(&pieces[0]))
        length++;
    return length;
}

static void
sort_by_insertion(SnugSortEntry *entries, guint count)
{
    for (guint i = 1; i < count; i++) {
        SnugSortEntry entry = entries[i];
        guint slot = i;
        for (; slot > 0 && entries[slot - 1].key > entry.key; slot--)
            entries[slot] = entries[slot - 1];
        entries[slot] = entry;
    }
}

static void
sort_by_byte(const SnugSortEntry *from, SnugSortEntry *to, guint count, int shift)
{
    guint starts[257] = {};
    for (guint i = 0; i < count; i++)
        starts[(from[i].key >> shift & 255) + 1]++;
    for (int byte = 1; byte < 256; byte++)
        starts[byte] += starts[byte - 1];
    for (guint i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 255]++] = from[i];
}

void
snug_sort_entries(SnugSortEntry *entries, guint count)
{
    if (count < 64) {
        sort_by_insertion(entries, count);
        return;
    }
    guint64 varying = 0;
    for (guint i = 1; i < count; i++)
        varying |= entries[i].key ^ entries[0].key;
    g_autofree SnugSortEntry *sorted = g_new(SnugSortEntry, count);
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 255) == 0)
            continue;
        sort_by_byte(entries, sorted, count, shift);
        memcpy(entries, sorted, count * sizeof *entries);
    }
}

void
snug_pieces_arrange(SnugPiece *pieces, SnugSortEntry *order, guint count)
{
    guint in_order = 1;
    while (in_order < count && order[in_order - 1].key <= order[in_order].key)
        in_order++;
    if (in_order >= count)
        return;
    g_autofree SnugPiece *unsorted = g_memdup2(pieces, count * sizeof *pieces);
    snug_sort_entries(order, count);
    for (guint i = 0; i < count; i++)
        pieces[i] = unsorted[order[i].index];
}

void
snug_pieces_sort(SnugPiece *pieces, guint count, SnugPieceKey key)
{
    g_autofree SnugSortEntry *order = g_new(SnugSortEntry, count);
    for (guint i = 0; i < count; i++)
        order[i] = (SnugSortEntry){key(&pieces[i]), i};
    snug_pieces_arrange(pieces, order, count);
}
