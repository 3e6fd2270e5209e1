/* Export: the folder, the progress, and the question before anything of the user's is replaced. */
#include "export/export.h"
#include "ui/window/status-bar.h"
#include "ui/window/window-private.h"

enum { PROGRESS_STEPS = 1000, PROGRESS_INTERVAL_MS = 100, MAX_FILES_NAMED = 6 };

struct SnugExporting {
    SnugCache *cache;
    SnugProject *project;
    gboolean overwrite;
    GCancellable *cancellable; /* not the job's, because even a cancelled export has an outcome to report */
    int progress;
    SnugReport *report;
    GError *error;
};

static void start_export(SnugWindow *self, gboolean overwrite);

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
run_export(gpointer data, GCancellable *unused)
{
    SnugExporting *exporting = data;
    SnugExportOptions options = {
        .overwrite = exporting->overwrite, .progress = note_progress, .progress_data = exporting};
    snug_export(exporting->cache, exporting->project, &options, &exporting->report, exporting->cancellable,
                &exporting->error);
}

static void
overwrite_answered(gpointer window, const char *answer)
{
    if (g_str_equal(answer, "replace"))
        start_export(window, TRUE);
}

static void
ask_to_overwrite(SnugWindow *self, const GPtrArray *paths)
{
    g_autoptr(GString) body = g_string_new(ngettext(
        "This file was not written by Snugsheet, or has been edited since. Replacing it cannot be undone.",
        "These files were not written by Snugsheet, or have been edited since. Replacing them cannot be "
        "undone.",
        paths->len));
    g_string_append_c(body, '\n');
    for (guint i = 0; i < MIN(paths->len, MAX_FILES_NAMED); i++) {
        g_autofree char *name = g_filename_display_basename(paths->pdata[i]);
        g_string_append_printf(body, "\n%s", name);
    }
    if (paths->len > MAX_FILES_NAMED) {
        guint rest = paths->len - MAX_FILES_NAMED;
        g_string_append_c(body, '\n');
        g_string_append_printf(body, ngettext("and %u more file", "and %u more files", rest), rest);
    }
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    snug_ask(self, ngettext("Replace File?", "Replace Files?", paths->len), body->str, answers,
             overwrite_answered);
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
    snug_window_toast(self, text, _("_Open Folder"), "win.open-output");
}

static void
export_ended(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    const SnugExporting *exporting = data;
    const SnugPreview *preview = snug_session_get_preview(self->session);
    const GError *error = exporting->error;
    snug_window_stop_export(self);
    snug_status_bar_hide_progress(SNUG_STATUS_BAR(self->status_bar));
    update_actions(self);
    /* The export read the art afresh, and the canvas must show what was written. */
    snug_session_refresh(self->session);

    if (!error)
        announce(self, exporting->report);
    else if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        snug_window_toast(self, _("Export cancelled; nothing was changed"), NULL, NULL);
    else if (g_error_matches(error, SNUG_ERROR, SNUG_ERROR_OVERWRITE))
        ask_to_overwrite(self, exporting->report->in_the_way);
    else if (g_error_matches(error, SNUG_ERROR, SNUG_ERROR_REFUSED) && preview &&
             snug_problems_block_export(preview->atlas->problems))
        snug_status_bar_show_problems(SNUG_STATUS_BAR(self->status_bar));
    else
        snug_show_error(self, _("Could Not Export"), error);
}

static void
free_exporting(gpointer data)
{
    g_autofree SnugExporting *exporting = data;
    g_clear_pointer(&exporting->report, snug_report_free);
    g_clear_error(&exporting->error);
    g_object_unref(exporting->cancellable);
    snug_project_unref(exporting->project);
    snug_cache_unref(exporting->cache);
}

static void
start_export(SnugWindow *self, gboolean overwrite)
{
    static const SnugJob job = {run_export, export_ended, free_exporting};
    if (self->exporting)
        return;
    self->exporting = g_new(SnugExporting, 1);
    *self->exporting = (SnugExporting){
        .cache = snug_cache_ref(snug_session_get_cache(self->session)),
        .project = snug_project_ref(snug_session_get_project(self->session)),
        .overwrite = overwrite,
        .cancellable = g_cancellable_new(),
    };
    self->progress_timer = g_timeout_add(PROGRESS_INTERVAL_MS, show_progress, self);
    update_actions(self);
    snug_job_start(&self->export_job, &job, self, self->exporting);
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
    start_export(self, FALSE);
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
        start_export(self, FALSE);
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
