/* Open and Save, and the questions that keep work from being lost. */
#include "base/names.h"
#include "files/manifest.h"
#include "project/project-file.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

typedef struct {
    char *path;
    SnugProject *to_save, *result;
    char *
        file_id; /* before a save, what the file must hold if it exists, or NULL; afterwards, what it holds */
    GError *error;
} Transfer;

static void save(SnugWindow *self);
static void save_as(SnugWindow *self);
static void save_to(SnugWindow *self, const char *path, const char *expected_id);

static Transfer *
transfer_new(const char *path, SnugProject *to_save)
{
    Transfer *transfer = g_new0(Transfer, 1);
    transfer->path = g_strdup(path);
    transfer->to_save = to_save ? snug_project_ref(to_save) : NULL;
    return transfer;
}

static void
free_transfer(gpointer data)
{
    g_autofree Transfer *transfer = data;
    g_free(transfer->path);
    g_free(transfer->file_id);
    g_clear_pointer(&transfer->to_save, snug_project_unref);
    g_clear_pointer(&transfer->result, snug_project_unref);
    g_clear_error(&transfer->error);
}

static GtkFileFilter *
project_filter_new(void)
{
    GtkFileFilter *filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, _("Snugsheet projects"));
    gtk_file_filter_add_suffix(filter, "snug");
    return filter;
}

static void
go_on(SnugWindow *self)
{
    SnugWindowFunc next = self->once_safe;
    self->once_safe = NULL;
    if (next)
        next(self);
}

static void
unsaved_answered(gpointer window, const char *answer)
{
    if (g_str_equal(answer, "save"))
        save(window);
    else if (g_str_equal(answer, "discard"))
        go_on(window);
    else
        SNUG_WINDOW(window)->once_safe = NULL;
}

