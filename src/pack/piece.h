/* An item as the search sees it: a rectangle of whole cells that may touch its neighbours. */
#pragma once

#include "base/base.h"

typedef struct {
    SnugSize shapes[2]; /* upright and turned; 0×0 where that way round is ruled out */
    guint item, group;
    guint family; /* pieces of one family probably look alike */
    guint page;
    int x, y;
    gboolean turned;
} SnugPiece;

static inline gint64
snug_size_area(SnugSize size)
{
    return (gint64)size.width * size.height;
}

static inline SnugSize
snug_piece_size(const SnugPiece *piece)
{
    return piece->shapes[piece->turned];
}

/* The upright shape, or the turned one if it is the only one. */
static inline SnugSize
snug_piece_any_shape(const SnugPiece *piece)
{
    return piece->shapes[piece->shapes[0].width == 0];
}

/* The least area that the pieces can cover. */
gint64 snug_pieces_area(const SnugPiece *pieces, guint count);

/* How far placed pieces reach. */
SnugSize snug_pieces_extent(const SnugPiece *pieces, guint count);

/* Equal for pieces that can take each other's place; lower for larger ones. */
guint64 snug_piece_kind(const SnugPiece *piece);

guint64 snug_piece_group(const SnugPiece *piece);

typedef guint64 (*SnugPieceKey)(const SnugPiece *piece);

/* How many pieces, from the first on, have the same key. */
guint snug_pieces_run(const SnugPiece *pieces, guint count, SnugPieceKey key);

/* A stable sort, in linear time. */
void snug_pieces_sort(SnugPiece *pieces, guint count, SnugPieceKey key);

typedef struct {
    guint64 key;
    guint index;
} SnugSortEntry;

/* The same for anything else that has a key. */
void snug_sort_entries(SnugSortEntry *entries, guint count);

/* Sorts `order`, which has an entry for each piece, and the pieces with it. */
void snug_pieces_arrange(SnugPiece *pieces, SnugSortEntry *order, guint count);
