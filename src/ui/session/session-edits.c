#include "ui/session/session-private.h"

static gboolean
has_many_atlases(const SnugProject *project)
{
    return project->atlases->len > 1 || snug_project_get_own(project, (SnugWhere){}, "each-folder");
}

gboolean
snug_session_has_many_atlases(SnugSession *self)
{
    return has_many_atlases(snug_session_get_project(self));
}

SnugWhere
snug_project_home_of(const SnugProject *project, SnugWhere atlas, const SnugSetting *setting)
{
    if (!(setting->scope & SNUG_AT_PROJECT) || snug_project_get_own(project, atlas, setting->key))
        return atlas;
    return has_many_atlases(project) && (setting->scope & SNUG_AT_ATLAS) ? atlas : SNUG_WHOLE_PROJECT;
}

SnugWhere
snug_session_home_of(SnugSession *self, const SnugSetting *setting)
{
    return snug_project_home_of(snug_session_get_project(self), snug_session_get_where(self), setting);
}

gboolean
snug_session_set(SnugSession *self, const GPtrArray *keys, const char *setting, const char *value,
                 const char *gesture, GError **error)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    gboolean is_set =
        keys ? snug_project_set_at_keys(draft, (guint)self->atlas, (const char *const *)keys->pdata,
                                        keys->len, setting, value, error)
             : snug_project_set(draft, snug_session_home_of(self, snug_setting_find(setting)), setting, value,
                                error);
    if (is_set)
        snug_session_commit(self, draft, gesture);
    return is_set;
}

void
snug_session_remove_selection(SnugSession *self)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    snug_project_remove_sources(draft, (guint)self->atlas, (const char *const *)self->selection->pdata,
                                self->selection->len);
    snug_session_select(self, NULL, 0);
    snug_session_commit(self, draft, NULL);
}
