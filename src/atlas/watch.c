#include "atlas/watch.h"

#include "atlas/art.h"
#include "atlas/companions.h"
#include "base/names.h"

#include <glib/gstdio.h>

enum {
    QUIET_MILLISECONDS = 80,
    LONGEST_WAIT_MILLISECONDS = 300,
    FRESH_SECONDS = 2, /* a folder this new may have changed between its scan and the start of its watch */
};

struct SnugWatcher {
    SnugChangesFunc func;
    gpointer data;
    GMainContext *home, *context;
    GMainLoop *loop;
    GThread *thread;
    gboolean is_stopped; /* read and written at home */

    /* The rest is the watching thread's. */
    GHashTable *monitors; /* by folder */
    GHashTable *art_folders;
    GHashTable *named; /* roots and single files, with every missing folder above them */
    char *project_path;
    SnugChanges pending;
    GSource *timer;
    gint64 first_change_time;
};

/* What passes between the two threads. */
typedef struct {
    SnugWatcher *watcher;
    SnugChanges changes;
    char *project_path;
    GPtrArray *plans;
} Message;

static void
clear_watcher(gpointer data)
{
    SnugWatcher *watcher = data;
    g_main_context_unref(watcher->home);
    g_main_loop_unref(watcher->loop);
}

static void
free_message(gpointer data)
{
    Message *message = data;
    g_clear_pointer(&message->changes.renames, g_ptr_array_unref);
    g_clear_pointer(&message->plans, g_ptr_array_unref);
    g_free(message->project_path);
    g_atomic_rc_box_release_full(message->watcher, clear_watcher);
    g_free(message);
}

static void
post(GMainContext *context, GSourceFunc func, Message message)
{
    g_atomic_rc_box_acquire(message.watcher);
    g_autoptr(GSource) source = g_idle_source_new();
    g_source_set_priority(source, G_PRIORITY_DEFAULT);
    g_source_set_callback(source, func, g_memdup2(&message, sizeof message), free_message);
    g_source_attach(source, context);
}

static gboolean
tell_owner(gpointer data)
{
    const Message *message = data;
    if (!message->watcher->is_stopped)
        message->watcher->func(&message->changes, message->watcher->data);
    return G_SOURCE_REMOVE;
}

static SnugChanges
no_changes(void)
{
    return (SnugChanges){.renames = g_ptr_array_new_with_free_func(g_free)};
}

/* Many programs save by renaming the old file away and a new one into its place, which is no rename at all.
 */
static gboolean
flush(gpointer data)
{
    SnugWatcher *watcher = data;
    GPtrArray *renames = watcher->pending.renames;
    for (guint i = renames->len; i > 0; i -= 2) {
        const char *from = renames->pdata[i - 2], *to = renames->pdata[i - 1];
        gboolean is_art = g_file_test(to, G_FILE_TEST_IS_DIR) ||
                          (g_file_test(to, G_FILE_TEST_EXISTS) && snug_art_is_candidate(to));
        if (!is_art || g_file_test(from, G_FILE_TEST_EXISTS))
            g_ptr_array_remove_range(renames, i - 2, 2);
    }
    post(watcher->home, tell_owner, (Message){watcher, watcher->pending});
    watcher->pending = no_changes();
    g_clear_pointer(&watcher->timer, g_source_unref);
    return G_SOURCE_REMOVE;
}

static void
wait_for_quiet(SnugWatcher *watcher)
{
    gint64 now = g_get_monotonic_time() / 1000;
    if (!watcher->timer) {
        watcher->first_change_time = now;
    } else if (now + QUIET_MILLISECONDS < watcher->first_change_time + LONGEST_WAIT_MILLISECONDS) {
        g_source_destroy(watcher->timer);
        g_source_unref(watcher->timer);
    } else {
        return;
    }
    watcher->timer = g_timeout_source_new(QUIET_MILLISECONDS);
    g_source_set_callback(watcher->timer, flush, watcher, NULL);
    g_source_attach(watcher->timer, watcher->context);
}

static gboolean
affects_art(const SnugWatcher *watcher, const char *path)
{
    if (g_hash_table_contains(watcher->named, path) || g_hash_table_contains(watcher->art_folders, path))
        return TRUE;
    g_autofree char *folder = g_path_get_dirname(path);
    const char *name = snug_path_below(path, folder);
    return g_hash_table_contains(watcher->art_folders, folder) && name[0] != '.' &&
           (snug_art_has_extension(name) || g_file_test(path, G_FILE_TEST_IS_DIR));
}

static void
note_rename(GPtrArray *renames, const char *from, const char *to)
{
    for (guint i = 1; i < renames->len; i += 2)
        if (g_str_equal(renames->pdata[i], from)) {
            g_free(renames->pdata[i]);
            renames->pdata[i] = g_strdup(to);
            return;
        }
    g_ptr_array_add(renames, g_strdup(from));
    g_ptr_array_add(renames, g_strdup(to));
}

static void
on_event(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, gpointer data)
{
    SnugWatcher *watcher = data;
    const char *paths[] = {g_file_peek_path(file), other ? g_file_peek_path(other) : NULL};
    for (guint i = 0; i < G_N_ELEMENTS(paths) && paths[i]; i++) {
        gboolean is_art = affects_art(watcher, paths[i]),
                 is_project = g_strcmp0(paths[i], watcher->project_path) == 0;
        watcher->pending.art |= is_art;
        watcher->pending.project |= is_project;
        if (is_art || is_project)
            wait_for_quiet(watcher);
    }
    if (paths[0] && paths[1] &&
        (event == G_FILE_MONITOR_EVENT_RENAMED || event == G_FILE_MONITOR_EVENT_MOVED_OUT) &&
        affects_art(watcher, paths[0]))
        note_rename(watcher->pending.renames, paths[0], paths[1]);
    /* A folder that comes back under the same name is another folder, and needs another monitor. */
    if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT &&
        event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
        g_hash_table_remove(watcher->monitors, paths[0]);
}

