#include "files/staging.h"

#include "base/names.h"
#include "files/lock.h"

#include <errno.h>
#include <glib/gstdio.h>

enum { LOCK_RETRY_MICROSECONDS = 10000 };

struct SnugStaging {
    char *folder, *real_folder;
    SnugLock *lock;
    GMutex mutex;
    GPtrArray *drafts;
    gboolean is_published;
    GPtrArray *made_folders; /* outermost first */
    GHashTable *ready_folders;
};

static gboolean
make_folder(SnugStaging *staging, const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_str_equal(parent, folder) && !make_folder(staging, parent, error))
        return FALSE;
    int cause = g_mkdir(folder, 0777) == 0 ? 0 : errno;
    if (cause == 0)
        g_ptr_array_add(staging->made_folders, g_strdup(folder));
    if (cause == 0 || (cause == EEXIST && g_file_test(folder, G_FILE_TEST_IS_DIR)))
        return TRUE;
    g_set_error(error, G_IO_ERROR, (int)g_io_error_from_errno(cause), _("%s: the folder cannot be made: %s"),
                folder, g_strerror(cause));
    return FALSE;
}

/* Drafts are marked with the locked folder, so under the lock any that we did not write were left by a kill.
 * The mark is relative, since the whole tree may have moved since. */
static char *
writer_in(const SnugStaging *staging, const char *folder)
{
    return snug_path_relative(
        snug_path_below(folder, staging->folder) ? staging->folder : staging->real_folder, folder);
}

static void
sweep_once(SnugStaging *staging, const char *folder)
{
    if (!g_hash_table_add(staging->ready_folders, g_strdup(folder)))
        return;
    g_autofree char *writer = writer_in(staging, folder);
    snug_drafts_sweep(folder, writer);
}

SnugStaging *
snug_staging_new(const char *folder, GCancellable *cancellable, GError **error)
{
    g_autoptr(SnugStaging) staging = g_new0(SnugStaging, 1);
    staging->folder = g_strdup(folder);
    staging->real_folder = snug_real_path(folder);
    g_mutex_init(&staging->mutex);
    staging->drafts = g_ptr_array_new_with_free_func(g_free);
    staging->made_folders = g_ptr_array_new_with_free_func(g_free);
    staging->ready_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    while (make_folder(staging, folder, error) && !g_cancellable_set_error_if_cancelled(cancellable, error)) {
        staging->lock = snug_lock_try(folder);
        if (staging->lock) {
            sweep_once(staging, folder);
            return g_steal_pointer(&staging);
        }
        g_usleep(LOCK_RETRY_MICROSECONDS);
    }
    return NULL;
}

void
snug_staging_free(SnugStaging *staging)
{
    for (guint i = 0; i < staging->drafts->len && !staging->is_published; i++)
        g_unlink(staging->drafts->pdata[i]);
    for (guint i = staging->made_folders->len; i-- > 0;)
        g_rmdir(staging->made_folders->pdata[i]); /* which fails, rightly, if anything was published there */
    g_clear_pointer(&staging->lock, snug_lock_free);
    g_ptr_array_unref(staging->drafts);
    g_ptr_array_unref(staging->made_folders);
    g_hash_table_unref(staging->ready_folders);
    g_mutex_clear(&staging->mutex);
    g_free(staging->folder);
    g_free(staging->real_folder);
    g_free(staging);
}

void
snug_staging_forget_drafts(SnugStaging *staging)
{
    staging->is_published = TRUE;
}

void
snug_staging_sweep_beside(SnugStaging *staging, const char *path)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->mutex);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        sweep_once(staging, folder);
}

static const char *
reserve_draft(SnugStaging *staging, const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *writer = writer_in(staging, folder);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->mutex);
    if (!g_hash_table_contains(staging->ready_folders, folder) && !make_folder(staging, folder, error))
        return NULL;
    sweep_once(staging, folder);
    char *draft = snug_draft_path(folder, writer);
    g_ptr_array_add(staging->drafts, draft);
    return draft;
}

const char *
snug_staging_write(SnugStaging *staging, const char *path, GBytes *content, gboolean precious, GError **error)
{
    const char *draft = reserve_draft(staging, path, error);
    return draft && snug_draft_write(draft, path, content, precious, error) ? draft : NULL;
}
