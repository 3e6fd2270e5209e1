/* Judges a packing by the rules alone, pixel by pixel. */
#pragma once

#include "pack/pack.h"

/* Packs the items and asserts that the result keeps every rule of the options. */
SnugPacking *pack_checked(const SnugPackItem *items, guint count, const SnugPackOptions *options);

/* Items that may turn, with sides from `least` to `most`. */
SnugPackItem *random_items(guint32 seed, guint count, int least, int most);
