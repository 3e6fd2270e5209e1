/* `pack` and `export`. */
#include "cli/export.h"

#include "base/names.h"
#include "cli/depfile.h"
#include "cli/print.h"
#include "cli/report.h"
#include "cli/watch.h"
#include "project/project-file.h"

static void
print_faults(const SnugArguments *arguments, const SnugReport *report)
{
    /* Atlases often have a problem in common, which is printed once. */
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < report->atlases->len; i++)
        g_ptr_array_extend(all, ((const SnugAtlasReport *)report->atlases->pdata[i])->problems, NULL, NULL);
    g_autoptr(GPtrArray) problems = snug_problems_new();
    snug_problems_append(problems, all);
    snug_print_problems(problems, arguments->quiet);
    for (guint i = 0; i < report->in_the_way->len; i++) {
        g_autofree char *line = g_strdup_printf(_("%s is in the way; --overwrite replaces it"),
                                                (const char *)report->in_the_way->pdata[i]);
        snug_print_error(line);
    }
}

gboolean
snug_export_and_print(const SnugArguments *arguments, SnugProject *project, SnugScannedFunc scanned,
                      gpointer data, GError **error)
{
    SnugExportOptions options = {
        .output = arguments->output,
        .atlases = arguments->atlases->len ? (const char *const *)arguments->atlases->pdata : NULL,
        .overwrite = arguments->overwrite,
        .dry_run = arguments->dry_run || arguments->check,
        .enforce_budgets = TRUE,
        .progress = arguments->quiet ? NULL : snug_print_progress,
        .scanned = scanned,
        .scanned_data = data,
    };
    g_autoptr(SnugReport) report = NULL;
    GError *fault = NULL;
    gboolean is_done = snug_export(arguments->cache, project, &options, &report, NULL, &fault);
    if (options.progress)
        options.progress(1, NULL);
    if (is_done && arguments->check && snug_report_count_changes(report) > 0)
        snug_fail(&fault, SNUG_ERROR_REFUSED, _("%s is out of date"), report->output);
    else if (is_done && arguments->depfile && !options.dry_run)
        snug_write_depfile(report, arguments->depfile, &fault);

    print_faults(arguments, report);
    if (arguments->json)
        snug_print_report_json(report, fault);
    else if (is_done && !arguments->quiet)
        snug_print_report(report, options.dry_run);
    if (fault)
        g_propagate_error(error, fault);
    return fault == NULL;
}

/* Saving over a project would lose its edits, and over anything else, more. */
static gboolean
check_may_save(const SnugArguments *arguments, const SnugProject *project, GError **error)
{
    if (!snug_is_project_path(arguments->save))
        return snug_fail(error, SNUG_ERROR_USAGE, _("%s: a project’s name must end with .snug"),
                         arguments->save);
    g_autofree char *folder = g_path_get_dirname(project->path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR) && !snug_path_below(project->output, folder))
        return snug_fail(error, SNUG_ERROR_INVALID, "%s: %s", folder, _("there is no such file or folder"));
    if (arguments->overwrite || !g_file_test(arguments->save, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(SnugProject) existing = snug_project_load(arguments->save, NULL);
    return (existing && snug_project_equal(existing, project)) ||
           snug_fail(error, SNUG_ERROR_OVERWRITE, _("%s is in the way; --overwrite replaces it"),
                     arguments->save);
}

gboolean
snug_command_pack(const SnugArguments *arguments, GError **error)
{
    if (!arguments->output)
        return snug_arguments_misused(arguments, error);
    g_autoptr(SnugProject) project = snug_arguments_project(arguments, FALSE, error);
    if (!project)
        return FALSE;
    snug_project_set_output(project, arguments->output);
    if (!arguments->save)
        return snug_export_and_print(arguments, project, NULL, NULL, error);

    project->path = g_canonicalize_filename(arguments->save, NULL);
    if (!check_may_save(arguments, project, error) ||
        !snug_export_and_print(arguments, project, NULL, NULL, error))
        return FALSE;
    g_autoptr(SnugProject) saved = arguments->dry_run || arguments->check
                                       ? snug_project_ref(project)
                                       : snug_project_save(project, project->path, error);
    return saved != NULL;
}

gboolean
snug_command_export(const SnugArguments *arguments, GError **error)
{
    g_autoptr(SnugProject) project = snug_arguments_project(arguments, TRUE, error);
    if (!project || !arguments->watch || (!project->output && !arguments->output))
        return project && snug_export_and_print(arguments, project, NULL, NULL, error);

    snug_watch_and_export(arguments);
}
