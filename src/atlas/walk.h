/* Reads a tree of folders on every thread, and names what is in it. What becomes of each find is the scan's
 * business. */
#pragma once

#include "atlas/plan.h"

typedef struct SnugWalk SnugWalk;

/* A folder, or a file that may be art. */
typedef struct SnugFind SnugFind;
struct SnugFind {
    const SnugFind *parent;
    int depth;
    SnugSource *source; /* which may be taken, once nothing below it is left to read */
    int stat_error;     /* or 0 */
    gboolean is_regular, has_bad_name;

    /* These are NULL until a folder is read. */
    GPtrArray *children;  /* SnugFind, in natural order; without what the plan ignores */
    GPtrArray *manifests; /* their names */
    GError *error;
};

SnugWalk *snug_walk_new(SnugPlan *plan, const char *root, GCancellable *cancellable);
void snug_walk_free(SnugWalk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugWalk, snug_walk_free)

SnugFind *snug_walk_get_root(const SnugWalk *walk);

/* Reads a folder, unless that has been done. With `go_deeper`, those below it are read ahead, as far as the
 * limits allow. */
void snug_walk_read(SnugWalk *walk, SnugFind *folder, gboolean go_deeper);
