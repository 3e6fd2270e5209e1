#include "ui/window/recovery.h"

#include "files/draft.h"
#include "files/lock.h"
#include "project/project-file.h"

#include <glib/gstdio.h>

/* Each copy has a folder of its own, locked by its window, so that a crash is what unlocks it. */
struct SnugRecovery {
    GMutex mutex;
    char *folder, *path;
    SnugLock *lock;
    gboolean is_closed;
};

typedef struct {
    SnugRecovery *recovery;
    SnugProject *project;
    char *file_id;
} Writing;

#define FILE_NAME "work.ini"
#define GROUP "Unsaved"

static char *
home_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "snugsheet", "unsaved", NULL);
}

static SnugRecovery *
recovery_named(const char *name)
{
    g_autofree char *home = home_folder();
    SnugRecovery *recovery = g_atomic_rc_box_new0(SnugRecovery);
    g_mutex_init(&recovery->mutex);
    recovery->folder = g_build_filename(home, name, NULL);
    recovery->path = g_build_filename(recovery->folder, FILE_NAME, NULL);
    return recovery;
}

static void
clear_recovery(gpointer data)
{
    SnugRecovery *recovery = data;
    g_mutex_clear(&recovery->mutex);
    g_free(recovery->folder);
    g_free(recovery->path);
}

SnugRecovery *
snug_recovery_new(void)
{
    g_autofree char *name = g_uuid_string_random();
    return recovery_named(name);
}

static gboolean
lock(SnugRecovery *recovery)
{
    if (!recovery->lock)
        recovery->lock = snug_lock_try(recovery->folder);
    return recovery->lock != NULL;
}

SnugRecovery *
snug_recovery_claim_abandoned(void)
{
    g_autofree char *home = home_folder();
    g_autoptr(GDir) dir = g_dir_open(home, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        SnugRecovery *recovery = recovery_named(name);
        gboolean is_abandoned = lock(recovery);
        if (is_abandoned && g_file_test(recovery->path, G_FILE_TEST_EXISTS))
            return recovery;
        snug_recovery_close(recovery, !is_abandoned);
    }
    return NULL;
}

void
snug_recovery_close(SnugRecovery *recovery, gboolean keep)
{
    g_mutex_lock(&recovery->mutex);
    recovery->is_closed = TRUE;
    if (!keep) {
        g_unlink(recovery->path);
        snug_drafts_sweep(recovery->folder, FILE_NAME);
        g_rmdir(recovery->folder);
    }
    g_clear_pointer(&recovery->lock, snug_lock_free);
    g_mutex_unlock(&recovery->mutex);
    g_atomic_rc_box_release_full(recovery, clear_recovery);
}

static GBytes *
describe(const Writing *writing)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GBytes) project = snug_project_to_bytes(writing->project, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(project, NULL), g_bytes_get_size(project));
    g_autofree char *uri =
        writing->project->path ? g_filename_to_uri(writing->project->path, NULL, NULL) : NULL;
    if (uri)
        g_key_file_set_string(file, GROUP, "File", uri);
    if (writing->file_id)
        g_key_file_set_string(file, GROUP, "Content", writing->file_id);
    g_key_file_set_string(file, GROUP, "Project", text);
    gsize size = 0;
    char *data = g_key_file_to_data(file, &size, NULL);
    return g_bytes_new_take(data, size);
}

static void
write_copy(gpointer data, gpointer)
{
    g_autofree Writing *writing = data;
    SnugRecovery *recovery = writing->recovery;
    g_autoptr(GBytes) text = writing->project ? describe(writing) : NULL;
    g_mutex_lock(&recovery->mutex);
    if (!text)
        g_unlink(recovery->path);
    else if (!recovery->is_closed && g_mkdir_with_parents(recovery->folder, 0700) == 0 && lock(recovery))
        snug_write_document(recovery->path, text, NULL);
    g_mutex_unlock(&recovery->mutex);
    g_atomic_rc_box_release_full(recovery, clear_recovery);
    g_clear_pointer(&writing->project, snug_project_unref);
    g_free(writing->file_id);
}

void
snug_recovery_store(SnugRecovery *recovery, SnugProject *project, const char *file_id)
{
    Writing writing = {g_atomic_rc_box_acquire(recovery), project ? snug_project_ref(project) : NULL,
                       g_strdup(file_id)};
    /* One thread, so that an older copy never overtakes a newer. */
    static GThreadPool *writer;
    if (!writer)
        writer = g_thread_pool_new(write_copy, NULL, 1, FALSE, NULL);
    g_thread_pool_push(writer, g_memdup2(&writing, sizeof writing), NULL);
}

SnugProject *
snug_recovery_read(SnugRecovery *recovery, char **file_id, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = g_key_file_load_from_file(file, recovery->path, G_KEY_FILE_NONE, error)
                                ? g_key_file_get_string(file, GROUP, "Project", error)
                                : NULL;
    if (!text)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autofree char *uri = g_key_file_get_string(file, GROUP, "File", NULL);
    g_autofree char *path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    *file_id = g_key_file_get_string(file, GROUP, "Content", NULL);
    return snug_project_parse(bytes, path, error);
}
