#include "atlas/problem.h"

static void
clear_fix(gpointer data)
{
    SnugFix *fix = data;
    g_free(fix->label);
    g_free(fix->key);
    g_free(fix->value);
}

static void
clear_problem(gpointer data)
{
    SnugProblem *problem = data;
    g_free(problem->path);
    g_free(problem->message);
    g_array_unref(problem->fixes);
}

static void
release_problem(gpointer problem)
{
    g_atomic_rc_box_release_full(problem, clear_problem);
}

GPtrArray *
snug_problems_new(void)
{
    return g_ptr_array_new_with_free_func(release_problem);
}

SnugProblem *
snug_problems_add(GPtrArray *problems, SnugProblemKind kind, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    SnugProblem *problem = g_atomic_rc_box_new(SnugProblem);
    *problem = (SnugProblem){kind, g_strdup(path), g_utf8_make_valid(message, -1),
                             g_array_new(FALSE, FALSE, sizeof(SnugFix))};
    g_array_set_clear_func(problem->fixes, clear_fix);
    g_ptr_array_add(problems, problem);
    return problem;
}

void
snug_problems_append(GPtrArray *problems, const GPtrArray *more)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; more->len > 0 && i < problems->len; i++)
        g_hash_table_add(listed, ((SnugProblem *)problems->pdata[i])->message);
    for (guint i = 0; i < more->len; i++)
        if (g_hash_table_add(listed, ((SnugProblem *)more->pdata[i])->message))
            g_ptr_array_add(problems, g_atomic_rc_box_acquire(more->pdata[i]));
}

void
snug_problem_add_fix(SnugProblem *problem, const char *label, const char *key, const char *setting,
                     const char *value)
{
    SnugFix fix = {g_strdup(label), g_strdup(key), setting, g_strdup(value)};
    g_array_append_val(problem->fixes, fix);
}

void
snug_problem_offer_exclusion(SnugProblem *problem, const char *key)
{
    snug_problem_add_fix(problem, _("Exclude"), key, "exclude", "true");
}

gboolean
snug_problem_is_fault(const SnugProblem *problem)
{
    return problem->kind <= SNUG_PROBLEM_BUDGET;
}

gboolean
snug_problem_blocks_export(const SnugProblem *problem)
{
    return problem->kind < SNUG_PROBLEM_BUDGET;
}

gboolean
snug_problems_block_export(const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++)
        if (snug_problem_blocks_export(problems->pdata[i]))
            return TRUE;
    return FALSE;
}

const char *
snug_problem_kind_id(SnugProblemKind kind)
{
    static const char *const ids[] = {
        [SNUG_PROBLEM_MISSING] = "missing",
        [SNUG_PROBLEM_BROKEN] = "broken",
        [SNUG_PROBLEM_OVERSIZED] = "oversized",
        [SNUG_PROBLEM_CLASH] = "clash",
        [SNUG_PROBLEM_SETTINGS] = "settings",
        [SNUG_PROBLEM_BUDGET] = "budget",
        [SNUG_PROBLEM_NOTE] = "note",
        [SNUG_PROBLEM_SHARED_NAME] = "shared-name",
        [SNUG_PROBLEM_SHARED_PIXELS] = "shared-pixels",
        [SNUG_PROBLEM_FAINT_PIXELS] = "faint-pixels",
        [SNUG_PROBLEM_LAST_PAGE] = "last-page",
        [SNUG_PROBLEM_SHRINKABLE] = "shrinkable",
    };
    return ids[kind];
}
