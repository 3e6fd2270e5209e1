/* Saving, and the questions that keep work from being lost. */
#include "base/names.h"
#include "files/manifest.h"
#include "project/project-file.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

typedef struct {
    char *path;
    char *expected_id; /* what the file must hold if it exists, or NULL to replace anything */
    char *file_id;     /* what it holds afterwards */
    SnugProject *to_save, *result;
    GError *error;
} Saving;

static void save(SnugWindow *self);
static void save_as(SnugWindow *self);

static void
free_saving(gpointer data)
{
    g_autofree Saving *saving = data;
    g_free(saving->path);
    g_free(saving->expected_id);
    g_free(saving->file_id);
    g_clear_pointer(&saving->to_save, snug_project_unref);
    g_clear_pointer(&saving->result, snug_project_unref);
    g_clear_error(&saving->error);
}

GtkFileFilter *
snug_project_filter_new(void)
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
    Saving *saving = data;
    g_autofree char *found_id = saving->expected_id ? snug_file_content_id(saving->path, NULL) : NULL;
    if (found_id && !g_str_equal(found_id, saving->expected_id)) {
        snug_fail(&saving->error, SNUG_ERROR_OVERWRITE,
                  _("%s has been changed by another program. Saving over it would lose those changes."),
                  saving->path);
        return;
    }
    saving->result = snug_project_save(saving->to_save, saving->path, &saving->error);
    saving->file_id = snug_file_content_id(saving->path, NULL);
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
project_written(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    const Saving *saving = data;
    const SnugAnswer answers[] = {{"cancel", _("_Cancel")},
                                  {"replace", _("_Replace"), ADW_RESPONSE_DESTRUCTIVE},
                                  {"save-as", _("Save _As…"), ADW_RESPONSE_SUGGESTED},
                                  {NULL}};
    if (g_error_matches(saving->error, SNUG_ERROR, SNUG_ERROR_OVERWRITE)) {
        snug_ask(self, _("Replace the Changed Project?"), saving->error->message, answers, conflict_answered);
        return;
    }
    if (!saving->result) {
        self->once_safe = NULL;
        snug_show_error(self, _("Could Not Save the Project"), saving->error);
        return;
    }
    snug_session_mark_saved(self->session, saving->result);
    snug_window_remember_file(self, saving->file_id);
    snug_recent_add(saving->path);
    if (self->once_safe)
        snug_window_when_safe(self, self->once_safe);
}

static void
save_to(SnugWindow *self, const char *path, const char *expected_id)
{
    static const SnugJob job = {write_project, project_written, free_saving};
    /* A save cannot be called back, so a second one could be overtaken by the first. */
    if (self->saving)
        return;
    Saving saving = {g_strdup(path), g_strdup(expected_id),
                     .to_save = snug_project_ref(snug_session_get_project(self->session))};
    snug_job_start(&self->saving, &job, self, g_memdup2(&saving, sizeof saving));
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
    g_autoptr(GtkFileFilter) filter = snug_project_filter_new();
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
snug_window_init_save(SnugWindow *self)
{
    static const GActionEntry actions[] = {
        {"save", save_activated},
        {"save-as", save_activated},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect(self, "close-request", G_CALLBACK(close_requested), NULL);
}
