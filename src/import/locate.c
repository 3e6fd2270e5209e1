#include "import/locate.h"

#include "base/names.h"

/* How far above the project file its art may branch off, and how long a path can be on any system. */
enum { LEVELS_UP = 3, MAX_PATH_BYTES = 4096 };

static gboolean
is_absolute_anywhere(const char *path)
{
    return path[0] == '/' || (g_ascii_isalpha(path[0]) && path[1] == ':');
}

/* The project's folder, or one a little above it, if `tail` is found there. */
static char *
find_root(const char *folder, const char *tail)
{
    g_autofree char *root = g_strdup(folder);
    for (int level = 0; level <= LEVELS_UP; level++) {
        g_autofree char *path = g_build_filename(root, tail, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&root);
        g_autofree char *child = root;
        root = g_path_get_dirname(child);
    }
    return NULL;
}

/* The longest end of the path that exists near the project tells where its start has gone. */
static void
discover_move(SnugLocator *locator, const char *path)
{
    const char *slash = strlen(path) <= MAX_PATH_BYTES ? strchr(path, '/') : NULL;
    for (int depth = 0; slash && slash[1] && depth < SNUG_MAX_DEPTH;
         slash = strchr(slash + 1, '/'), depth++) {
        char *root = find_root(locator->folder, slash + 1);
        if (root) {
            g_free(locator->old_root);
            g_free(locator->new_root);
            locator->old_root = g_strndup(path, (gsize)(slash + 1 - path));
            locator->new_root = root;
            return;
        }
    }
}

static char *
follow_move(const SnugLocator *locator, const char *path)
{
    const char *tail = locator->old_root ? snug_path_below(path, locator->old_root) : NULL;
    return tail ? snug_path_resolve(tail, locator->new_root) : NULL;
}

char *
snug_locate(SnugLocator *locator, const char *stored)
{
    g_autofree char *path = g_strdelimit(g_strdup(stored), "\\", '/');
    if (!is_absolute_anywhere(path) || (g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_EXISTS)))
        return snug_path_resolve(path, locator->folder);
    g_autofree char *moved = follow_move(locator, path);
    /* A file that is missing from a folder that was found must not be mistaken for a namesake elsewhere. */
    g_autofree char *parent = moved ? g_path_get_dirname(moved) : NULL;
    if (moved && g_file_test(parent, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&moved);
    discover_move(locator, path);
    return follow_move(locator, path);
}

void
snug_locator_clear(SnugLocator *locator)
{
    g_free(locator->folder);
    g_free(locator->old_root);
    g_free(locator->new_root);
}
