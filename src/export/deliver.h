/* Makes every file of one atlas at one scale, and hands them to the output. */
#pragma once

#include "atlas/atlas.h"
#include "files/output.h"

typedef struct {
    SnugCache *cache;
    const SnugAtlas *atlas;
    const char *folder;
    SnugFileSet *files;
    GHashTable *art;     /* the identities of every source in the project, which nothing may replace */
    GPtrArray *problems; /* gets any of those that is in the way */
    void (*progress)(double share_done, gpointer data); /* called for each step, on any thread */
    gpointer progress_data;
} SnugDelivery;

/* `download_bytes` gets the weight of the first texture's pages and the loose files. */
gboolean snug_deliver(const SnugDelivery *delivery, guint64 *download_bytes, GCancellable *cancellable,
                      GError **error);
