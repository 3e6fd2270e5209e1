#include "cli/depfile.h"

#include "atlas/companions.h"

static void
append_path(GString *text, const char *path)
{
    for (const char *c = path; *c; c++) {
        if (strchr(" #:", *c))
            g_string_append_c(text, '\\');
        else if (*c == '$')
            g_string_append_c(text, '$');
        /* Make cannot escape these, but its wildcard matches them. */
        g_string_append_c(text, strchr(";=|", *c) ? '?' : *c);
    }
    /* Make would take "New folder (2)" for a member of an archive. */
    if (g_str_has_suffix(path, ")") && g_file_test(path, G_FILE_TEST_IS_DIR))
        g_string_append(text, "/.");
}

/* They are in order, and each is there once. */
typedef struct {
    GPtrArray *paths;
    GHashTable *listed;
} Inputs;

static void
list_input(const Inputs *inputs, const char *path)
{
    if (!path || g_hash_table_contains(inputs->listed, path))
        return;
    char *copy = g_strdup(path);
    g_ptr_array_add(inputs->paths, copy);
    g_hash_table_add(inputs->listed, copy);
}

static void
list_all(const Inputs *inputs, const GPtrArray *paths)
{
    for (guint i = 0; i < paths->len; i++)
        list_input(inputs, paths->pdata[i]);
}

/* Folders count too, since a file that is added to one changes its time. */
static void
list_plan(const Inputs *inputs, const SnugPlan *plan)
{
    g_autoptr(GPtrArray) companions = snug_plan_list_companions(plan);
    list_input(inputs, plan->project->path);
    list_all(inputs, companions);
    list_all(inputs, snug_project_atlas(plan->project, plan->where.atlas)->sources);
    list_all(inputs, plan->folders);
    for (guint i = 0; i < plan->sources->len; i++)
        list_input(inputs, ((const SnugSource *)plan->sources->pdata[i])->path);
}

/* The rule's target is the file itself: unchanged outputs keep their times, so they could not serve as its
 * stamp. */
gboolean
snug_write_depfile(const SnugReport *report, const char *path, GError **error)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < report->atlases->len; i++)
        list_plan(&(Inputs){inputs, listed}, ((const SnugAtlasReport *)report->atlases->pdata[i])->plan);
    list_all(&(Inputs){inputs, listed}, report->skins);

    g_autoptr(GString) text = g_string_new(NULL);
    append_path(text, path);
    g_string_append_c(text, ':');
    for (guint i = 0; i < inputs->len; i++)
        append_path(g_string_append(text, " \\\n  "), inputs->pdata[i]);
    /* An empty rule for each keeps make going when one has been deleted. */
    for (guint i = 0; i < inputs->len; i++) {
        append_path(g_string_append_c(text, '\n'), inputs->pdata[i]);
        g_string_append_c(text, ':');
    }
    g_string_append_c(text, '\n');
    return g_file_set_contents(path, text->str, (gssize)text->len, error);
}
