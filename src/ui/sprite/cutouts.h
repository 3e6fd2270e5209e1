/* Frames cut out of their packed page as the GPU will see it, by a worker. */
#pragma once

#include "ui/session/session.h"

typedef struct {
    const SnugFrame *frame;
    SnugPicture *picture; /* upright */
    SnugRect box;         /* where the picture lies on the frame's canvas */
} SnugCutout;

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    SnugTextureChoice texture;
    GHashTable *by_key; /* SnugCutout */
    gboolean may_encode;
    gboolean is_draft; /* the page has not been through its texture format yet */
    GError *error;     /* why it never will be */
} SnugCutouts;

/* A field of whatever shows the cutouts, which must stop it when it is disposed. */
typedef struct {
    void (*changed)(gpointer owner);
    gpointer owner;
    SnugCutouts *cutouts; /* the latest, or NULL */
    GCancellable *job;
} SnugCutter;

/* `frames` are guint indices in the preview, and `texture` is one of its atlas's. A draft comes first if the
 * page must be encoded. */
void snug_cutter_start(SnugCutter *cutter, SnugSession *session, const GArray *frames, guint texture);
void snug_cutter_stop(SnugCutter *cutter);

/* NULL while there is none for that key. */
const SnugCutout *snug_cutter_find(const SnugCutter *cutter, const char *key);

/* With the corner of the frame's canvas at `corner`. */
void snug_cutout_paint(const SnugCutout *cutout, cairo_t *cr, SnugPoint corner, double zoom);
