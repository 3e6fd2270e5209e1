/* The search for one page's layout. */
#pragma once

#include "pack/beam.h"
#include "pack/lattice.h"

/* Searches run in this many lanes, whatever the number of threads. */
enum { SNUG_LANES = 2 };

typedef struct {
    const SnugLattice *lattice;
    gint64 work; /* about how many placements to try */
    guint64 seed;
    GCancellable *cancellable;
} SnugSearch;

/* The same search with a part of the work. */
static inline SnugSearch
snug_search_share(const SnugSearch *search, double share)
{
    SnugSearch part = *search;
    part.work = (gint64)((double)search->work * share);
    return part;
}

/* Whether `waste` is so small a part of `area` that it is not worth more time. */
gboolean snug_search_is_content(const SnugSearch *search, gint64 waste, gint64 area);

/* A fill of the largest page with a copy of the pieces, for the caller to adjust, run and free. */
SnugFill snug_search_plan(const SnugSearch *search, const SnugPiece *pieces, guint count);

/* Fills a page of the largest size, keeping the first `fixed` pieces where they are. Returns how many are on
 * it, which come first. */
guint snug_page_fill(const SnugSearch *search, SnugGoal goal, SnugPiece *pieces, guint count, guint fixed);

/* Places all the pieces on as small a page as it can find. If it finds none, it leaves them as they were. */
gboolean snug_page_fit(const SnugSearch *search, SnugPiece *pieces, guint count);
