/* Encoding an atlas again after its art or its settings change. */
#include "pages.h"

#include "atlas/encode.h"
#include "atlas/measure.h"
#include "files/draft.h"
#include "image/png-write.h"
#include "project/project-file.h"
#include "tests/support/remove-tree.h"

enum { SPRITE_COUNT = 12, CACHE_BYTES = 64 << 20 };

static const char *scratch;

static void
save(const char *name, GBytes *content)
{
    g_autofree char *path = g_build_filename(scratch, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(snug_write_document(path, content, NULL));
    g_bytes_unref(content);
}

static void
draw_sprite(int number, guint32 seed)
{
    g_autoptr(SnugImage) image = test_page(16 + (int)seed * 7 % 19, 16 + (int)seed * 5 % 23, seed);
    g_autofree char *name = g_strdup_printf("art/%dx.png", number);
    save(name, snug_png_write(image, &(SnugPngOptions){}, NULL));
}

static SnugAtlas *
build(SnugCache *cache, const char *id, const char *setting)
{
    char *text = g_strdup_printf("{\"snugsheet\": 1, \"atlases\": [{\"sources\": [\"art\"], \"settings\": "
                                 "{\"name\": \"a\", \"target\": [\"binary\"], \"texture\": [\"%s\"], %s}}]}",
                                 id, setting);
    save("a.snug", g_bytes_new_take(text, strlen(text)));
    g_autofree char *path = g_build_filename(scratch, "a.snug", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugProject) project = snug_project_load(path, &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) plans = snug_plan_project(project, NULL);
    return snug_atlas_build(cache, plans->pdata[0], SNUG_SCALE_FULL, NULL);
}

static void
test_history_changes_nothing(gconstpointer id)
{
    static const char *const settings[] = {"\"padding\": 2",    "\"padding\": 2",
                                           "\"padding\": 6",    "\"extrude\": 0",
                                           "\"rotate\": false", "\"alpha\": \"premultiply\"",
                                           "\"mipmaps\": true", "\"effort\": \"fast\""};
    g_autoptr(SnugCache) used = snug_cache_new(CACHE_BYTES);
    for (int i = 0; i < SPRITE_COUNT; i++)
        draw_sprite(i, i);
    for (guint step = 0; step < G_N_ELEMENTS(settings); step++) {
        draw_sprite(0, SPRITE_COUNT + step);
        g_autoptr(SnugCache) unused = snug_cache_new(CACHE_BYTES);
        g_autoptr(SnugAtlas) atlas = build(used, id, settings[step]);
        SnugTextureChoice texture = atlas->textures.items[0];
        g_autoptr(SnugEncodedPage) again = snug_atlas_encode(used, atlas, 0, texture, NULL, NULL, NULL);
        g_autoptr(SnugEncodedPage) fresh = snug_atlas_encode(unused, atlas, 0, texture, NULL, NULL, NULL);
        g_assert_true(g_bytes_equal(again->file, fresh->file));
    }
}

/* Recommend rules a format out by one sprite, so that must fare alone as it does on its page. */
static void
test_one_sprite_predicts_its_page(gconstpointer id)
{
    g_autoptr(SnugCache) cache = snug_cache_new(CACHE_BYTES);
    for (int i = 0; i < SPRITE_COUNT; i++)
        draw_sprite(i, i);
    g_autoptr(SnugAtlas) atlas = build(cache, id, "\"effort\": \"fast\"");
    double worst = INFINITY;
    for (guint i = 0; i < atlas->regions->len; i++)
        worst = fmin(worst, snug_atlas_try_region(cache, atlas, snug_atlas_region(atlas, i), NULL));
    SnugMeasure measure;
    g_assert_true(snug_measure_atlas(cache, cache, atlas, &measure, NULL, NULL));
    g_assert_cmpfloat(measure.worst_psnr, ==, worst);
    g_assert_cmpfloat(worst, >, 20);
}

int
main(int argc, char **argv)
{
    static const char *const ids[] = {"etc2-rgba", "astc-6x5", "pvrtc-4", "pvrtc-2"};
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(ids); i++) {
        g_autofree char *history = g_strconcat("/edits/history-changes-nothing/", ids[i], NULL);
        g_autofree char *alone = g_strconcat("/edits/one-sprite-predicts-its-page/", ids[i], NULL);
        g_test_add_data_func(history, ids[i], test_history_changes_nothing);
        g_test_add_data_func(alone, ids[i], test_one_sprite_predicts_its_page);
    }
    scratch = g_dir_make_tmp("snugsheet-XXXXXX", NULL);
    int status = g_test_run();
    remove_tree(scratch);
    return status;
}
