/* Notices when a project's art changes on disk. The watching is done on a thread of its own. */
#pragma once

#include "atlas/plan.h"

typedef struct SnugWatcher SnugWatcher;

typedef struct {
    gboolean art;       /* a source, a folder of them, or another file that the output depends on */
    gboolean project;   /* the project's own file */
    GPtrArray *renames; /* an old path, its new path, and so on; for snug_project_relink() */
} SnugChanges;

/* It is called in the main context that made the watcher, once a burst of changes has settled. */
typedef void (*SnugChangesFunc)(const SnugChanges *changes, gpointer data);

SnugWatcher *snug_watcher_new(SnugChangesFunc func, gpointer data);
void snug_watcher_free(SnugWatcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugWatcher, snug_watcher_free)

/* Watches what these plans were made from, in place of what it watched before. `project_path` may be NULL,
 * and so may `plans`. This returns at once. */
void snug_watcher_follow(SnugWatcher *watcher, const char *project_path, GPtrArray *plans);
