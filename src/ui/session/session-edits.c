#include "ui/session/session-private.h"

static gboolean
has_many_atlases(const SnugProject *project)
{
    return project->atlases->len > 1 || snug_project_get_own(project, (SnugWhere){0}, "each-folder");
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

void
snug_session_remove_selection(SnugSession *self)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    for (guint i = 0; i < self->selection->len; i++)
        snug_project_remove_source(draft, (guint)self->atlas, self->selection->pdata[i]);
    snug_session_select(self, NULL, 0);
    snug_session_commit(self, draft, NULL);
}
