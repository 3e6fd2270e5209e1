/* Keeps each group of pieces on one page. */
#pragma once

#include "pack/page.h"

/* Brings each group's pieces together, after those in no group, and the largest group first. A group whose
 * area exceeds `capacity` is disbanded. Returns how many pieces are in no group. */
guint snug_groups_gather(SnugPiece *pieces, guint count, gint64 capacity);

/* Fills a page with whole groups, then loose pieces. Returns how many are on it; they come first. */
guint snug_groups_fill_page(const SnugSearch *search, SnugPiece *pieces, guint count);
