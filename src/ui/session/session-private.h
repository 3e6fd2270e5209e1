#pragma once

#include "project/history.h"
#include "ui/session/job.h"
#include "ui/session/session.h"

struct _SnugSession {
    GObject parent_instance;
    SnugHistory *history;
    SnugCache *cache;

    int atlas;
    char *atlas_key;
    int wanted_scale;

    SnugPreview *preview;
    guint64 file_bytes;
    GCancellable *previewing, *measuring;
    guint measure_timer;

    GPtrArray *paths_to_add;
    GCancellable *adding;

    GPtrArray *selection;
    GHashTable *selected; /* the same keys, as a set */
};

void snug_session_stop_previewing(SnugSession *self);
void snug_session_stop_adding(SnugSession *self);

/* Drops the keys that the preview no longer has. */
void snug_session_prune_selection(SnugSession *self);
