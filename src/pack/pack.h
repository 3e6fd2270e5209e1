/* Rectangles in, places out. */
#pragma once

#include "base/base.h"

typedef enum { SNUG_PAGE_ANY, SNUG_PAGE_POT, SNUG_PAGE_FIXED } SnugPageRule;
typedef enum { SNUG_LAYOUT_TIGHT, SNUG_LAYOUT_GRID } SnugLayoutKind;

typedef struct {
    SnugSize max_size;
    SnugPageRule page_rule;
    gboolean square;
    SnugSize multiple; /* page sides are multiples of these; 0 counts as 1 */
    int padding;       /* between two items */
    int border;        /* between an item and the page's edge */
    SnugSize block;    /* no block of this grid touches two items, or their halos; 0 counts as 1 */
    int halo;          /* pixels round each item that hold its extruded edge; at most half the padding */
    gboolean centres;  /* in a tight layout, items lie in the middle of their blocks */
    SnugLayoutKind layout;
    SnugEffort effort;
} SnugPackOptions;

typedef struct {
    int width, height;
    gboolean may_rotate;
    guint group; /* items that share a group other than 0 share a page, if one page can hold them */
} SnugPackItem;

typedef struct {
    guint page;
    int x, y;
    gboolean rotated;
} SnugPlace;

typedef struct {
    SnugPlace *places; /* one for each item, in the items' order */
    SnugSize *pages;
    guint page_count;
} SnugPacking;

/* Whether the item fits on a page of its own. */
gboolean snug_pack_fits(const SnugPackItem *item, const SnugPackOptions *options);

/* The smallest page that the options' size rules allow round `content`. */
SnugSize snug_pack_page_size(SnugSize content, const SnugPackOptions *options);

/* Places items that each fit. They come in name order, so neighbours tend to look alike, and compress better
 * side by side. The result depends on the arguments alone. Returns NULL only if cancelled. */
SnugPacking *snug_pack(const SnugPackItem *items, guint count, const SnugPackOptions *options,
                       GCancellable *cancellable);

void snug_packing_free(SnugPacking *packing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugPacking, snug_packing_free)
