/* Follows the art and the project's file as other programs change them. */
#include "files/manifest.h"
#include "ui/window/banner.h"
#include "ui/window/window-private.h"

typedef struct {
    char *path, *found_id;
} Check;

static void
read_id(gpointer data, GCancellable *cancellable)
{
    Check *check = data;
    check->found_id = snug_file_content_id(check->path, NULL);
}

static void
offer_reload(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    const Check *check = data;
    gboolean differs = check->found_id && g_strcmp0(check->found_id, self->file_id) != 0 && !self->saving;
    g_autofree char *name = snug_window_project_name(self);
    g_autofree char *text = g_strdup_printf(_("“%s” has been changed by another program"), name);
    snug_banner_show(self->reload_banner, differs ? text : NULL);
}

static void
free_check(gpointer data)
{
    g_autofree Check *check = data;
    g_free(check->path);
    g_free(check->found_id);
}

static void
check_file(SnugWindow *self)
{
    static const SnugJob job = {read_id, offer_reload, free_check};
    Check check = {g_strdup(snug_session_get_project(self->session)->path)};
    snug_job_cancel(&self->checking);
    if (check.path)
        snug_job_start(&self->checking, &job, self, g_memdup2(&check, sizeof check));
    else
        snug_banner_show(self->reload_banner, NULL);
}

void
snug_window_remember_file(SnugWindow *self, const char *file_id)
{
    g_free(self->file_id);
    self->file_id = g_strdup(file_id);
    check_file(self);
}

static void
follow_art(SnugWindow *self, const GPtrArray *renames)
{
    g_autoptr(SnugProject) draft = snug_session_draft(self->session);
    snug_project_follow_renames(draft, renames);
    snug_session_commit(self->session, draft, NULL);
    snug_session_refresh(self->session);

    SnugSettings settings;
    snug_project_resolve(draft, SNUG_WHOLE_PROJECT, &settings);
    if (settings.export_on_change && draft->output)
        snug_window_export_unasked(self);
}

static void
disk_changed(const SnugChanges *changes, gpointer window)
{
    if (changes->art)
        follow_art(window, changes->renames);
    if (changes->project)
        check_file(window);
}

static void
preview_changed(SnugWindow *self)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    snug_watcher_follow(self->watcher, snug_session_get_project(self->session)->path,
                        preview ? preview->plans : NULL);
}

static void
keep_mine(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_banner_show(SNUG_WINDOW(window)->reload_banner, NULL);
}

void
snug_window_init_watch(SnugWindow *self)
{
    static const GActionEntry actions[] = {{"keep-mine", keep_mine}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    self->watcher = snug_watcher_new(disk_changed, self);
    self->reload_banner = snug_box_add(
        self->banners, snug_banner_new(_("_Reload"), "win.reload", _("_Ignore"), "win.keep-mine"));
    g_signal_connect_swapped(self->session, "preview-changed", G_CALLBACK(preview_changed), self);
}

void
snug_window_stop_watching(SnugWindow *self)
{
    snug_job_cancel(&self->checking);
    g_clear_pointer(&self->watcher, snug_watcher_free);
}