void
snug_window_when_safe(SnugWindow *self, SnugWindowFunc next)
{
    snug_window_finish_typing(self);
    self->once_safe = next;
    if (self->saving)
        return;
    if (!snug_session_is_modified(self->session)) {
        go_on(self);
        return;
    }
    g_autofree char *name = snug_window_project_name(self);
    g_autofree char *body =
        g_strdup_printf(_("“%s” has changes that will be lost unless you save them."), name);
    const SnugAnswer answers[] = {
        {"cancel", _("_Cancel")},
        {"discard", _("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
        {"save", _("_Save"), ADW_RESPONSE_SUGGESTED},
        {NULL},
    };
    snug_ask(self, _("Save Changes?"), body, answers, unsaved_answered);
}

static void
write_project(gpointer data, GCancellable *cancellable)
{
    Transfer *transfer = data;
    g_autofree char *expected_id = g_steal_pointer(&transfer->file_id);
    g_autofree char *found_id = expected_id ? snug_file_content_id(transfer->path, NULL) : NULL;
    if (found_id && !g_str_equal(found_id, expected_id)) {
        snug_fail(&transfer->error, SNUG_ERROR_OVERWRITE,
                  _("%s has been changed by another program. Saving over it would lose those changes."),
                  transfer->path);
        return;
    }
    transfer->result = snug_project_save(transfer->to_save, transfer->path, &transfer->error);
    transfer->file_id = snug_file_content_id(transfer->path, NULL);
}

static void
conflict_answered(gpointer window, const char *answer)
{
    SnugWindow *self = window;
    if (g_str_equal(answer, "replace"))
        snug_window_save_to(self, snug_session_get_project(self->session)->path);
    else if (g_str_equal(answer, "save-as"))
        save_as(self);
    else
        self->once_safe = NULL;
}

static void
remember_file(SnugWindow *self, const char *file_id)
{
    g_free(self->file_id);
    self->file_id = g_strdup(file_id);
    snug_window_check_file(self);
}

static void
project_written(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    const Transfer *transfer = data;
    const SnugAnswer answers[] = {{"cancel", _("_Cancel")},
                                  {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                                  {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                  {NULL}};
    if (g_error_matches(transfer->error, SNUG_ERROR, SNUG_ERROR_OVERWRITE)) {
        snug_ask(self, _("Replace the Changed Project?"), transfer->error->message, answers,
                 conflict_answered);
        return;
    }
    if (!transfer->result) {
        self->once_safe = NULL;
        snug_show_error(self, _("Could Not Save the Project"), transfer->error);
        return;
    }
    snug_session_mark_saved(self->session, transfer->result);
    remember_file(self, transfer->file_id);
    snug_recent_add(transfer->path);
    if (self->once_safe)
        snug_window_when_safe(self, self->once_safe);
}

static void
save_to(SnugWindow *self, const char *path, const char *expected_id)
{
    static const SnugJob job = {write_project, project_written, free_transfer};
    /* A save cannot be called back, so a second one could be overtaken by the first. */
    if (self->saving)
        return;
    Transfer *transfer = transfer_new(path, snug_session_get_project(self->session));
    transfer->file_id = g_strdup(expected_id);
    snug_job_start(&self->saving, &job, self, transfer);
}

void
snug_window_save_to(SnugWindow *self, const char *path)
{
    save_to(self, path, NULL);
}

static void
save_path_chosen(gpointer window, const char *const *paths)
{
    g_autoptr(GFile) file = g_file_new_for_path(paths[0]);
    g_autofree char *path = g_strconcat(paths[0], snug_is_project_file(file) ? "" : ".snug", NULL);
    /* The chooser asked about replacing only the name that was typed. */
    if (!g_str_equal(path, paths[0]) && g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autoptr(GError) error =
            g_error_new(SNUG_ERROR, SNUG_ERROR_OVERWRITE,
                        _("%s exists already. To replace it, choose it by its whole name."), path);
        snug_show_error(window, _("Could Not Save the Project"), error);
        return;
    }
    snug_window_save_to(window, path);
}

static void
save_as(SnugWindow *self)
{
    const SnugProject *project = snug_session_get_project(self->session);
    const GPtrArray *sources = snug_project_atlas(project, 0)->sources;
    const char *beside = sources->len > 0 && !project->path ? sources->pdata[0] : project->path;
    g_autofree char *folder = beside ? g_path_get_dirname(beside) : NULL;
    g_autofree char *atlas = snug_project_atlas_name(project, 0);
    g_autofree char *name =
        project->path ? snug_window_project_name(self) : g_strconcat(atlas, ".snug", NULL);
    g_autoptr(GtkFileFilter) filter = project_filter_new();
    SnugChooser chooser = {_("Save Project"), NULL, GTK_FILE_CHOOSER_ACTION_SAVE, .name = name,
                           .filter = filter};
    if (folder && !snug_path_below(folder, snug_data_dir()))
        chooser.folder = folder;
    snug_choose_files(self, &chooser, save_path_chosen);
}

static void
save(SnugWindow *self)
{
    const char *path = snug_session_get_project(self->session)->path;
    if (path)
        save_to(self, path, self->file_id);
    else
        save_as(self);
}

static char *
example_path(void)
{
    return g_build_filename(snug_data_dir(), "example", "example.snug", NULL);
}

/* The example becomes an untitled project, so that saving never writes to the bundled copy. */
static void
read_project(gpointer data, GCancellable *cancellable)
{
    Transfer *transfer = data;
    g_autofree char *example = example_path();
    transfer->file_id = snug_file_content_id(transfer->path, NULL);
    transfer->result = snug_project_load(transfer->path, &transfer->error);
    if (transfer->result && g_str_equal(transfer->path, example)) {
        g_clear_pointer(&transfer->result->path, g_free);
        snug_project_set_output(transfer->result, NULL);
    }
}

void
snug_window_open(SnugWindow *self, SnugProject *project, const char *file_id)
{
    snug_session_open(self->session, project);
    remember_file(self, file_id);
}

void
snug_window_open_unsaved(SnugWindow *self, SnugProject *project, const char *file_id)
{
    g_autoptr(SnugProject) nothing = snug_project_new();
    nothing->path = g_strdup(project->path);
    snug_window_open(self, project, file_id);
    snug_session_mark_saved(self->session, nothing);
}

/* As an edit, so that Undo brings back what was in the window. */
static void
project_reread(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    const Transfer *transfer = data;
    if (!transfer->result) {
        snug_show_error(self, _("Could Not Open the Project"), transfer->error);
        return;
    }
    snug_session_commit(self->session, transfer->result, NULL);
    snug_session_mark_saved(self->session, transfer->result);
    remember_file(self, transfer->file_id);
}

static void
project_read(gpointer window, gpointer data)
{
    const Transfer *transfer = data;
    if (!transfer->result) {
        if (g_error_matches(transfer->error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            snug_recent_remove(transfer->path);
        snug_show_error(window, _("Could Not Open the Project"), transfer->error);
        return;
    }
    snug_window_open(window, transfer->result, transfer->file_id);
    if (transfer->result->path)
        snug_recent_add(transfer->result->path);
}

static void
load(SnugWindow *self)
{
    static const SnugJob job = {read_project, project_read, free_transfer};
    snug_job_start(&self->loading, &job, self, transfer_new(self->path_to_open, NULL));
}

void
snug_window_open_project(SnugWindow *self, const char *path)
{
    g_free(self->path_to_open);
    self->path_to_open = g_strdup(path);
    snug_window_when_safe(self, load);
}

static void
close_for_good(gpointer window)
{
    g_autoptr(SnugWindow) self = window;
    gtk_window_destroy(GTK_WINDOW(self));
}

/* Later, because the dialog that asked is still at work. */
static void
close_soon(SnugWindow *self)
{
    g_idle_add_once(close_for_good, g_object_ref(self));
}

static gboolean
close_requested(SnugWindow *self)
{
    snug_window_when_safe(self, close_soon);
    return GDK_EVENT_STOP;
}

static void
reload_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    static const SnugJob job = {read_project, project_reread, free_transfer};
    SnugWindow *self = window;
    const char *path = snug_session_get_project(self->session)->path;
    if (path)
        snug_job_start(&self->loading, &job, self, transfer_new(path, NULL));
}

static void
open_path_chosen(gpointer window, const char *const *paths)
{
    snug_window_open_project(window, paths[0]);
}

static void
open_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GtkFileFilter) filter = project_filter_new();
    SnugChooser chooser = {_("Open Project"), NULL, GTK_FILE_CHOOSER_ACTION_OPEN, .filter = filter};
    snug_choose_files(window, &chooser, open_path_chosen);
}

static void
open_recent_activated(GSimpleAction *action, GVariant *path, gpointer window)
{
    snug_window_open_project(window, g_variant_get_string(path, NULL));
}

static void
open_example_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autofree char *path = example_path();
    snug_window_open_project(window, path);
}

static void
save_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugWindow *self = window;
    snug_window_finish_typing(self);
    self->once_safe = NULL;
    if (g_str_equal(g_action_get_name(G_ACTION(action)), "save"))
        save(self);
    else
        save_as(self);
}

void
snug_window_init_files(SnugWindow *self)
{
    static const GActionEntry actions[] = {
        {"reload", reload_activated},
        {"open", open_activated},
        {"open-recent", open_recent_activated, "s"},
        {"open-example", open_example_activated},
        {"save", save_activated},
        {"save-as", save_activated},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect(self, "close-request", G_CALLBACK(close_requested), NULL);
}
