/* What the window needs of import, and the command line does not show. */
#include "image/png-write.h"
#include "import/import.h"
#include "tests/support/remove-tree.h"

#include <glib/gstdio.h>

static char *scratch;

static char *
scratch_path(const char *name)
{
    return g_build_filename(scratch, name, NULL);
}

static void
run_in_scratch(gconstpointer test)
{
    scratch = g_dir_make_tmp("snugsheet-XXXXXX", NULL);
    ((GTestFunc)test)();
    remove_tree(scratch);
    g_free(scratch);
}

static char *
put_file(const char *name, const char *content, gssize size)
{
    char *path = scratch_path(name);
    g_assert_true(g_file_set_contents_full(path, content, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

static char *
put_sheet(void)
{
    g_autoptr(SnugImage) page = snug_image_new(4, 4);
    g_autoptr(GBytes) png = snug_png_write(page, &(SnugPngOptions){}, NULL);
    g_free(put_file("ui.png", g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png)));
    return put_file("ui.json",
                    "{\"file\":\"ui.png\",\"frames\":{\"gem_png\":{\"x\":0,\"y\":0,\"w\":2,\"h\":2}}}", -1);
}

static void
test_kinds(void)
{
    static const struct {
        const char *name, *content;
        SnugImportKind kind;
    } files[] = {
        {"ui.tmproject", "{}", SNUG_IMPORT_PROJECT},
        {"UI.TPS", "", SNUG_IMPORT_PROJECT},
        {"ui.ftpp", "{}", SNUG_IMPORT_PROJECT},
        {"ui.json", "\xEF\xBB\xBF{\"frames\" : {}}", SNUG_IMPORT_SHEET},
        {"run.json", "{\"mc\":{}}", SNUG_IMPORT_SHEET},
        {"ui.plist", "<plist><dict><key>frames</key>", SNUG_IMPORT_SHEET},
        {"ui.xml", "<?xml version='1.0'?><TextureAtlas>", SNUG_IMPORT_SHEET},
        {"ui.atlas.txt", "ui.png\r\ngem\r\n  xy: 1, 1", SNUG_IMPORT_SHEET},
        {"ui.snb", "", SNUG_IMPORT_SHEET},
        {"fire.plist", "<plist><dict><key>maxParticles</key><real>9</real></dict></plist>", SNUG_IMPORT_NONE},
        {"package.json", "{\"name\":\"game\"}", SNUG_IMPORT_NONE},
        {"empty.json", "", SNUG_IMPORT_NONE},
        {"notes.txt", "frames", SNUG_IMPORT_NONE},
        {"gem.png", "", SNUG_IMPORT_NONE},
        {"game.snug", "{\"snugsheet\":1}", SNUG_IMPORT_NONE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = put_file(files[i].name, files[i].content, -1);
        g_test_message("%s", files[i].name);
        g_assert_cmpint(snug_import_kind(path), ==, files[i].kind);
    }
    g_autofree char *folder = scratch_path("art.atlas");
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
    g_assert_cmpint(snug_import_kind(folder), ==, SNUG_IMPORT_NONE);
}

static void
test_dropped_sheet(void)
{
    g_autofree char *sheet = put_sheet();
    g_autofree char *folder = scratch_path("ui-sprites");
    g_autofree char *sprite = g_build_filename(folder, "gem.png", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugImport) import = snug_import(sheet, &(SnugImportOptions){}, NULL, &error);
    g_assert_no_error(error);
    g_assert_null(import->project->path);
    g_assert_cmpstr(snug_project_atlas(import->project, 0)->sources->pdata[0], ==, folder);
    g_assert_true(g_file_test(sprite, G_FILE_TEST_IS_REGULAR));

    g_assert_true(g_file_set_contents(sprite, "repainted", -1, NULL));
    g_assert_null(snug_import(sheet, &(SnugImportOptions){}, NULL, &error));
    g_assert_error(error, SNUG_ERROR, SNUG_ERROR_OVERWRITE);
}

static void
test_cancel_writes_nothing(void)
{
    g_autofree char *sheet = put_sheet();
    g_autofree char *folder = snug_import_folder(sheet, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    g_cancellable_cancel(cancellable);
    g_assert_null(snug_import(sheet, &(SnugImportOptions){}, cancellable, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    g_assert_false(g_file_test(folder, G_FILE_TEST_EXISTS));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/import/kinds", test_kinds, run_in_scratch);
    g_test_add_data_func("/import/dropped-sheet", test_dropped_sheet, run_in_scratch);
    g_test_add_data_func("/import/cancel-writes-nothing", test_cancel_writes_nothing, run_in_scratch);
    return g_test_run();
}
