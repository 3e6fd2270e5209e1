/* Keeps a copy of unsaved work, and offers any that a crash left behind. */
#include "project/project-file.h"
#include "ui/window/banner.h"
#include "ui/window/window-private.h"

enum { COPY_DELAY_MS = 400 };

typedef struct {
    SnugRecovery *recovery;
    SnugProject *project;
    char *file_id;
} Search;

static void
store_copy(gpointer window)
{
    SnugWindow *self = window;
    gboolean is_modified = snug_session_is_modified(self->session);
    self->copy_timer = 0;
    snug_recovery_store(self->recovery, is_modified ? snug_session_get_project(self->session) : NULL,
                        self->file_id);
}

static void
project_changed(SnugWindow *self)
{
    if (!self->copy_timer)
        self->copy_timer = g_timeout_add_once(COPY_DELAY_MS, store_copy, self);
}

static void
free_search(gpointer data)
{
    g_autofree Search *search = data;
    if (search->recovery)
        snug_recovery_close(search->recovery, TRUE);
    g_clear_pointer(&search->project, snug_project_unref);
    g_free(search->file_id);
}

/* A copy that cannot be read, perhaps because a newer version made it, is left for one that can. */
static void
find_abandoned(gpointer data, GCancellable *cancellable)
{
    Search *search = data;
    SnugRecovery *recovery = snug_recovery_claim_abandoned();
    if (!recovery)
        return;
    search->project = snug_recovery_read(recovery, &search->file_id, NULL);
    if (search->project) {
        search->recovery = recovery;
        return;
    }
    g_clear_pointer(&search->file_id, g_free);
    find_abandoned(search, cancellable);
    snug_recovery_close(recovery, TRUE);
}

static void
offer(gpointer window, gpointer data)
{
    SnugWindow *self = window;
    Search *search = data;
    if (!search->project)
        return;
    g_autofree char *name = search->project->path ? g_filename_display_basename(search->project->path)
                                                  : snug_project_atlas_name(search->project, 0);
    g_autofree char *text = g_strdup_printf(_("Unsaved work on “%s” was found from last time"), name);
    self->offered_work = g_memdup2(search, sizeof *search);
    *search = (Search){};
    snug_banner_show(self->recovery_banner, text);
}

static void
look_for_work(SnugWindow *self)
{
    static const SnugJob job = {find_abandoned, offer, free_search};
    g_clear_pointer(&self->offered_work, free_search);
    snug_banner_show(self->recovery_banner, NULL);
    snug_job_start(&self->recovering, &job, self, g_new0(Search, 1));
}

/* The window takes the copy over, so there is no moment without one. */
static void
restore(SnugWindow *self)
{
    Search *work = self->offered_work;
    if (!work)
        return;
    snug_recovery_close(self->recovery, FALSE);
    self->recovery = g_steal_pointer(&work->recovery);
    snug_window_open_unsaved(self, work->project, work->file_id);
    look_for_work(self);
}

static void
answer(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugWindow *self = window;
    Search *work = self->offered_work;
    if (work && g_str_equal(g_action_get_name(G_ACTION(action)), "restore-work")) {
        snug_window_when_safe(self, restore);
    } else if (work) {
        snug_recovery_close(g_steal_pointer(&work->recovery), FALSE);
        look_for_work(self);
    }
}

void
snug_window_init_recovery(SnugWindow *self)
{
    static const GActionEntry actions[] = {{"restore-work", answer}, {"discard-work", answer}};
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    self->recovery = snug_recovery_new();
    self->recovery_banner = snug_box_add(
        self->banners, snug_banner_new(_("_Restore"), "win.restore-work", _("_Discard"), "win.discard-work"));
    g_signal_connect_swapped(self->session, "project-changed", G_CALLBACK(project_changed), self);
    look_for_work(self);
}

void
snug_window_stop_recovery(SnugWindow *self)
{
    snug_job_cancel(&self->recovering);
    g_clear_handle_id(&self->copy_timer, g_source_remove);
    g_clear_pointer(&self->offered_work, free_search);
    if (self->recovery)
        snug_recovery_close(g_steal_pointer(&self->recovery), FALSE);
}
