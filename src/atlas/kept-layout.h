/* Packs so that what was placed before stays where it was. */
#pragma once

#include "pack/pack.h"

typedef struct {
    int page;           /* where the item was, or -1 */
    gboolean has_place; /* its size is as it was, so `place` is too */
    SnugPlace place;
} SnugFormerPlace;

/* Items keep their former places, or failing that their pages, and new ones fill the holes. `former_pages`
 * has the pages' sizes. Pages keep their numbers, so one that has emptied stays. Returns NULL only if
 * cancelled. */
SnugPacking *snug_pack_kept(const SnugPackItem *items, const SnugFormerPlace *former, guint count,
                            const GArray *former_pages, const SnugPackOptions *options,
                            GCancellable *cancellable);
