#include "sheet/numbered-pages.h"

#include "files/manifest.h"

/* "ui@2x.plist" gives "ui-1@2x.plist". */
static char *
page_name(const SnugDocument *first, guint number)
{
    const char *scale = strrchr(first->stem, '@');
    if (!scale)
        scale = first->stem + strlen(first->stem);
    return g_strdup_printf("%.*s-%u%s%s", (int)(scale - first->stem), first->stem, number, scale,
                           snug_name_extension(first->path));
}

static gboolean
records(const SnugManifest *manifest, const char *folder, const char *path)
{
    g_autofree char *name = snug_path_relative(path, folder);
    return g_tree_lookup(manifest->records, name) != NULL;
}

static SnugManifest *
find_manifest(const char *folder, const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!snug_is_manifest_file_name(name))
            continue;
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_autoptr(SnugManifest) manifest = snug_manifest_load(file);
        if (records(manifest, folder, path))
            return g_steal_pointer(&manifest);
    }
    return NULL;
}

static void
add_recorded_pages(GStrvBuilder *pages, const SnugDocument *first, const SnugManifest *manifest,
                   const char *folder)
{
    for (guint number = 1;; number++) {
        g_autofree char *name = page_name(first, number);
        g_autofree char *path = snug_document_neighbour(first, name);
        if (!records(manifest, folder, path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return;
        g_strv_builder_add(pages, name);
    }
}

/* The manifest is in the output folder, which may be above the one for a target or a scale. */
static gboolean
add_exported_pages(GStrvBuilder *pages, const SnugDocument *first)
{
    g_autofree char *path = g_canonicalize_filename(first->path, NULL);
    g_autofree char *folder = g_strdup(path);
    while (*g_path_skip_root(folder)) {
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
        g_autoptr(SnugManifest) manifest = find_manifest(folder, path);
        if (manifest) {
            add_recorded_pages(pages, first, manifest, folder);
            return TRUE;
        }
    }
    return FALSE;
}

GStrv
snug_list_numbered_pages(const SnugDocument *first, char **doubtful)
{
    g_autoptr(GStrvBuilder) pages = g_strv_builder_new();
    g_autofree char *name = page_name(first, 1);
    g_autofree char *second = snug_document_neighbour(first, name);
    if (g_file_test(second, G_FILE_TEST_IS_REGULAR) && !add_exported_pages(pages, first))
        *doubtful = g_steal_pointer(&second);
    return g_strv_builder_end(pages);
}
