/* A strip or tile sheet before it is cut, with the cells that its settings give. A worker fills it in. */
#pragma once

#include "ui/session/session.h"

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    const SnugSource *source;
    SnugSettings settings;

    SnugImage *image;     /* with the colour key still in it; NULL if it is unreadable */
    SnugPicture *picture; /* without it */
    GArray *cells;        /* SnugRect, or NULL if it is not cut */
    GError *error;
} SnugUncut;

/* For the first file in the selection; NULL if there is none. */
SnugUncut *snug_uncut_new(SnugSession *session);

/* For a SnugJob. */
void snug_uncut_load(gpointer uncut, GCancellable *cancellable);
void snug_uncut_unref(gpointer uncut);
