#include "project/history.h"

#include "project/project-file.h"

struct SnugHistory {
    GPtrArray *steps;
    guint current;
    char *gesture; /* of the edit that made the current step, while it can still be continued */
    SnugProject *saved;
    gboolean is_modified;
};

SnugHistory *
snug_history_new(SnugProject *project, GDestroyNotify release)
{
    SnugHistory *history = g_new0(SnugHistory, 1);
    history->steps = g_ptr_array_new_with_free_func(release);
    g_ptr_array_add(history->steps, snug_project_ref(project));
    history->saved = snug_project_ref(project);
    return history;
}

void
snug_history_free(SnugHistory *history)
{
    g_ptr_array_unref(history->steps);
    snug_project_unref(history->saved);
    g_free(history->gesture);
    g_free(history);
}

SnugProject *
snug_history_current(const SnugHistory *history)
{
    return history->steps->pdata[history->current];
}

/* A step from before Save As gets the new path when it becomes current again. */
static void
go_to(SnugHistory *history, guint step, const char *gesture)
{
    history->current = step;
    g_free(history->gesture);
    history->gesture = g_strdup(gesture);

    SnugProject *project = snug_history_current(history);
    history->is_modified = !snug_project_equal(project, history->saved);
    if (g_strcmp0(project->path, history->saved->path) == 0)
        return;
    SnugProject *moved = snug_project_copy(project);
    g_free(moved->path);
    moved->path = g_strdup(history->saved->path);
    history->steps->pdata[step] = moved;
    snug_project_unref(project);
}

gboolean
snug_history_push(SnugHistory *history, SnugProject *project, const char *gesture)
{
    if (snug_project_equal(project, snug_history_current(history)))
        return FALSE;
    gboolean continues = gesture && g_strcmp0(gesture, history->gesture) == 0;
    g_ptr_array_set_size(history->steps, (int)history->current + (continues ? 0 : 1));
    /* A gesture that ends where it began leaves nothing to undo. */
    gboolean is_back = continues && snug_project_equal(project, history->steps->pdata[history->current - 1]);
    if (!is_back)
        g_ptr_array_add(history->steps, snug_project_ref(project));
    go_to(history, history->steps->len - 1, is_back ? NULL : gesture);
    return TRUE;
}

gboolean
snug_history_can_undo(const SnugHistory *history)
{
    return history->current > 0;
}

gboolean
snug_history_can_redo(const SnugHistory *history)
{
    return history->current + 1 < history->steps->len;
}

void
snug_history_undo(SnugHistory *history)
{
    if (snug_history_can_undo(history))
        go_to(history, history->current - 1, NULL);
}

void
snug_history_redo(SnugHistory *history)
{
    if (snug_history_can_redo(history))
        go_to(history, history->current + 1, NULL);
}

void
snug_history_mark_saved(SnugHistory *history, SnugProject *saved)
{
    SnugProject *old = history->saved;
    history->saved = snug_project_ref(saved);
    snug_project_unref(old);
    go_to(history, history->current, NULL);
}

gboolean
snug_history_is_modified(const SnugHistory *history)
{
    return history->is_modified;
}
