/* Other packers' projects and finished sheets, each opened as a new, unsaved project. */
#include "import/import.h"
#include "ui/window/window-private.h"

typedef struct {
    char *path;
    gboolean overwrite;
    SnugImport *result;
    GError *error;
} Importing;

static void start(SnugWindow *self, gboolean overwrite);

static void
run_import(gpointer data, GCancellable *cancellable)
{
    Importing *importing = data;
    importing->result = snug_import(importing->path, &(SnugImportOptions){.overwrite = importing->overwrite},
                                    cancellable, &importing->error);
}

static void
overwrite_answered(gpointer window, const char *answer)
{
    if (g_str_equal(answer, "replace"))
        start(window, TRUE);
}

static void
announce(SnugWindow *self, const SnugImport *result)
{
    if (result->folder) {
        guint count = result->sprites->len;
        g_autofree char *folder = g_filename_display_basename(result->folder);
        g_autofree char *text = g_strdup_printf(
            ngettext("Cut %u sprite out into “%s”", "Cut %u sprites out into “%s”", count), count, folder);
        snug_session_notify(self->session, text);
    }
    if (result->notes->len == 0)
        return;
    g_autofree char *body = snug_list_lines(NULL, result->notes);
    snug_ask(self, _("Not Everything Could Be Carried Over"), body,
             (SnugAnswer[]){{"close", _("_Close")}, {NULL}}, NULL);
}

static void
imported(gpointer window, gpointer data)
{
    const Importing *importing = data;
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")}, {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE}, {NULL}};
    if (importing->result) {
        snug_window_open_unsaved(window, importing->result->project, NULL);
        announce(window, importing->result);
    } else if (g_error_matches(importing->error, SNUG_ERROR, SNUG_ERROR_OVERWRITE)) {
        snug_ask(window, _("Replace Sprites?"), importing->error->message, answers, overwrite_answered);
    } else {
        snug_show_error(window, _("Could Not Import"), importing->error);
    }
}

static void
free_importing(gpointer data)
{
    g_autofree Importing *importing = data;
    g_free(importing->path);
    g_clear_pointer(&importing->result, snug_import_free);
    g_clear_error(&importing->error);
}

static void
start(SnugWindow *self, gboolean overwrite)
{
    static const SnugJob job = {run_import, imported, free_importing};
    Importing importing = {g_strdup(self->path_to_open), overwrite};
    snug_job_start(&self->loading, &job, self, g_memdup2(&importing, sizeof importing));
}

static void
start_gently(SnugWindow *self)
{
    start(self, FALSE);
}

void
snug_window_import(SnugWindow *self, const char *path)
{
    g_free(self->path_to_open);
    self->path_to_open = g_strdup(path);
    snug_window_when_safe(self, start_gently);
}

static void
file_chosen(gpointer window, const char *const *paths)
{
    snug_window_import(window, paths[0]);
}

static void
choose_file(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugChooser chooser = {_("Import a Project or Sheet"), _("_Import"), GTK_FILE_CHOOSER_ACTION_OPEN};
    snug_choose_files(window, &chooser, file_chosen);
}

void
snug_window_init_import(SnugWindow *self)
{
    static const GActionEntry actions[] = {{"import", choose_file}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
