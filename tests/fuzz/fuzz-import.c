/* Other packers' projects, and sheets cut into sprites. What comes of either is a project that opens. */
#include "fuzz.h"

#include "import/import.h"
#include "project/project-file.h"

void
fuzz_import(GBytes *input)
{
    g_autofree char *path = scratch_unfold(input);
    if (!path || snug_import_kind(path) == SNUG_IMPORT_NONE)
        return;
    scratch_put_white_image("ui.png", 64, 64);
    g_autofree char *folder = scratch_path("Sprites");
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugImport) import = snug_import(path, &(SnugImportOptions){.folder = folder}, NULL, &error);
    require_result_or_error(import, error);
    if (!import)
        return;
    g_autofree char *project_path = scratch_path("Game.snug");
    g_autoptr(GBytes) saved = snug_project_to_bytes(import->project, project_path);
    g_autoptr(SnugProject) reopened = snug_project_parse(saved, project_path, &error);
    g_assert_no_error(error);
    g_assert_nonnull(reopened);
}
