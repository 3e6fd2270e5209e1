/* A project that opens can be used, and is saved as a file that opens as the same project. */
#include "fuzz.h"

#include "project/project-file.h"

#define PATH "/game/art/game.snug"

static void
resolve_everywhere(const SnugProject *project, int atlas)
{
    SnugSettings settings;
    snug_project_resolve(project, (SnugWhere){atlas, NULL}, &settings);
    g_autoptr(GList) keys = g_hash_table_get_keys(snug_project_atlas(project, (guint)atlas)->edits);
    for (GList *key = keys; key; key = key->next)
        snug_project_resolve(project, (SnugWhere){atlas, key->data}, &settings);
}

void
fuzz_project(GBytes *input)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugProject) project = snug_project_parse(input, PATH, &error);
    require_result_or_error(project, error);
    if (!project)
        return;
    for (guint i = 0; i < project->atlases->len; i++)
        resolve_everywhere(project, (int)i);

    g_autoptr(GBytes) saved = snug_project_to_bytes(project, PATH);
    g_autoptr(SnugProject) reopened = snug_project_parse(saved, PATH, &error);
    g_assert_no_error(error);
    g_assert_true(snug_project_equal(project, reopened));
}
