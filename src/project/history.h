/* Undo and redo: a stack of projects. */
#pragma once

#include "project/project.h"

typedef struct SnugHistory SnugHistory;

/* `project` counts as saved. `release` gives up the reference to a step that is dropped. */
SnugHistory *snug_history_new(SnugProject *project, GDestroyNotify release);
void snug_history_free(SnugHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugHistory, snug_history_free)

SnugProject *snug_history_current(const SnugHistory *history);

/* Makes `project` current, unless it equals the current one. Edits in a row that share a `gesture` other than
 * NULL, such as the steps of one drag, are undone together. Returns whether anything changed. */
gboolean snug_history_push(SnugHistory *history, SnugProject *project, const char *gesture);

gboolean snug_history_can_undo(const SnugHistory *history);
gboolean snug_history_can_redo(const SnugHistory *history);
void snug_history_undo(SnugHistory *history);
void snug_history_redo(SnugHistory *history);

/* Takes what snug_project_save() returned. From then on, every step has that file's path. */
void snug_history_mark_saved(SnugHistory *history, SnugProject *saved);
gboolean snug_history_is_modified(const SnugHistory *history);
