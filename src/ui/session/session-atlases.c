/* Making, naming and deleting atlases. */
#include "ui/session/session-private.h"
#include "ui/session/subfolder-atlas.h"

SnugPlan *
snug_session_get_plan(SnugSession *self)
{
    const SnugPreview *preview = self->preview;
    if (!preview || !snug_check_plan_stands(preview->plan, snug_session_get_project(self), NULL))
        return NULL;
    return snug_plans_find(preview->plans, snug_session_get_where(self));
}

static gboolean
is_taken(SnugSession *self, const char *name, const SnugPlan *except)
{
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    for (guint i = 0; self->preview && i < self->preview->plans->len; i++) {
        const SnugPlan *plan = self->preview->plans->pdata[i];
        g_autofree char *other = g_utf8_casefold(plan->name, -1);
        if (plan != except && g_str_equal(other, wanted))
            return TRUE;
    }
    return FALSE;
}

char *
snug_session_unused_atlas_name(SnugSession *self, const char *stem)
{
    char *name = g_strdup(stem);
    for (int number = 2; is_taken(self, name, NULL); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", stem, number);
    }
    return name;
}

gboolean
snug_session_check_atlas_name(SnugSession *self, const char *name, const SnugPlan *plan, GError **error)
{
    SnugSettings scratch = *snug_settings_defaults();
    if (is_taken(self, name, plan))
        return snug_fail(error, SNUG_ERROR_USAGE, _("There is already an atlas named “%s”"), name);
    return snug_settings_parse(&scratch, snug_setting_find("name"), name, error);
}

static void
commit_and_show(SnugSession *self, SnugProject *draft, SnugWhere where)
{
    snug_session_commit(self, draft, NULL);
    snug_session_set_where(self, where);
}

void
snug_session_add_atlas(SnugSession *self, const char *name)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    commit_and_show(self, draft, (SnugWhere){(int)snug_project_add_atlas(draft, name)});
}

void
snug_session_rename_atlas(SnugSession *self, const char *name)
{
    const SnugPlan *plan = snug_session_get_plan(self);
    if (!plan || g_str_equal(plan->name, name))
        return;
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    SnugWhere where = plan->where;
    /* A name at one folder would neither outrank `join` nor reach the atlas's other folders. */
    if (where.key && snug_subfolder_atlas_is_joined(plan))
        where = (SnugWhere){(int)snug_subfolder_atlas_detach(draft, plan)};
    snug_project_set(draft, where, "name", name, NULL);
    commit_and_show(self, draft, where);
}

void
snug_session_duplicate_atlas(SnugSession *self)
{
    const SnugPlan *plan = snug_session_get_plan(self);
    if (!plan)
        return;
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    g_autofree char *name = snug_session_unused_atlas_name(self, plan->name);
    SnugWhere copy = {(int)(plan->where.key ? snug_subfolder_atlas_copy(draft, plan, name)
                                            : snug_project_duplicate_atlas(draft, (guint)self->atlas))};
    snug_project_set(draft, copy, "name", name, NULL);
    commit_and_show(self, draft, copy);
}

void
snug_session_delete_atlas(SnugSession *self)
{
    const SnugPlan *plan = snug_session_get_plan(self);
    if (!plan)
        return;
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    if (plan->where.key) {
        snug_subfolder_atlas_remove(draft, plan);
    } else {
        snug_project_remove_atlas(draft, (guint)self->atlas);
        self->atlas = MAX(self->atlas - 1, 0);
    }
    g_autofree char *text = g_strdup_printf(_("“%s” was deleted; its images are untouched"), plan->name);
    self->wants_rule = FALSE;
    snug_session_select(self, NULL, 0);
    snug_session_commit(self, draft, NULL);
    snug_session_notify(self, text);
}

void
snug_session_set_each_folder(SnugSession *self, gboolean each_folder)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    snug_project_set(draft, (SnugWhere){self->atlas}, "each-folder", each_folder ? "true" : "false", NULL);
    snug_session_commit(self, draft, NULL);
}

void
snug_ask_for_repack(SnugProject *draft, SnugWhere where)
{
    SnugSettings settings;
    snug_project_resolve(draft, where, &settings);
    g_autofree char *count = g_strdup_printf("%d", settings.repack_count + 1);
    snug_project_set(draft, where, "repack", count, NULL);
}

void
snug_session_repack(SnugSession *self)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self);
    snug_ask_for_repack(draft, snug_session_get_where(self));
    snug_session_commit(self, draft, NULL);
}
