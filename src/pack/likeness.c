#include "pack/likeness.h"

/* Sides that differ by no more than one part in this many are nearly equal. */
enum { TOLERANCE = 16 };

enum { SMALL_GIRTH = 200 };

static gboolean
nearly_one_size(const SnugPackItem *a, const SnugPackItem *b)
{
    return ABS(a->width - b->width) * TOLERANCE <= a->width &&
           ABS(a->height - b->height) * TOLERANCE <= a->height;
}

void
snug_likeness_find_families(SnugPiece *pieces, const SnugPackItem *items, guint count)
{
    for (guint i = 1; i < count; i++)
        pieces[i].family = pieces[i - 1].family + !nearly_one_size(&items[i - 1], &items[i]);
    snug_pieces_sort(pieces, count, snug_piece_kind);
    for (guint i = 1; i < count; i++)
        if (snug_piece_kind(&pieces[i]) == snug_piece_kind(&pieces[i - 1]))
            pieces[i].family = pieces[i - 1].family;
}

/* Small sprites compress much the same wherever they are. Whoever asks for the best wants the least area. */
double
snug_likeness_worth(SnugSize size, SnugEffort effort)
{
    double girth = size.width + size.height;
    double share = effort == SNUG_EFFORT_BEST ? 0.025 : 0.09;
    return share * (double)snug_size_area(size) * girth / (girth + SMALL_GIRTH);
}

double
snug_likeness_total(const SnugPiece *pieces, guint count, SnugEffort effort)
{
    double total = 0;
    for (guint i = 1; i < count; i++) {
        const SnugPiece *before = &pieces[i - 1];
        if (pieces[i].y == before->y && pieces[i].family == before->family &&
            pieces[i].turned == before->turned)
            total += snug_likeness_worth(snug_piece_size(&pieces[i]), effort);
    }
    return total;
}

static guint64
group_then_item(const SnugPiece *piece)
{
    return (guint64)piece->group << 32 | piece->item;
}

static guint64
reading_order(const SnugPiece *piece)
{
    return (guint64)piece->page << 32 | (guint64)piece->y << 16 | (guint64)piece->x;
}

void
snug_likeness_order_twins(SnugPiece *pieces, guint count)
{
    g_autofree SnugPiece *by_item = g_memdup2(pieces, count * sizeof *pieces);
    snug_pieces_sort(by_item, count, group_then_item);
    snug_pieces_sort(by_item, count, snug_piece_kind);
    snug_pieces_sort(pieces, count, reading_order);
    snug_pieces_sort(pieces, count, snug_piece_group);
    snug_pieces_sort(pieces, count, snug_piece_kind);
    for (guint i = 0; i < count; i++)
        pieces[i].item = by_item[i].item;
}
