#include "project/path-pattern.h"

#include "base/json.h"
#include "base/names.h"

static void
append_scale(GString *path, int scale)
{
    snug_append_number(path, (double)scale / SNUG_SCALE_FULL);
    g_string_append_c(path, 'x');
}

/* Returns FALSE for a word that is not known. */
static gboolean
append_word(GString *path, const char *word, const SnugPathParts *parts)
{
    if (g_str_equal(word, "name")) {
        g_string_append(path, parts->name);
    } else if (g_str_equal(word, "target")) {
        g_string_append(path, parts->target);
    } else if (g_str_equal(word, "texture")) {
        g_string_append(path, parts->texture);
    } else if (g_str_equal(word, "page")) {
        g_string_append_printf(path, "%d", MAX(parts->page, 0));
    } else if (g_str_equal(word, "-page")) {
        if (parts->page > 0)
            g_string_append_printf(path, "-%d", parts->page);
    } else if (g_str_equal(word, "scale")) {
        append_scale(path, parts->scale);
    } else if (g_str_equal(word, "@scale")) {
        if (parts->scale != SNUG_SCALE_FULL)
            append_scale(g_string_append_c(path, '@'), parts->scale);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gboolean
append_pattern(GString *path, const char *pattern, const SnugPathParts *parts, GError **error)
{
    for (const char *c = pattern; *c; c++) {
        if (*c != '{') {
            g_string_append_c(path, *c == '\\' ? '/' : *c);
            continue;
        }
        gsize length = strcspn(c + 1, "}");
        g_autofree char *word = g_strndup(c + 1, length);
        if (!c[length + 1] || !append_word(path, word, parts))
            return snug_fail(error, SNUG_ERROR_USAGE, _("{%s} is not one of the words that it knows"), word);
        c += length + 1;
    }
    return TRUE;
}

gboolean
snug_path_pattern_check(const char *pattern, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    if (!append_pattern(path, pattern, &(SnugPathParts){"name", "target", "texture", 0, SNUG_SCALE_FULL},
                        error))
        return FALSE;
    const char *page = strstr(pattern, "page}");
    if (page && strpbrk(page, "/\\"))
        return snug_fail(error, SNUG_ERROR_USAGE, _("{page} must be in the file’s name, not in a folder’s"));
    if (!snug_name_is_contained(path->str) || path->str[0] == '.' || strstr(path->str, "/."))
        return snug_fail(error, SNUG_ERROR_USAGE, _("it must name a visible file inside the output folder"));
    return TRUE;
}

char *
snug_path_pattern_expand(const char *pattern, const SnugPathParts *parts)
{
    GString *path = g_string_new(NULL);
    append_pattern(path, pattern, parts, NULL);
    if (!strstr(pattern, "page}"))
        append_word(path, "-page", parts);
    if (!strstr(pattern, "scale}"))
        append_word(path, "@scale", parts);
    return g_string_free(path, FALSE);
}
