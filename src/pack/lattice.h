/* The options' gaps, blocks and size rules, turned into whole cells so that the search need not know them. */
#pragma once

#include "pack/pack.h"
#include "pack/piece.h"

typedef struct {
    const SnugPackOptions *options;
    SnugSize limit;  /* the largest page, in pixels */
    SnugSize cell;   /* in pixels */
    SnugSize origin; /* where an item in cell 0 would start, were it in step with the others */
    SnugSize bin;    /* the largest page, in cells */
} SnugLattice;

SnugLattice snug_lattice_new(const SnugPackOptions *options);

/* The cells that an item covers, with its padding; 0×0 if it is too large for a page. */
SnugSize snug_lattice_shape(const SnugLattice *lattice, SnugSize pixels);

/* The smallest page, in pixels, that holds whatever lies in `cells`. */
SnugSize snug_lattice_page(const SnugLattice *lattice, SnugSize cells);

/* All the cells of that page. */
SnugSize snug_lattice_round_up(const SnugLattice *lattice, SnugSize cells);

/* What to minimise for a page of `cells`: its area, and more if it is a thin strip. */
gint64 snug_lattice_cost(const SnugLattice *lattice, SnugSize cells);

/* In the first row and column the halo is cut off, so the item moves up to the border. */
SnugPlace snug_lattice_place(const SnugLattice *lattice, const SnugPiece *piece);

/* Undoes that move if the page has room, so that the item meets the blocks as it would anywhere else. */
void snug_lattice_bring_into_step(const SnugLattice *lattice, SnugPlace *place, SnugSize pixels,
                                  SnugSize page);

/* Moves the item to the middle of its cells, if the options ask for that and as far as the page allows. */
void snug_lattice_centre(const SnugLattice *lattice, SnugPlace *place, SnugSize pixels, SnugSize page);

/* Gives `piece` the first cell of an item at `place`. Returns FALSE if the item would not keep to its cells.
 */
gboolean snug_lattice_find(const SnugLattice *lattice, SnugPlace place, SnugSize pixels, SnugPiece *piece);
