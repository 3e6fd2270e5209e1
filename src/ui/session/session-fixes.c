/* Mending what the survey found. */
#include "base/names.h"
#include "ui/session/session-private.h"

typedef struct {
    SnugSurvey *survey;
    GArray *findings;
} Mending;

typedef struct {
    char *old_path, *new_path;
} Relinking;

static gboolean
mend(SnugProject *draft, gpointer data, GError **error)
{
    const Mending *mending = data;
    if (!snug_check_plan_stands(mending->survey->plans->pdata[0], draft, error))
        return FALSE;
    for (guint i = 0; i < mending->findings->len; i++) {
        const SnugFinding *finding = &g_array_index(mending->findings, SnugFinding, i);
        for (guint j = 0; j < finding->problem->fixes->len; j++) {
            const SnugFix *fix = &g_array_index(finding->problem->fixes, SnugFix, j);
            SnugWhere where = finding->plan->where;
            where = fix->key ? (SnugWhere){where.atlas, fix->key}
                             : snug_project_home_of(draft, where, snug_setting_find(fix->setting));
            if (!snug_project_set(draft, where, fix->setting, fix->value, error))
                return FALSE;
        }
    }
    return TRUE;
}

static void
free_mending(gpointer data)
{
    g_autofree Mending *mending = data;
    g_array_unref(mending->findings);
    snug_survey_unref(mending->survey);
}

void
snug_session_fix(SnugSession *self, SnugSurvey *survey, const SnugFinding *findings, guint count)
{
    static const SnugSlowEdit edit = {mend, NULL, free_mending};
    Mending *mending = g_new(Mending, 1);
    *mending =
        (Mending){snug_survey_ref(survey),
                  g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(SnugFinding)), findings, count)};
    snug_session_queue_edit(self, &edit, mending);
}

/* Sources that are still in the old folder stay as they are. */
static gboolean
relink(SnugProject *draft, gpointer data, GError **error)
{
    const Relinking *relinking = data;
    g_autoptr(GPtrArray) renames = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < draft->atlases->len; i++) {
        const GPtrArray *sources = snug_project_atlas(draft, i)->sources;
        for (guint j = 0; j < sources->len; j++) {
            const char *old_path = sources->pdata[j];
            const char *rest = snug_path_below(old_path, relinking->old_path);
            g_autofree char *new_path = rest ? g_build_filename(relinking->new_path, rest, NULL) : NULL;
            if (new_path && !g_file_test(old_path, G_FILE_TEST_EXISTS) &&
                g_file_test(new_path, G_FILE_TEST_EXISTS)) {
                g_ptr_array_add(renames, g_strdup(old_path));
                g_ptr_array_add(renames, g_steal_pointer(&new_path));
            }
        }
    }
    g_autofree char *name = g_filename_display_basename(relinking->new_path);
    return snug_project_follow_renames(draft, renames) ||
           snug_fail(error, SNUG_ERROR_REFUSED, _("Nothing that is missing is in “%s”"), name);
}

static void
free_relinking(gpointer data)
{
    g_autofree Relinking *relinking = data;
    g_free(relinking->old_path);
    g_free(relinking->new_path);
}

void
snug_session_relink(SnugSession *self, const char *old_path, const char *new_path)
{
    static const SnugSlowEdit edit = {relink, NULL, free_relinking};
    Relinking *relinking = g_new(Relinking, 1);
    *relinking = (Relinking){g_strdup(old_path), g_strdup(new_path)};
    snug_session_queue_edit(self, &edit, relinking);
}
