#include "base/base.h"

#include <glib/gstdio.h>
#include <xxhash.h>

GQuark
snug_error_quark(void)
{
    return g_quark_from_static_string("snug-error");
}

gboolean
snug_fail(GError **error, SnugError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SNUG_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

SnugHash
snug_hash(const void *data, gsize size)
{
    XXH128_hash_t hash = XXH3_128bits(data, size);
    return (SnugHash){hash.low64, hash.high64};
}

SnugHash
snug_hash_more(SnugHash hash, const void *data, gsize size)
{
    SnugHash next = snug_hash(data, size);
    guint64 both[] = {GUINT64_TO_LE(hash.low), GUINT64_TO_LE(hash.high), GUINT64_TO_LE(next.low),
                      GUINT64_TO_LE(next.high)};
    return snug_hash(both, sizeof both);
}

SnugHasher *
snug_hasher_new(void)
{
    SnugHasher *hasher = XXH3_createState();
    XXH3_128bits_reset(hasher);
    return hasher;
}

void
snug_hasher_add(SnugHasher *hasher, const void *data, gsize size)
{
    XXH3_128bits_update(hasher, data, size);
}

SnugHash
snug_hasher_finish(SnugHasher *hasher)
{
    XXH128_hash_t hash = XXH3_128bits_digest(hasher);
    XXH3_freeState(hasher);
    return (SnugHash){hash.low64, hash.high64};
}

guint
snug_hash_bucket(gconstpointer hash)
{
    return (guint)((const SnugHash *)hash)->low;
}

gboolean
snug_hash_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(SnugHash)) == 0;
}

char *
snug_hash_to_text(SnugHash hash)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", hash.high, hash.low);
}

GBytes *
snug_read_document(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode)) {
            snug_fail(error, SNUG_ERROR_INVALID, _("%s: this is not a file"), path);
            return NULL;
        }
        if (status.st_size > SNUG_MAX_DOCUMENT_BYTES) {
            snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the file is over the limit of %d MiB"), path,
                      SNUG_MAX_DOCUMENT_BYTES >> 20);
            return NULL;
        }
    }
    char *contents = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size) : NULL;
}

char *
snug_real_path(const char *path)
{
#ifdef G_OS_UNIX
    char *real = realpath(path, NULL);
    if (real)
        return real;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_str_equal(folder, path)) {
        g_autofree char *real_folder = snug_real_path(folder);
        g_autofree char *name = g_path_get_basename(path);
        return g_build_filename(real_folder, name, NULL);
    }
#endif
    return g_strdup(path);
}
