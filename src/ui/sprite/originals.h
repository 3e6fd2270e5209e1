/* The selected sprites as their sources have them, whatever scale is shown. A worker fills them in. */
#pragma once

#include "ui/session/job.h"
#include "ui/session/session.h"

typedef struct {
    const SnugFrame *frame;
    SnugPicture *picture; /* of its whole canvas; NULL if the file has just become unreadable */
} SnugOriginal;

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    GArray *selected; /* guint indices of all the selected frames */
    GArray *shown;    /* SnugOriginal: the first of them, then an even sample of the others */
} SnugOriginals;

#define snug_originals_frame(originals, i)                                                                   \
    snug_atlas_frame((originals)->atlas, g_array_index((originals)->selected, guint, i))

/* With room for up to `count` pictures. NULL if no frame is selected. */
SnugOriginals *snug_originals_new(SnugSession *session, guint count);

/* For a SnugJob. */
void snug_originals_load(gpointer originals, GCancellable *cancellable);
void snug_originals_unref(gpointer originals);

/* Makes `*field` hold `originals`, or NULL. */
void snug_originals_replace(SnugOriginals **field, SnugOriginals *originals);

static inline const SnugOriginal *
snug_originals_first(const SnugOriginals *originals)
{
    return &g_array_index(originals->shown, SnugOriginal, 0);
}

/* The frame on its source's own canvas, or NULL. This blocks. */
SnugImage *snug_frame_load_original(SnugCache *cache, const SnugFrame *frame);
