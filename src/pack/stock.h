/* The pieces still to be placed, with equal ones counted together and indexed by their sides. */
#pragma once

#include "pack/piece.h"

/* Scores are areas, in these parts of a cell. */
enum { SNUG_SCORE_UNIT = 64 };

typedef struct {
    guint first, count; /* a run of the pieces */
    int shapes[2];      /* upright and turned, as indices; -1 where there is none */
    guint64 hash;
} SnugKind;

typedef struct {
    int width, height;
    guint kind;
    gboolean turned;
    guint look; /* the same for shapes of one family that are turned the same way */
} SnugShape;

typedef struct {
    SnugKind *kinds; /* largest first */
    guint kind_count;
    SnugShape *shapes; /* widest first, then tallest */
    guint shape_count;
    SnugSize largest;     /* the greatest width and height */
    guint *first_within;  /* for each width up to the greatest, the first shape that is no wider */
    guint *by_height;     /* the shapes again, lowest first, then widest */
    guint *height_starts; /* where each height starts in that, and where the last ends */
} SnugStock;

/* Sorts the pieces by kind. Shapes that are too large for `bin` are left out. */
SnugStock *snug_stock_new(SnugPiece *pieces, guint count, SnugSize bin);

/* For each length up to `longest`, how much a row (or column) of the stock is likely to leave empty. */
int *snug_stock_shortfalls(const SnugStock *stock, gboolean columns, int longest);

void snug_stock_free(SnugStock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugStock, snug_stock_free)
