/* A layout of several pages. */
#pragma once

#include "pack/page.h"

typedef struct {
    SnugPiece *pieces;
    guint count, grouped_count;
    gint64 area, waste; /* in cells */
    gint64 cost;        /* the page's, less a little for like pieces side by side */
} SnugPage;

/* An empty array of SnugPage that frees them with itself. */
GArray *snug_pages_new(void);

/* Fills page after page until no more than `tail` cells' worth of pieces is left, and adds them to `pages`.
 * Returns how many pieces it used, which come first. */
guint snug_pages_lay(const SnugSearch *search, SnugPiece *pieces, guint count, gint64 tail, GArray *pages);

/* Packs wasteful pages again, a few together, and keeps what comes out smaller. */
void snug_pages_polish(const SnugSearch *search, GArray *pages);

/* Moves every page of `from` to the end of `to`. */
void snug_pages_move(GArray *to, GArray *from);
