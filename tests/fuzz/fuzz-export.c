/* What an export reads besides art: the layout file, the manifest, and Egret's resource file and skins. The
 * project is fixed, since it says where to write. */
#include "fuzz.h"

#include "export/export.h"
#include "project/project-file.h"

static SnugProject *
set_up_project(void)
{
    static const char text[] =
        "{\"snugsheet\": 1, \"output\": \".\", \"settings\": {\"target\": \"egret\","
        " \"keep-layout\": true, \"max-size\": 16, \"effort\": \"fast\", \"egret-resources\": \"res.json\","
        " \"egret-skins\": \".\"}, \"atlases\": [{\"sources\": [\"a.png\", \"b.png\", \"c.png\"]}]}";
    scratch_put_white_image("a.png", 4, 4);
    scratch_put_white_image("b.png", 6, 3);
    scratch_put_white_image("c.png", 14, 14);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autofree char *path = scratch_path("game.snug");
    return snug_project_parse(bytes, path, NULL);
}

void
fuzz_export(GBytes *input)
{
    static SnugCache *cache;
    if (!cache)
        cache = snug_cache_new(1 << 20);
    g_free(scratch_unfold(input));
    g_autoptr(SnugProject) project = set_up_project();
    g_autoptr(SnugReport) first = NULL;
    g_autoptr(GError) error = NULL;
    if (!snug_export(cache, project, &(SnugExportOptions){.overwrite = TRUE}, &first, NULL, &error)) {
        require_result_or_error(NULL, error);
        return;
    }
    /* So the art is still there, all that was edited can be read, and nothing is left to do. */
    g_autoptr(SnugReport) second = NULL;
    snug_export(cache, project, &(SnugExportOptions){.dry_run = TRUE}, &second, NULL, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(snug_report_count_changes(second), ==, 0);
}
