#include "project/rules.h"
#include "ui/session/session-private.h"

static constexpr gsize CACHE_BYTES = (gsize)1 << 30;

G_DEFINE_FINAL_TYPE(SnugSession, snug_session, G_TYPE_OBJECT)

static void
snug_session_finalize(GObject *object)
{
    SnugSession *self = SNUG_SESSION(object);
    snug_session_stop_previewing(self);
    snug_session_stop_editing(self);
    snug_session_set_preview(self, NULL);
    snug_survey_replace(&self->survey, NULL);
    snug_release_in_background(self->cache, (GDestroyNotify)snug_cache_unref);
    snug_history_free(self->history);
    g_free(self->atlas_key);
    g_hash_table_unref(self->selected);
    g_ptr_array_unref(self->selection);
    G_OBJECT_CLASS(snug_session_parent_class)->finalize(object);
}

static void
snug_session_class_init(SnugSessionClass *class)
{
    static const char *const signals[] = {"opened",         "project-changed",   "preview-changed",
                                          "survey-changed", "selection-changed", "status-changed"};
    G_OBJECT_CLASS(class)->finalize = snug_session_finalize;
    for (guint i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_new(signals[i], SNUG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("notice", SNUG_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void
release_step(gpointer project)
{
    snug_release_in_background(project, (GDestroyNotify)snug_project_unref);
}

static void
snug_session_init(SnugSession *self)
{
    g_autoptr(SnugProject) project = snug_project_new();
    self->history = snug_history_new(project, release_step);
    self->cache = snug_cache_new(CACHE_BYTES);
    self->wanted_scale = SNUG_SCALE_FULL;
    self->selection = g_ptr_array_new();
    self->selected = g_hash_table_new(g_str_hash, g_str_equal);
}

SnugSession *
snug_session_new(void)
{
    return g_object_new(SNUG_TYPE_SESSION, NULL);
}

SnugCache *
snug_session_get_cache(SnugSession *self)
{
    return self->cache;
}

void
snug_session_notify(SnugSession *self, const char *text)
{
    g_signal_emit_by_name(self, "notice", text);
}

void
snug_session_follow(SnugSession *self, const char *signal, GCallback update, gpointer object)
{
    g_signal_connect_object(self, signal, update, object, G_CONNECT_SWAPPED);
    ((void (*)(gpointer))update)(object);
}

static void
changed(SnugSession *self)
{
    if (self->atlas >= (int)snug_session_get_project(self)->atlases->len) {
        self->atlas = 0;
        g_clear_pointer(&self->atlas_key, g_free);
    }
    self->wants_rule &= !self->atlas_key && snug_project_get_own(snug_session_get_project(self),
                                                                 (SnugWhere){self->atlas}, "each-folder");
    snug_session_refresh(self);
    g_signal_emit_by_name(self, "project-changed");
}

SnugProject *
snug_session_get_project(SnugSession *self)
{
    return snug_history_current(self->history);
}

void
snug_session_open(SnugSession *self, SnugProject *project)
{
    snug_session_stop_editing(self);
    snug_session_select(self, NULL, 0);
    snug_release_in_background(self->history, (GDestroyNotify)snug_history_free);
    self->history = snug_history_new(project, release_step);
    snug_cache_give_up_room(self->cache);
    self->atlas = 0;
    g_clear_pointer(&self->atlas_key, g_free);
    self->wanted_scale = SNUG_SCALE_FULL;
    snug_session_set_preview(self, NULL);
    snug_survey_replace(&self->survey, NULL);
    self->wants_rule = FALSE;
    g_signal_emit_by_name(self, "preview-changed");
    g_signal_emit_by_name(self, "survey-changed");
    g_signal_emit_by_name(self, "opened");
    changed(self);
}

void
snug_session_mark_saved(SnugSession *self, SnugProject *saved)
{
    snug_history_mark_saved(self->history, saved);
    changed(self);
}

gboolean
snug_session_is_modified(SnugSession *self)
{
    return snug_history_is_modified(self->history);
}

SnugProject *
snug_session_draft(SnugSession *self)
{
    return snug_project_copy(snug_session_get_project(self));
}

void
snug_session_commit(SnugSession *self, SnugProject *draft, const char *gesture)
{
    if (snug_history_push(self->history, draft, gesture))
        changed(self);
}

gboolean
snug_session_can_undo(SnugSession *self)
{
    return snug_history_can_undo(self->history);
}

gboolean
snug_session_can_redo(SnugSession *self)
{
    return snug_history_can_redo(self->history);
}

void
snug_session_undo(SnugSession *self)
{
    snug_history_undo(self->history);
    changed(self);
}

void
snug_session_redo(SnugSession *self)
{
    snug_history_redo(self->history);
    changed(self);
}

SnugWhere
snug_session_get_where(SnugSession *self)
{
    return (SnugWhere){self->atlas, self->atlas_key};
}

void
snug_session_set_where(SnugSession *self, SnugWhere where)
{
    if (snug_where_equal(where, snug_session_get_where(self)) ||
        where.atlas >= (int)snug_session_get_project(self)->atlases->len)
        return;
    g_autofree char *old_key = self->atlas_key;
    self->atlas = where.atlas;
    self->atlas_key = g_strdup(where.key);
    self->wants_rule = TRUE;
    snug_session_select(self, NULL, 0);
    changed(self);
}

int
snug_session_get_scale(SnugSession *self)
{
    SnugSettings settings;
    snug_project_resolve(snug_session_get_project(self), snug_session_get_where(self), &settings);
    return snug_settings_nearest_scale(&settings, self->wanted_scale);
}

void
snug_session_set_scale(SnugSession *self, int scale)
{
    int shown = snug_session_get_scale(self);
    self->wanted_scale = scale;
    if (snug_session_get_scale(self) != shown)
        changed(self);
}
