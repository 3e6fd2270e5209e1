#include "base/names.h"

#define DIGITS "0123456789"

/* Compares the numbers that start at both places, and steps past them. */
static int
compare_numbers(const char **a, const char **b)
{
    const char *a_start = *a + strspn(*a, "0"), *b_start = *b + strspn(*b, "0");
    gsize a_length = strspn(a_start, DIGITS), b_length = strspn(b_start, DIGITS);
    *a = a_start + a_length;
    *b = b_start + b_length;
    if (a_length != b_length)
        return a_length < b_length ? -1 : 1;
    return memcmp(a_start, b_start, a_length);
}

/* The slash sorts first, so that a folder's files stay together. */
static int
rank(char c)
{
    if (c == '/')
        return 1;
    return c ? (guchar)(g_ascii_isupper(c) ? c + ('a' - 'A') : c) + 1 : 0;
}

int
snug_name_compare(const char *a, const char *b)
{
    /* Neighbours mostly share their folders. A number that the shared start ends in is compared whole. */
    gsize shared = 0;
    while (a[shared] && a[shared] == b[shared])
        shared++;
    while (shared > 0 && g_ascii_isdigit(a[shared - 1]))
        shared--;
    const char *p = a + shared, *q = b + shared;
    while (*p || *q) {
        gboolean numbers = g_ascii_isdigit(*p) && g_ascii_isdigit(*q);
        int order = numbers ? compare_numbers(&p, &q) : rank(*p++) - rank(*q++);
        if (order != 0)
            return order;
    }
    return strcmp(a, b);
}

int
snug_name_compare_keys(gconstpointer a, gconstpointer b, gpointer)
{
    return snug_name_compare(a, b);
}

int
snug_name_compare_at(gconstpointer a, gconstpointer b)
{
    return snug_name_compare(*(const char *const *)a, *(const char *const *)b);
}

const char *
snug_name_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!dot || dot == name || dot[-1] == '/' || strchr(dot, '/'))
        return name + strlen(name);
    return dot;
}

char *
snug_name_strip_extension(const char *name)
{
    return g_strndup(name, (gsize)(snug_name_extension(name) - name));
}

gboolean
snug_name_is_contained(const char *name)
{
    if (g_ascii_isalpha(name[0]) && name[1] == ':')
        return FALSE;
    for (const char *part = name;; part++) {
        gsize length = strcspn(part, "/\\");
        if (length == 0 || (length == 2 && part[0] == '.' && part[1] == '.'))
            return FALSE;
        part += length;
        if (!*part)
            return TRUE;
    }
}

const char *
snug_path_below(const char *path, const char *folder)
{
    gsize length = strlen(folder);
    if (length == 0 || strncmp(path, folder, length) != 0)
        return NULL;
    if (!path[length] || G_IS_DIR_SEPARATOR(folder[length - 1]))
        return path + length;
    return G_IS_DIR_SEPARATOR(path[length]) ? path + length + 1 : NULL;
}

gboolean
snug_path_go_up(char *path)
{
    char *end = path + strlen(path);
    while (end > path && !G_IS_DIR_SEPARATOR(*end))
        end--;
    *end = '\0';
    return end > path;
}

const char *
snug_path_find_holder(GHashTable *table, const char *path)
{
    if (g_hash_table_size(table) == 0)
        return NULL;
    g_autofree char *ancestor = g_strdup(path);
    gpointer holder = NULL;
    while (!g_hash_table_lookup_extended(table, ancestor, &holder, NULL))
        if (!snug_path_go_up(ancestor))
            return NULL;
    return holder;
}

char *
snug_path_relative(const char *path, const char *folder)
{
    GString *relative = g_string_new(NULL);
    g_autofree char *ancestor = g_strdup(folder);
    const char *rest = NULL;
    while (!(rest = snug_path_below(path, ancestor)) || G_IS_DIR_SEPARATOR(*rest)) {
        char *parent = g_path_get_dirname(ancestor);
        gboolean at_root = g_str_equal(parent, ancestor);
        g_free(ancestor);
        ancestor = parent;
        if (at_root) { /* on another drive, or on //server */
            g_string_truncate(relative, 0);
            rest = path;
            break;
        }
        g_string_append(relative, "../");
    }
    if (*rest)
        g_string_append(relative, rest);
    else if (relative->len > 0)
        g_string_truncate(relative, relative->len - 1);
    else
        g_string_append_c(relative, '.');
    return g_strdelimit(g_string_free(relative, FALSE), G_DIR_SEPARATOR_S, '/');
}

char *
snug_path_resolve(const char *stored, const char *folder)
{
    g_autofree char *forward = g_strdelimit(g_strdup(stored), "\\", '/');
    return g_canonicalize_filename(forward, folder);
}
