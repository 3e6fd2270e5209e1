#include "files/staging.h"

#include "base/names.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#ifdef G_OS_UNIX
#include <sys/file.h>
#endif

#define DRAFT_PREFIX ".snug-draft-"

enum { LOCK_RETRY_MICROSECONDS = 10000 };

struct SnugStaging {
    char *folder;
    int lock_fd;
    GMutex mutex;
    GPtrArray *drafts;
    GPtrArray *made_folders; /* outermost first */
    GHashTable *ready_folders;
};

static gboolean
fail_with_errno(GError **error, const char *format, const char *path)
{
    int cause = errno;
    g_set_error(error, G_IO_ERROR, (int)g_io_error_from_errno(cause), format, path, g_strerror(cause));
    return FALSE;
}

static gboolean
make_folder(SnugStaging *staging, const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return TRUE;
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_str_equal(parent, folder) && !make_folder(staging, parent, error))
        return FALSE;
    if (g_mkdir(folder, 0777) == 0)
        g_ptr_array_add(staging->made_folders, g_strdup(folder));
    else if (errno != EEXIST || !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail_with_errno(error, _("%s: the folder cannot be made: %s"), folder);
    return TRUE;
}

/* The lock is on the folder itself, so it leaves no file behind and ends with the process. Returns FALSE if
 * it is worth trying again; a file system that has no locks goes without. */
static gboolean
try_lock(SnugStaging *staging)
{
#ifdef G_OS_UNIX
    int fd = g_open(staging->folder, O_RDONLY | O_CLOEXEC, 0);
    if (fd < 0)
        return errno != ENOENT;
    GStatBuf held, named;
    gboolean is_busy = flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    /* The last holder may have failed, and taken the folder away again. */
    if (is_busy || fstat(fd, &held) != 0 || g_stat(staging->folder, &named) != 0 ||
        held.st_ino != named.st_ino) {
        g_close(fd, NULL);
        return FALSE;
    }
    staging->lock_fd = fd;
#endif
    return TRUE;
}

/* Under the lock, any draft that we did not write was left by an export that was killed. */
static void
sweep(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_prefix(name, DRAFT_PREFIX)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_unlink(path);
        }
}

static gboolean
prepare_folder(SnugStaging *staging, const char *folder, GError **error)
{
    if (g_hash_table_contains(staging->ready_folders, folder))
        return TRUE;
    if (!make_folder(staging, folder, error))
        return FALSE;
    if (snug_path_below(folder, staging->folder))
        sweep(folder);
    g_hash_table_add(staging->ready_folders, g_strdup(folder));
    return TRUE;
}

SnugStaging *
snug_staging_new(const char *folder, GCancellable *cancellable, GError **error)
{
    g_autoptr(SnugStaging) staging = g_new0(SnugStaging, 1);
    staging->folder = g_strdup(folder);
    staging->lock_fd = -1;
    g_mutex_init(&staging->mutex);
    staging->drafts = g_ptr_array_new_with_free_func(g_free);
    staging->made_folders = g_ptr_array_new_with_free_func(g_free);
    staging->ready_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    while (make_folder(staging, folder, error) && !g_cancellable_set_error_if_cancelled(cancellable, error)) {
        if (try_lock(staging))
            return prepare_folder(staging, folder, error) ? g_steal_pointer(&staging) : NULL;
        g_usleep(LOCK_RETRY_MICROSECONDS);
    }
    return NULL;
}

void
snug_staging_free(SnugStaging *staging)
{
    for (guint i = 0; i < staging->drafts->len; i++)
        g_unlink(staging->drafts->pdata[i]);
    for (guint i = staging->made_folders->len; i-- > 0;)
        g_rmdir(staging->made_folders->pdata[i]); /* which fails, rightly, if anything was published there */
    if (staging->lock_fd >= 0)
        g_close(staging->lock_fd, NULL);
    g_ptr_array_unref(staging->drafts);
    g_ptr_array_unref(staging->made_folders);
    g_hash_table_unref(staging->ready_folders);
    g_mutex_clear(&staging->mutex);
    g_free(staging->folder);
    g_free(staging);
}

static const char *
reserve_draft(SnugStaging *staging, const char *path, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&staging->mutex);
    g_autofree char *folder = g_path_get_dirname(path);
    if (!prepare_folder(staging, folder, error))
        return NULL;
    g_autofree char *id = snug_hash_to_text(snug_hash(path, strlen(path)));
    char *draft =
        g_strdup_printf("%s" G_DIR_SEPARATOR_S DRAFT_PREFIX "%s-%u", folder, id, staging->drafts->len);
    g_ptr_array_add(staging->drafts, draft);
    return draft;
}

static gboolean
write_stream(FILE *stream, GBytes *content, gboolean flush_to_disk)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(content, &size);
    gboolean is_written = (size == 0 || fwrite(data, 1, size, stream) == size) && fflush(stream) == 0 &&
                          (!flush_to_disk || g_fsync(fileno(stream)) == 0);
    int cause = errno;
    gboolean is_closed = fclose(stream) == 0;
    if (!is_written)
        errno = cause;
    return is_written && is_closed;
}

const char *
snug_staging_write(SnugStaging *staging, const char *path, GBytes *content, gboolean precious, GError **error)
{
    const char *draft = reserve_draft(staging, path, error);
    if (!draft)
        return NULL;
    /* Whatever would make the rename fail must show now, while the previous files are all still there. */
    GStatBuf status;
    gboolean exists = g_stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        errno = EISDIR;
    FILE *stream = (exists ? !S_ISDIR(status.st_mode) : errno == ENOENT) ? g_fopen(draft, "wb") : NULL;
    if (!stream || !write_stream(stream, content, precious)) {
        fail_with_errno(error, _("%s: the file cannot be written: %s"), path);
        return NULL;
    }
    if (precious && exists)
        g_chmod(draft, (int)(status.st_mode & 0777));
    return draft;
}

gboolean
snug_staging_publish(const char *draft, const char *path, GError **error)
{
    return g_rename(draft, path) == 0 ||
           fail_with_errno(error, _("%s: the file cannot be written: %s"), path);
}
