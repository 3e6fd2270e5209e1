/* Frame names to file names. A project gives a frame its name back wherever the two differ. */
#include "import/unpack.h"

#include "base/names.h"
#include "sheet/read.h"

enum { MAX_PART_BYTES = 200, MAX_FOLDER_BYTES = 800 };

#ifdef G_OS_WIN32
#define FORBIDDEN "\x7f:*?\"<>|"
#else
#define FORBIDDEN "\x7f"
#endif

static gboolean
ends_with(const GString *text, const char *end)
{
    return text->len >= strlen(end) && g_ascii_strcasecmp(text->str + text->len - strlen(end), end) == 0;
}

static void
undo_extension(GString *text, const char *extension)
{
    if (ends_with(text, extension))
        text->str[text->len - strlen(extension)] = '_';
}

/* A hidden file would be no source, and might be another program's setting. */
static void
append_part(GString *path, const char *part)
{
    gsize start = path->len;
    const char *end = NULL;
    g_utf8_validate_len(part, MIN(strlen(part), MAX_PART_BYTES), &end);
    g_string_append_len(path, part, end - part);
    if (path->str[start] == '.')
        path->str[start] = '_';
}

/* Everything but the extension. No folder ends as a sprite does, so the two never want one name. */
static GString *
fit_stem(const char *name)
{
    g_autofree char *stem = g_strdelimit(snug_name_strip_extension(name), FORBIDDEN, '_');
    g_auto(GStrv) parts = g_strsplit(stem, "/", -1);
    GString *path = g_string_new(NULL);
    guint last = g_strv_length(parts) - 1;
    for (guint i = 0; i < MIN(last, SNUG_MAX_DEPTH) && path->len < MAX_FOLDER_BYTES; i++) {
        if (g_str_equal(parts[i], "."))
            continue;
        append_part(path, parts[i]);
        undo_extension(path, ".png");
        g_string_append_c(path, '/');
    }
    append_part(path, parts[last]);
    return path;
}

/* Some disks tell neither capitals nor Unicode forms apart. */
static char *
fold(const char *name)
{
    g_autofree char *small = g_utf8_casefold(name, -1);
    return g_utf8_normalize(small, -1, G_NORMALIZE_NFC);
}

/* `claims` counts how often each folded name has been asked for. */
static char *
claim(GHashTable *claims, const char *stem, const char *extension)
{
    char *file = g_strconcat(stem, extension, NULL);
    for (;;) {
        char *folded = fold(file);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(claims, folded)) + 1;
        g_hash_table_insert(claims, folded, GUINT_TO_POINTER(count));
        if (count == 1)
            return file;
        g_free(file);
        file = g_strdup_printf("%s (%u)%s", stem, count, extension);
    }
}

void
snug_name_sprites(const SnugSheet *sheet, SnugSprite *sprites)
{
    g_autoptr(GHashTable) claims = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < sheet->frames->len; i++) {
        g_autofree char *name = snug_sheet_file_name(sheet, snug_sheet_frame(sheet, i));
        g_autoptr(GString) stem = fit_stem(name);
        const char *extension = snug_name_extension(name);
        if (sprites[i].has_markers && ends_with(stem, ".9"))
            g_string_truncate(stem, stem->len - strlen(".9"));
        undo_extension(stem, ".9");
        if (g_ascii_strcasecmp(extension, ".png") != 0)
            extension = ".png";
        sprites[i].file = claim(claims, stem->str, sprites[i].has_markers ? ".9.png" : extension);
    }
}
