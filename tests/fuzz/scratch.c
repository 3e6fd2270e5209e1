#include "fuzz.h"

#include "image/png-write.h"

#include <glib/gstdio.h>

#define SEPARATOR "\n\f\n"

enum { MAX_NAME_BYTES = 40 };

static char *scratch;

static void
empty_folder(const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_remove(path) != 0) {
            empty_folder(path);
            g_rmdir(path);
        }
    }
}

static void
remove_scratch(void)
{
    empty_folder(scratch);
    g_rmdir(scratch);
}

static const char *
scratch_folder(void)
{
    if (!scratch) {
        scratch = g_dir_make_tmp("snugsheet-fuzz-XXXXXX", NULL);
        g_assert_nonnull(scratch);
        atexit(remove_scratch);
    }
    return scratch;
}

char *
scratch_path(const char *name)
{
    return g_build_filename(scratch_folder(), name, NULL);
}

void
scratch_put(const char *name, GBytes *content)
{
    g_autofree char *path = scratch_path(name);
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    g_assert_true(
        g_file_set_contents_full(path, size ? data : "", (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void
scratch_put_white_image(const char *name, int width, int height)
{
    g_autoptr(SnugImage) image = snug_image_new(width, height);
    memset(image->pixels, 255, 4 * (gsize)width * (gsize)height);
    g_autoptr(GBytes) png = snug_png_write(image, &(SnugPngOptions){.effort = SNUG_EFFORT_FAST}, NULL);
    scratch_put(name, png);
}

static gsize
find(GBytes *input, gsize from, const char *text)
{
    gsize size = 0, length = strlen(text);
    const char *data = g_bytes_get_data(input, &size);
    for (; from + length <= size; from++)
        if (data[from] == *text && memcmp(data + from, text, length) == 0)
            return from;
    return size;
}

/* With no slash, and more than dots, a name cannot lead out of the folder. */
static char *
tame_name(const char *text, gsize length)
{
    char *name =
        g_strcanon(g_strndup(text, MIN(length, MAX_NAME_BYTES)), G_CSET_a_2_z G_CSET_DIGITS ".-@", '_');
    if (!name[strspn(name, ".")])
        g_clear_pointer(&name, g_free);
    return name;
}

char *
scratch_unfold(GBytes *input)
{
    empty_folder(scratch_folder());
    gsize size = 0;
    const char *data = g_bytes_get_data(input, &size);
    char *first = NULL;
    for (gsize start = 0, end = 0; start < size; start = end + strlen(SEPARATOR)) {
        end = find(input, start, SEPARATOR);
        gsize name_end = find(input, start, "\n");
        g_autofree char *name = tame_name(data + start, name_end - start);
        if (!name || name_end >= end)
            continue;
        g_autoptr(GBytes) content = g_bytes_new_from_bytes(input, name_end + 1, end - name_end - 1);
        scratch_put(name, content);
        if (!first)
            first = scratch_path(name);
    }
    return first;
}
