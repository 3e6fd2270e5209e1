#include "ui/session/session-private.h"

typedef struct {
    SnugProject *base, *draft;
    guint atlas;
    GPtrArray *paths;
    GPtrArray *prefixed; /* the names of the folders that would have clashed */
} Addition;

static void start_adding(SnugSession *self);

SnugWhere
snug_session_home_of(SnugSession *self, const SnugSetting *setting)
{
    const SnugProject *project = snug_session_get_project(self);
    SnugWhere atlas = snug_session_get_where(self);
    gboolean is_alone = project->atlases->len == 1 && !atlas.key;
    if (!(setting->scope & SNUG_AT_PROJECT) || snug_project_get_own(project, atlas, setting->key))
        return atlas;
    return is_alone || !(setting->scope & SNUG_AT_ATLAS) ? SNUG_WHOLE_PROJECT : atlas;
}

static gboolean
set_in_draft(SnugSession *self, SnugProject *draft, const char *key, const char *setting, const char *value,
             GError **error)
{
    SnugWhere where =
        key ? (SnugWhere){self->atlas, key} : snug_session_home_of(self, snug_setting_find(setting));
    return snug_project_set(draft, where, setting, value, error);
}

gboolean
snug_session_set(SnugSession *self, const GPtrArray *keys, const char *setting, const char *value,
                 const char *gesture, GError **error)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    for (guint i = 0; i < (keys ? keys->len : 1); i++)
        if (!set_in_draft(self, draft, keys ? keys->pdata[i] : NULL, setting, value, error))
            return FALSE;
    snug_session_commit(self, draft, gesture);
    return TRUE;
}

gboolean
snug_session_apply_fixes(SnugSession *self, const GArray *fixes, GError **error)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    for (guint i = 0; i < fixes->len; i++) {
        const SnugFix *fix = &g_array_index(fixes, SnugFix, i);
        if (!set_in_draft(self, draft, fix->key, fix->setting, fix->value, error))
            return FALSE;
    }
    snug_session_commit(self, draft, NULL);
    return TRUE;
}

void
snug_session_remove_selection(SnugSession *self)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    for (guint i = 0; i < self->selection->len; i++)
        snug_project_remove_source(draft, (guint)self->atlas, self->selection->pdata[i]);
    snug_session_select(self, NULL, 0);
    snug_session_commit(self, draft, NULL);
}

static void
add_folder(Addition *addition, const char *path)
{
    SnugProject *draft = addition->draft;
    gboolean clashes = snug_project_atlas(draft, addition->atlas)->sources->len > 0 &&
                       snug_plan_would_clash(draft, addition->atlas, path);
    snug_project_add_source(draft, addition->atlas, path);
    if (clashes) {
        g_autofree char *key = snug_key_for_path(path);
        snug_project_set(draft, (SnugWhere){(int)addition->atlas, key}, "prefix-folder", "true", NULL);
        g_ptr_array_add(addition->prefixed, g_filename_display_basename(path));
    }
}

static void
add_paths(gpointer data, GCancellable *cancellable)
{
    Addition *addition = data;
    addition->draft = snug_project_copy(addition->base);
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < addition->paths->len && !g_cancellable_is_cancelled(cancellable); i++) {
        char *path = addition->paths->pdata[i];
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            add_folder(addition, path);
        else
            g_ptr_array_add(files, path);
    }
    if (files->len > 0)
        snug_project_add_sources(addition->draft, addition->atlas, (const char *const *)files->pdata);
}

static void
paths_added(gpointer owner, gpointer data)
{
    SnugSession *self = owner;
    Addition *addition = data;
    /* The draft lacks whatever was edited meanwhile. */
    if (addition->base != snug_session_get_project(self)) {
        start_adding(self);
        return;
    }
    g_ptr_array_set_size(self->paths_to_add, 0);
    snug_session_commit(self, addition->draft, NULL);
    g_signal_emit_by_name(self, "status-changed");
    for (guint i = 0; i < addition->prefixed->len; i++) {
        g_autofree char *text = g_strdup_printf(_("Some names were taken, so the new ones start with “%s/”"),
                                                (char *)addition->prefixed->pdata[i]);
        snug_session_notify(self, text);
    }
}

static void
free_addition(gpointer data)
{
    g_autofree Addition *addition = data;
    snug_project_unref(addition->base);
    g_clear_pointer(&addition->draft, snug_project_unref);
    g_ptr_array_unref(addition->paths);
    g_ptr_array_unref(addition->prefixed);
}

static void
start_adding(SnugSession *self)
{
    static const SnugJob job = {add_paths, paths_added, free_addition};
    Addition *addition = g_new(Addition, 1);
    *addition = (Addition){
        .base = snug_project_ref(snug_session_get_project(self)),
        .atlas = (guint)self->atlas,
        .paths = g_ptr_array_new_with_free_func(g_free),
        .prefixed = g_ptr_array_new_with_free_func(g_free),
    };
    for (guint i = 0; i < self->paths_to_add->len; i++)
        g_ptr_array_add(addition->paths, g_strdup(self->paths_to_add->pdata[i]));
    snug_job_start(&self->adding, &job, self, addition);
}

void
snug_session_add_paths(SnugSession *self, const char *const *paths)
{
    for (; *paths; paths++)
        g_ptr_array_add(self->paths_to_add, g_strdup(*paths));
    start_adding(self);
    g_signal_emit_by_name(self, "status-changed");
}

void
snug_session_stop_adding(SnugSession *self)
{
    snug_job_cancel(&self->adding);
    g_ptr_array_set_size(self->paths_to_add, 0);
}
