/* Opening a project, and reading it again after another program has changed it. */
#include "files/manifest.h"
#include "project/project-file.h"
#include "ui/window/recent.h"
#include "ui/window/window-private.h"

typedef struct {
    char *path, *file_id;
    SnugProject *project;
    GError *error;
} Reading;

static Reading *
reading_new(const char *path)
{
    return g_memdup2(&(Reading){g_strdup(path)}, sizeof(Reading));
}

static void
free_reading(gpointer data)
{
    g_autofree Reading *reading = data;
    g_free(reading->path);
    g_free(reading->file_id);
    g_clear_pointer(&reading->project, snug_project_unref);
    g_clear_error(&reading->error);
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
    Reading *reading = data;
    g_autofree char *example = example_path();
    reading->file_id = snug_file_content_id(reading->path, NULL);
    reading->project = snug_project_load(reading->path, &reading->error);
    if (reading->project && g_str_equal(reading->path, example)) {
        g_clear_pointer(&reading->project->path, g_free);
        snug_project_set_output(reading->project, NULL);
    }
}

void
snug_window_open(SnugWindow *self, SnugProject *project, const char *file_id)
{
    snug_session_open(self->session, project);
    snug_window_remember_file(self, file_id);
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
    const Reading *reading = data;
    if (!reading->project) {
        snug_show_error(self, _("Could Not Open the Project"), reading->error);
        return;
    }
    snug_session_commit(self->session, reading->project, NULL);
    snug_session_mark_saved(self->session, reading->project);
    snug_window_remember_file(self, reading->file_id);
}

static void
project_read(gpointer window, gpointer data)
{
    const Reading *reading = data;
    if (!reading->project) {
        if (g_error_matches(reading->error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            snug_recent_remove(reading->path);
        snug_show_error(window, _("Could Not Open the Project"), reading->error);
        return;
    }
    snug_window_open(window, reading->project, reading->file_id);
    if (reading->project->path)
        snug_recent_add(reading->project->path);
}

static void
load(SnugWindow *self)
{
    static const SnugJob job = {read_project, project_read, free_reading};
    snug_job_start(&self->loading, &job, self, reading_new(self->path_to_open));
}

void
snug_window_open_project(SnugWindow *self, const char *path)
{
    g_free(self->path_to_open);
    self->path_to_open = g_strdup(path);
    snug_window_when_safe(self, load);
}

static void
reload_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    static const SnugJob job = {read_project, project_reread, free_reading};
    SnugWindow *self = window;
    const char *path = snug_session_get_project(self->session)->path;
    if (path)
        snug_job_start(&self->loading, &job, self, reading_new(path));
}

static void
open_path_chosen(gpointer window, const char *const *paths)
{
    snug_window_open_project(window, paths[0]);
}

static void
open_activated(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GtkFileFilter) filter = snug_project_filter_new();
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

void
snug_window_init_open(SnugWindow *self)
{
    static const GActionEntry actions[] = {
        {"reload", reload_activated},
        {"open", open_activated},
        {"open-recent", open_recent_activated, "s"},
        {"open-example", open_example_activated},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
}
