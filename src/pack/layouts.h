/* A layout gives every piece a page and a place, leaves no page empty, and may reorder the pieces. */
#pragma once

#include "pack/lattice.h"

void snug_layout_grid(const SnugLattice *lattice, SnugPiece *pieces, guint count);

/* If cancelled, it leaves the places meaningless. */
void snug_layout_tight(const SnugLattice *lattice, SnugPiece *pieces, guint count, GCancellable *cancellable);
