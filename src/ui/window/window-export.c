/* Export: the folder, the progress, and the question before anything of the user's is replaced. */
#include "export/export.h"
#include "ui/window/status-bar.h"
#include "ui/window/window-private.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 100 };

typedef enum {
    MAY_OVERWRITE = 1 << 0,
    MAY_EDIT_SKINS = 1 << 1,
    IS_UNASKED = 1 << 2, /* the art changed, and the artist is busy elsewhere */
} Consent;

struct SnugExporting {
    SnugCache *cache;
    SnugProject *project;
    Consent consent;
    GPtrArray *skin_changes;   /* that wait for consent; nothing was written if there are any */
    GCancellable *cancellable; /* not the job's, because even a cancelled export has an outcome to report */
    int progress;
    SnugReport *report;
    GError *error;
};

static void start_export(SnugWindow *self, Consent consent);

static void
update_actions(SnugWindow *self)
{
    const SnugProject *project = snug_session_get_project(self->session);
    gboolean can_start = !self->exporting && snug_project_has_sources(project);
    snug_window_enable(self, "export", can_start);
    snug_window_enable(self, "export-to", can_start);
    snug_window_enable(self, "cancel-export", self->exporting != NULL);
    snug_window_enable(self, "open-output", project->output != NULL);
}

static void
note_progress(double share, gpointer data)
{
    g_atomic_int_set(&((SnugExporting *)data)->progress, (int)(share * PROGRESS_STEPS));
}

static gboolean
show_progress(gpointer window)
{
    SnugWindow *self = window;
    snug_status_bar_show_progress(SNUG_STATUS_BAR(self->status_bar),
                                  (double)g_atomic_int_get(&self->exporting->progress) / PROGRESS_STEPS);
    return G_SOURCE_CONTINUE;
}

static void
list_skin_changes(const SnugReport *report, const char *resources_path, GPtrArray *lines)
{
    for (guint i = 0; i < report->engine_edits->len; i++) {
        const SnugEngineEdit *edit = report->engine_edits->pdata[i];
        g_autofree char *name = g_filename_display_basename(edit->path);
        for (guint j = 0; j < edit->changes->len && !g_str_equal(edit->path, resources_path); j++)
            g_ptr_array_add(lines, g_strdup_printf("%s, %s", name, (const char *)edit->changes->pdata[j]));
    }
}

static void
run_export(gpointer data, GCancellable *)
{
    SnugExporting *exporting = data;
    SnugSettings settings;
    snug_project_resolve(exporting->project, SNUG_WHOLE_PROJECT, &settings);
    SnugExportOptions options = {.overwrite = (exporting->consent & MAY_OVERWRITE) != 0,
                                 .dry_run = *settings.egret_skins && !(exporting->consent & MAY_EDIT_SKINS),
                                 .progress = note_progress,
                                 .progress_data = exporting};
    if (!snug_export(exporting->cache, exporting->project, &options, &exporting->report,
                     exporting->cancellable, &exporting->error) ||
        !options.dry_run)
        return;
    list_skin_changes(exporting->report, settings.egret_resources, exporting->skin_changes);
    if (exporting->skin_changes->len > 0)
        return;
    g_clear_pointer(&exporting->report, snug_report_free);
    exporting->consent |= MAY_EDIT_SKINS;
    run_export(exporting, NULL);
}

static void
consent_answered(gpointer window, const char *answer)
{
    if (!g_str_equal(answer, "cancel"))
        start_export(window, SNUG_WINDOW(window)->export_consent |
                                 (g_str_equal(answer, "replace") ? MAY_OVERWRITE : MAY_EDIT_SKINS));
}

static void
ask_to_overwrite(SnugWindow *self, const GPtrArray *paths)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < paths->len; i++)
        g_ptr_array_add(names, g_filename_display_basename(paths->pdata[i]));
    g_autofree char *body = snug_list_lines(ngettext("This file was not written by Snugsheet, or has been "
                                                     "edited since. Replacing it cannot be undone.",
                                                     "These files were not written by Snugsheet, or have "
                                                     "been edited since. Replacing them cannot be undone.",
                                                     paths->len),
                                            names);
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    snug_ask(self, ngettext("Replace File?", "Replace Files?", paths->len), body, answers, consent_answered);
}

static void
ask_to_edit_skins(SnugWindow *self, const GPtrArray *changes)
{
    g_autofree char *body =
        snug_list_lines(_("Export will point these images to the sheets, and change nothing else."), changes);
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"edit", _("_Update Skins"), ADW_RESPONSE_SUGGESTED}, {NULL}};
    snug_ask(self, _("Update the Skins?"), body, answers, consent_answered);
}

/* The problem may lie in another atlas or at another scale than the one that is shown. */
static void
explain_failure(SnugWindow *self, const SnugExporting *exporting)
{
    g_autoptr(GPtrArray) causes = g_ptr_array_new();
    for (guint i = 0; i < exporting->report->atlases->len; i++) {
        const GPtrArray *problems = ((SnugAtlasReport *)exporting->report->atlases->pdata[i])->problems;
        for (guint j = 0; j < problems->len; j++)
            if (snug_problem_blocks_export(problems->pdata[j]))
                g_ptr_array_add(causes, ((SnugProblem *)problems->pdata[j])->message);
    }
    const SnugPreview *preview = snug_session_get_preview(self->session);
    g_autofree char *body = snug_list_lines(causes->len ? NULL : exporting->error->message, causes);
    if (causes->len > 0 && preview && snug_problems_block_export(preview->atlas->problems))
        snug_status_bar_show_problems(SNUG_STATUS_BAR(self->status_bar));
    else
        snug_ask(self, _("Could Not Export"), body, (SnugAnswer[]){{"close", _("_Close")}, {NULL}}, NULL);
}

