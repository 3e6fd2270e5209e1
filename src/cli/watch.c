#include "cli/watch.h"

#include "atlas/watch.h"
#include "cli/export.h"
#include "cli/print.h"

typedef struct {
    const SnugArguments *arguments;
    SnugWatcher *watcher;
    GPtrArray *renames; /* as in SnugChanges: those that the project's file has not caught up with */
    gboolean has_scanned;
} Watch;

static void
follow(GPtrArray *plans, gpointer data)
{
    Watch *watch = data;
    snug_watcher_follow(watch->watcher, ((const SnugPlan *)plans->pdata[0])->project->path, plans);
    watch->has_scanned = TRUE;
}

/* The project's file is the user's, and may be open in the window, so renames are kept in memory. Those from
 * `first_new` on are announced. */
static void
apply_renames(const Watch *watch, SnugProject *draft, guint first_new)
{
    GPtrArray *renames = watch->renames;
    guint new_count = renames->len - first_new;
    for (guint i = 0; i < renames->len;) {
        const char *from = renames->pdata[i], *to = renames->pdata[i + 1];
        /* A file that is back under its name has its edits back: what was renamed is its backup. */
        if (g_file_test(from, G_FILE_TEST_EXISTS) || !snug_project_relink(draft, from, to)) {
            g_ptr_array_remove_range(renames, i, 2);
            continue;
        }
        if (renames->len - i <= new_count) {
            g_autofree char *note = g_strdup_printf(_("%s is now %s. It keeps its edits while this runs; "
                                                      "change the path in %s to keep them for good"),
                                                    from, to, draft->path);
            snug_print_note(note);
        }
        i += 2;
    }
}

/* A fault is printed and waited out, since the next save may mend it. */
static void
export_again(const SnugChanges *changes, gpointer data)
{
    Watch *watch = data;
    guint first_new = watch->renames->len;
    for (guint i = 0; changes && i < changes->renames->len; i++)
        g_ptr_array_add(watch->renames, g_strdup(changes->renames->pdata[i]));
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugProject) project = snug_arguments_project(watch->arguments, TRUE, &error);
    if (project) {
        apply_renames(watch, project, first_new);
        watch->has_scanned = FALSE;
        snug_export_and_print(watch->arguments, project, follow, watch, &error);
    }
    if (project && !watch->has_scanned) { /* the output folder was out of reach */
        g_autoptr(GPtrArray) plans = snug_plan_project(project, NULL);
        follow(plans, watch);
    }
    if (error)
        snug_print_error(error->message);
    fflush(stdout);
}

void
snug_watch_and_export(const SnugArguments *arguments)
{
    Watch watch = {arguments, .renames = g_ptr_array_new_with_free_func(g_free)};
    watch.watcher = snug_watcher_new(export_again, &watch);
    export_again(NULL, &watch);
    for (;;)
        g_main_context_iteration(NULL, TRUE);
}