static void
drop_monitor(gpointer monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static GHashTable *
monitor_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_monitor);
}

static void
watch_folder(SnugWatcher *watcher, const char *path, GHashTable *old_monitors)
{
    gpointer key = NULL, monitor = NULL;
    if (g_hash_table_contains(watcher->monitors, path))
        return;
    if (g_hash_table_steal_extended(old_monitors, path, &key, &monitor)) {
        g_hash_table_insert(watcher->monitors, key, monitor);
        return;
    }
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_WATCH_MOVES, NULL, NULL);
    if (!monitor)
        return;
    g_file_monitor_set_rate_limit(monitor, QUIET_MILLISECONDS);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watcher);
    g_hash_table_insert(watcher->monitors, g_strdup(path), monitor);

    GStatBuf status;
    if (g_hash_table_contains(watcher->art_folders, path) && g_stat(path, &status) == 0 &&
        status.st_mtime + FRESH_SECONDS >= g_get_real_time() / G_USEC_PER_SEC) {
        watcher->pending.art = TRUE;
        wait_for_quiet(watcher);
    }
}

/* A single file is watched through its folder, or the nearest one above that exists. */
static void
watch_named(SnugWatcher *watcher, const char *path, GHashTable *old_monitors)
{
    if (!g_hash_table_add(watcher->named, g_strdup(path)))
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_hash_table_contains(watcher->monitors, folder) || g_file_test(folder, G_FILE_TEST_IS_DIR))
        watch_folder(watcher, folder, old_monitors);
    else
        watch_named(watcher, folder, old_monitors);
}

static void
watch_plan(SnugWatcher *watcher, const SnugPlan *plan, GHashTable *old_monitors)
{
    for (guint i = 0; i < plan->folders->len; i++) {
        g_hash_table_add(watcher->art_folders, g_strdup(plan->folders->pdata[i]));
        watch_folder(watcher, plan->folders->pdata[i], old_monitors);
    }
    const GPtrArray *roots = snug_project_atlas(plan->project, plan->where.atlas)->sources;
    for (guint i = 0; i < roots->len && !plan->where.key; i++)
        watch_named(watcher, roots->pdata[i], old_monitors);
    g_autoptr(GPtrArray) companions = snug_plan_list_companions(plan);
    for (guint i = 0; i < companions->len; i++)
        watch_named(watcher, companions->pdata[i], old_monitors);
}

static gboolean
follow(gpointer data)
{
    Message *message = data;
    SnugWatcher *watcher = message->watcher;
    g_autoptr(GHashTable) old_monitors = watcher->monitors;
    watcher->monitors = monitor_table_new();
    g_hash_table_remove_all(watcher->art_folders);
    g_hash_table_remove_all(watcher->named);
    g_free(watcher->project_path);
    watcher->project_path = g_steal_pointer(&message->project_path);
    for (guint i = 0; message->plans && i < message->plans->len; i++)
        watch_plan(watcher, message->plans->pdata[i], old_monitors);
    g_autofree char *folder = watcher->project_path ? g_path_get_dirname(watcher->project_path) : NULL;
    if (folder)
        watch_folder(watcher, folder, old_monitors);
    return G_SOURCE_REMOVE;
}

void
snug_watcher_follow(SnugWatcher *watcher, const char *project_path, GPtrArray *plans)
{
    post(watcher->context, follow,
         (Message){watcher, {0}, g_strdup(project_path), plans ? g_ptr_array_ref(plans) : NULL});
}

static gpointer
run(gpointer data)
{
    SnugWatcher *watcher = data;
    g_main_context_push_thread_default(watcher->context);
    watcher->monitors = monitor_table_new();
    watcher->art_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watcher->named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    watcher->pending = no_changes();

    g_main_loop_run(watcher->loop);

    if (watcher->timer)
        g_source_destroy(watcher->timer);
    g_clear_pointer(&watcher->timer, g_source_unref);
    g_hash_table_unref(watcher->monitors);
    g_hash_table_unref(watcher->art_folders);
    g_hash_table_unref(watcher->named);
    g_ptr_array_unref(watcher->pending.renames);
    g_free(watcher->project_path);
    g_main_context_pop_thread_default(watcher->context);
    return NULL;
}

SnugWatcher *
snug_watcher_new(SnugChangesFunc func, gpointer data)
{
    SnugWatcher *watcher = g_atomic_rc_box_new0(SnugWatcher);
    g_autoptr(GMainContext) context = g_main_context_new();
    *watcher = (SnugWatcher){func, data, g_main_context_ref_thread_default(), context,
                             g_main_loop_new(context, FALSE)};
    watcher->thread = g_thread_new("snug-watcher", run, watcher);
    return watcher;
}

static gboolean
quit(gpointer message)
{
    g_main_loop_quit(((Message *)message)->watcher->loop);
    return G_SOURCE_REMOVE;
}

void
snug_watcher_free(SnugWatcher *watcher)
{
    watcher->is_stopped = TRUE;
    post(watcher->context, quit, (Message){watcher});
    g_thread_join(watcher->thread);
    g_atomic_rc_box_release_full(watcher, clear_watcher);
}
