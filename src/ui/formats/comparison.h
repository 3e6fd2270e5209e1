/* One page as it was drawn and as the GPU will see it. A worker makes it, and it never changes. */
#pragma once

#include "atlas/atlas.h"
#include "ui/session/picture.h"

typedef struct {
    SnugAtlas *atlas; /* laid out for the format, which is its only texture */
    guint page;
    SnugPicture *original, *decoded, *heat;
    double *psnr; /* for each of the page's regions */
} SnugComparison;

/* NULL if it is cancelled, or the page cannot be encoded. */
SnugComparison *snug_comparison_new(SnugCache *cache, SnugAtlas *atlas, guint page,
                                    GCancellable *cancellable);
void snug_comparison_free(SnugComparison *comparison);

/* The heat map's colour, as 0xRRGGBB, for a `heat` from 0 to 1. */
guint32 snug_heat_colour(double heat);

/* Where the frame with this key lies, on whichever page; NULL if it has no place or `key` is NULL. */
const SnugRegion *snug_find_region(const SnugAtlas *atlas, const char *key);
