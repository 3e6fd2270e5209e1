/* The search for one page's layout. */
#pragma once

#include "pack/lattice.h"

typedef struct {
    const SnugLattice *lattice;
    gint64 work; /* how many placements may be tried for each piece */
    GCancellable *cancellable;
} SnugSearch;

/* Fills a page of the largest size round the first `fixed` pieces. Returns how many are on it, which come
 * first. */
guint snug_page_fill(const SnugSearch *search, SnugPiece *pieces, guint count, guint fixed);

/* Places all the pieces on as small a page as it can find. Returns FALSE if it finds none. */
gboolean snug_page_fit(const SnugSearch *search, SnugPiece *pieces, guint count);