static void
announce(SnugWindow *self, const SnugReport *report)
{
    guint count = 0;
    for (guint i = 0; i < report->atlases->len; i++) {
        const GArray *files = ((SnugAtlasReport *)report->atlases->pdata[i])->files;
        for (guint j = 0; j < files->len; j++)
            count += g_array_index(files, SnugFileReport, j).state != SNUG_FILE_REMOVED;
    }
    g_autofree char *folder = g_filename_display_basename(report->output);
    g_autofree char *text =
        snug_report_count_changes(report) == 0
            ? g_strdup_printf(_("“%s” is up to date"), folder)
            : g_strdup_printf(ngettext("Exported %u file to “%s”", "Exported %u files to “%s”", count), count,
                              folder);
    g_autofree char *leftovers = snug_report_describe_leftovers(report);
    /* The newest toast shows first. */
    if (leftovers)
        snug_window_toast(self, leftovers, _("_Open Folder"), "win.open-output");
    snug_window_toast(self, text, _("_Open Folder"), "win.open-output");
}

static void
report_outcome(SnugWindow *self, const SnugExporting *exporting)
{
    const GError *error = exporting->error;
    gboolean is_unasked = (exporting->consent & IS_UNASKED) != 0,
             needs_consent = exporting->skin_changes->len > 0;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        snug_window_toast(self, _("Export cancelled; nothing was changed"), NULL, NULL);
    else if (is_unasked && (error || needs_consent))
        snug_window_toast(self, _("The changed art could not be exported by itself"), _("_Export"),
                          "win.export");
    else if (needs_consent)
        ask_to_edit_skins(self, exporting->skin_changes);
    else if (g_error_matches(error, SNUG_ERROR, SNUG_ERROR_OVERWRITE))
        ask_to_overwrite(self, exporting->report->in_the_way);
    else if (error)
        explain_failure(self, exporting);
    else if (!is_unasked || snug_report_count_changes(exporting->report) > 0)
        announce(self, exporting->report);
}

static void
export_ended(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    snug_window_stop_export(self);
    snug_status_bar_hide_progress(SNUG_STATUS_BAR(self->status_bar));
    update_actions(self);
    /* The export read the art afresh, and the canvas must show what was written. */
    snug_session_refresh(self->session);
    self->export_consent = (int)((const SnugExporting *)data)->consent;
    report_outcome(self, data);
    if (self->export_again)
        snug_window_export_unasked(self);
}

static void
release_application(gpointer application)
{
    g_application_release(application);
}

static void
free_exporting(gpointer data)
{
    g_autofree SnugExporting *exporting = data;
    g_clear_pointer(&exporting->report, snug_report_free);
    g_clear_error(&exporting->error);
    g_ptr_array_unref(exporting->skin_changes);
    g_object_unref(exporting->cancellable);
    g_idle_add_once(release_application, g_application_get_default());
    snug_project_unref(exporting->project);
    snug_cache_unref(exporting->cache);
}

static void
start_export(SnugWindow *self, Consent consent)
{
    static const SnugJob job = {run_export, export_ended, free_exporting};
    if (self->exporting)
        return;
    self->exporting = g_new(SnugExporting, 1);
    *self->exporting = (SnugExporting){
        .cache = snug_cache_ref(snug_session_get_cache(self->session)),
        .project = snug_project_ref(snug_session_get_project(self->session)),
        .consent = consent,
        .skin_changes = g_ptr_array_new_with_free_func(g_free),
        .cancellable = g_cancellable_new(),
    };
    /* If the window closes, the program stays until the export has cleared up after itself. */
    g_application_hold(g_application_get_default());
    self->progress_timer = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, self);
    update_actions(self);
    snug_job_start(&self->export_job, &job, self, self->exporting);
}

void
snug_window_export_unasked(SnugWindow *self)
{
    self->export_again = self->exporting != NULL;
    if (snug_session_get_project(self->session)->output)
        start_export(self, IS_UNASKED);
}

void
snug_window_stop_export(SnugWindow *self)
{
    if (self->exporting)
        g_cancellable_cancel(self->exporting->cancellable);
    self->exporting = NULL;
    snug_job_cancel(&self->export_job);
    g_clear_handle_id(&self->progress_timer, g_source_remove);
}

static void
folder_chosen(gpointer window, const char *const *paths)
{
    SnugWindow *self = window;
    g_autoptr(SnugProject) draft = snug_session_draft(self->session);
    snug_project_set_output(draft, paths[0]);
    snug_session_commit(self->session, draft, NULL);
    start_export(self, 0);
}

static void
export_to(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const SnugProject *project = snug_session_get_project(SNUG_WINDOW(window)->session);
    g_autofree char *beside = project->path ? g_path_get_dirname(project->path) : NULL;
    SnugChooser chooser = {_("Export To"), _("_Export"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                           .folder = project->output ? project->output : beside};
    snug_choose_files(window, &chooser, folder_chosen);
}

static void
export_again(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugWindow *self = window;
    snug_window_finish_typing(self);
    if (snug_session_get_project(self->session)->output)
        start_export(self, 0);
    else
        export_to(action, parameter, self);
}

static void
cancel_export(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_cancellable_cancel(SNUG_WINDOW(window)->exporting->cancellable);
}

static void
open_output(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_open_folder(window, snug_session_get_project(SNUG_WINDOW(window)->session)->output);
}

void
snug_window_init_export(SnugWindow *self)
{
    static const GActionEntry actions[] = {
        {"export", export_again},
        {"export-to", export_to},
        {"cancel-export", cancel_export},
        {"open-output", open_output},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    snug_session_follow(self->session, "project-changed", G_CALLBACK(update_actions), self);
}
