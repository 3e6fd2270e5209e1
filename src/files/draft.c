#include "files/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

static char *
prefix_for(const char *writer)
{
    return g_strdup_printf(".snug-draft-%08x-", (guint32)snug_hash(writer, strlen(writer)).low);
}

char *
snug_draft_path(const char *folder, const char *writer)
{
    g_autofree char *prefix = prefix_for(writer);
    return g_strdup_printf("%s" G_DIR_SEPARATOR_S "%s%08x%08x", folder, prefix, g_random_int(),
                           g_random_int());
}

void
snug_drafts_sweep(const char *folder, const char *writer)
{
    g_autofree char *prefix = prefix_for(writer);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_prefix(name, prefix)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_unlink(path);
        }
}

static gboolean
fail_to_write(const char *path, GError **error)
{
    int cause = errno;
    g_set_error(error, G_IO_ERROR, (int)g_io_error_from_errno(cause), _("%s: the file cannot be written: %s"),
                path, g_strerror(cause));
    return FALSE;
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

gboolean
snug_draft_write(const char *draft, const char *path, GBytes *content, gboolean precious, GError **error)
{
    /* Whatever would make the rename fail must show now, while the previous files are all still there. */
    GStatBuf status;
    gboolean exists = g_stat(path, &status) == 0;
    if (exists && S_ISDIR(status.st_mode))
        errno = EISDIR;
    gboolean can_replace = exists ? !S_ISDIR(status.st_mode) : errno == ENOENT;
    FILE *stream = can_replace ? g_fopen(draft, "wb") : NULL;
    if (stream && precious && exists)
        g_chmod(draft, (int)(status.st_mode & 0777));
    return (stream && write_stream(stream, content, precious)) || fail_to_write(path, error);
}

gboolean
snug_draft_publish(const char *draft, const char *path, GError **error)
{
    return g_rename(draft, path) == 0 || fail_to_write(path, error);
}

/* So that a rename outlasts a power cut, on the systems where a folder can be opened. */
static void
flush_folder(const char *folder)
{
    int fd = g_open(folder, O_RDONLY, 0);
    if (fd < 0)
        return;
    g_fsync(fd);
    g_close(fd, NULL);
}

/* Of two saves of one document at the same instant, one may lose its draft to the other, and fails. */
gboolean
snug_write_document(const char *path, GBytes *contents, GError **error)
{
    if (g_bytes_get_size(contents) > SNUG_MAX_DOCUMENT_BYTES)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the file is over the limit of %d MiB"), path,
                         SNUG_MAX_DOCUMENT_BYTES >> 20);
    g_autofree char *real = snug_real_path(path);
    g_autofree char *folder = g_path_get_dirname(real);
    g_autofree char *name = g_path_get_basename(real);
    g_autofree char *draft = snug_draft_path(folder, name);
    snug_drafts_sweep(folder, name);
    if (!snug_draft_write(draft, real, contents, TRUE, error) || !snug_draft_publish(draft, real, error)) {
        g_unlink(draft);
        return FALSE;
    }
    flush_folder(folder);
    return TRUE;
}
