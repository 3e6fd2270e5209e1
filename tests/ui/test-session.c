#include "atlas/recommend.h"
#include "image/png-write.h"
#include "tests/support/remove-tree.h"
#include "ui/sidebar/sprite-model.h"

#include <glib/gstdio.h>

static char *scratch; /* a new folder for each test */

static char *
path_to(const char *name)
{
    return g_build_filename(scratch, name, NULL);
}

/* Fills a folder with 1.png, 2.png and so on: opaque squares, no two alike. */
static void
make_sprites(const char *name, int count)
{
    static guint32 shade;
    g_autofree char *folder = path_to(name);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    for (int number = 1; number <= count; number++) {
        g_autoptr(SnugImage) image = snug_image_new(8, 8);
        memset(image->pixels, 255, 4 * snug_image_area(image));
        snug_image_row(image, 0)[0] = GUINT32_TO_LE(++shade) | SNUG_ALPHA_BITS;
        g_autoptr(GBytes) png = snug_png_write(image, &(SnugPngOptions){}, NULL);
        g_autofree char *path = g_strdup_printf("%s/%d.png", folder, number);
        g_assert_true(g_file_set_contents_full(path, g_bytes_get_data(png, NULL),
                                               (gssize)g_bytes_get_size(png), G_FILE_SET_CONTENTS_NONE, 0600,
                                               NULL));
    }
}

static SnugPreview *
settle(SnugSession *session)
{
    while (snug_session_is_busy(session))
        g_main_context_iteration(NULL, TRUE);
    return snug_session_get_preview(session);
}

static void
add(SnugSession *session, const char *name)
{
    g_autofree char *path = path_to(name);
    snug_session_add_paths(session, (const char *[]){path, NULL});
}

static void
set(SnugSession *session, const char *setting, const char *value)
{
    g_assert_true(snug_session_set(session, NULL, setting, value, NULL, NULL));
}

static void
select_path(SnugSession *session, const char *name)
{
    g_autofree char *path = path_to(name);
    g_autofree char *key = snug_key_for_path(path);
    snug_session_select(session, (const char *[]){key}, 1);
}

static SnugSession *
session_with_sprites(int count)
{
    SnugSession *session = snug_session_new();
    make_sprites("art", count);
    add(session, "art");
    settle(session);
    return session;
}

static void
count_call(guint *calls)
{
    ++*calls;
}

static void
test_first_picture(void)
{
    g_autoptr(SnugSession) session = snug_session_new();
    make_sprites("art", 60);
    add(session, "art");
    while (!snug_session_get_preview(session))
        g_main_context_iteration(NULL, TRUE);
    g_assert_true(snug_session_get_preview(session)->is_partial);
    g_assert_cmpuint(snug_session_get_preview(session)->atlas->frames->len, <, 60);
    g_assert_cmpuint(settle(session)->atlas->frames->len, ==, 60);
}

static void
test_newest_edit_wins(void)
{
    g_autoptr(SnugSession) session = session_with_sprites(3);
    guint previews = 0;
    g_signal_connect_swapped(session, "preview-changed", G_CALLBACK(count_call), &previews);
    set(session, "padding", "5");
    set(session, "padding", "6");
    g_assert_cmpint(settle(session)->plan->settings.padding, ==, 6);
    g_assert_cmpuint(previews, ==, 1);
    snug_session_undo(session);
    g_assert_cmpint(settle(session)->plan->settings.padding, ==, 5);
}

static void
test_unchanged_pages_are_kept(void)
{
    g_autoptr(SnugSession) session = session_with_sprites(3);
    g_autoptr(SnugPreview) before = snug_preview_ref(settle(session));
    set(session, "wrap", "repeat");
    g_assert_true(settle(session) != before && settle(session)->pictures[0] == before->pictures[0]);
    set(session, "padding", "9");
    g_assert_true(settle(session)->pictures[0] != before->pictures[0]);
}

static void
test_clashing_folder_is_prefixed(void)
{
    g_autoptr(SnugSession) session = session_with_sprites(1);
    guint notices = 0;
    g_signal_connect_swapped(session, "notice", G_CALLBACK(count_call), &notices);
    make_sprites("more", 1);
    add(session, "more");
    set(session, "padding", "7"); /* while the folder is being checked */
    const SnugAtlas *atlas = settle(session)->atlas;
    g_assert_cmpstr(snug_atlas_frame(atlas, 0)->name, ==, "1.png");
    g_assert_cmpstr(snug_atlas_frame(atlas, 1)->name, ==, "more/1.png");
    g_assert_cmpint(atlas->plan->settings.padding, ==, 7);
    g_assert_cmpuint(notices, ==, 1);
}

static void
test_scale_follows_the_list(void)
{
    g_autoptr(SnugSession) session = session_with_sprites(1);
    set(session, "scale", "50,100,200");
    snug_session_set_scale(session, 2 * SNUG_SCALE_FULL);
    g_assert_cmpint(snug_atlas_frame(settle(session)->atlas, 0)->canvas.width, ==, 16);
    set(session, "scale", "50");
    g_assert_cmpint(snug_atlas_frame(settle(session)->atlas, 0)->canvas.width, ==, 4);
}

static void
test_removing(void)
{
    make_sprites("art/inner", 2);
    g_autoptr(SnugSession) session = session_with_sprites(3);
    select_path(session, "art/inner");
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    g_assert_cmpuint(frames->len, ==, 2);

    snug_session_remove_selection(session);
    g_assert_cmpuint(settle(session)->atlas->frames->len, ==, 3);
    g_assert_true(snug_tree_node(settle(session)->tree, 1)->is_left_out);
    select_path(session, "art");
    snug_session_remove_selection(session);
    g_assert_cmpuint(settle(session)->tree->nodes->len, ==, 0);
}

static void
test_rows_stay_in_place(void)
{
    make_sprites("art/inner", 50);
    g_autoptr(SnugSession) session = session_with_sprites(3);
    g_autoptr(SnugSpriteModel) model = snug_sprite_model_new(session);
    g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(model)), ==, 5);
    select_path(session, "art/inner/10.png");
    g_assert_cmpuint(snug_sprite_model_reveal(model, snug_session_get_selection(session)->pdata[0]), ==, 11);

    guint changes = 0;
    g_signal_connect_swapped(model, "items-changed", G_CALLBACK(count_call), &changes);
    set(session, "padding", "5");
    settle(session);
    g_assert_cmpuint(changes, ==, 0);
    g_assert_true(gtk_selection_model_is_selected(GTK_SELECTION_MODEL(model), 11));

    snug_sprite_model_search(model, "INNER 50");
    g_assert_cmpuint(g_list_model_get_n_items(G_LIST_MODEL(model)), ==, 3);
}

/* Each atlas with its frames, as "name: a.png b.png; ". */
static void
assert_atlases(SnugSession *session, const char *expected)
{
    const GPtrArray *plans = settle(session)->plans;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < plans->len; i++) {
        const SnugPlan *plan = plans->pdata[i];
        if (!snug_plan_is_atlas(plan))
            continue;
        g_string_append_printf(text, "%s:", plan->name);
        for (guint j = 0; j < plan->sources->len; j++)
            g_string_append_printf(text, " %s", ((const SnugSource *)plan->sources->pdata[j])->name);
        g_string_append(text, "; ");
    }
    g_assert_cmpstr(text->str, ==, expected);
}

static SnugPlan *
plan_named(SnugSession *session, const char *name)
{
    g_autoptr(GPtrArray) chosen =
        snug_plans_choose(settle(session)->plans, (const char *[]){name, NULL}, NULL);
    return chosen->pdata[0];
}

static void
show(SnugSession *session, const char *name)
{
    snug_session_set_where(session, plan_named(session, name)->where);
    settle(session);
}

static const char SUBFOLDERS[] = "a: 1.png; b: deep/1.png deep/2.png; ";

static SnugSession *
session_with_subfolders(void)
{
    make_sprites("art/a", 1);
    make_sprites("art/b/deep", 2);
    SnugSession *session = session_with_sprites(0);
    snug_session_set_each_folder(session, TRUE);
    assert_atlases(session, SUBFOLDERS);
    g_assert_cmpstr(settle(session)->plan->name, ==, "a");
    return session;
}

static void
test_subfolder_atlases(void)
{
    g_autoptr(SnugSession) session = session_with_subfolders();
    set(session, "padding", "7");
    g_assert_cmpint(plan_named(session, "b")->settings.padding, ==, 2);
    snug_session_rename_atlas(session, "first");
    assert_atlases(session, "first: 1.png; b: deep/1.png deep/2.png; ");
    g_assert_false(snug_session_check_atlas_name(session, "B", NULL, NULL));
    g_assert_false(snug_session_check_atlas_name(session, "x/y", NULL, NULL));

    snug_session_duplicate_atlas(session);
    g_assert_cmpstr(settle(session)->plan->name, ==, "first_2");
    g_assert_cmpint(settle(session)->plan->settings.padding, ==, 7);
    show(session, "first");
    snug_session_delete_atlas(session);
    assert_atlases(session, "first_2: 1.png; b: deep/1.png deep/2.png; ");
    for (int step = 0; step < 3; step++)
        snug_session_undo(session);
    assert_atlases(session, SUBFOLDERS);
}

static void
test_joined_atlas_is_renamed(void)
{
    g_autoptr(SnugSession) session = session_with_subfolders();
    snug_session_set_where(session, (SnugWhere){});
    set(session, "join", "both=a+b");
    show(session, "both");
    snug_session_rename_atlas(session, "common");
    assert_atlases(session, "common: 1.png deep/1.png deep/2.png; ");
}

static void
test_moving_there_and_back(void)
{
    g_autoptr(SnugSession) session = session_with_subfolders();
    set(session, "padding", "7");
    show(session, "b");
    select_path(session, "art/b/deep/2.png");
    snug_session_move_selection(session, plan_named(session, "a"), NULL);
    assert_atlases(session, "a: 1.png deep/2.png; b: deep/1.png; ");
    g_assert_cmpint(plan_named(session, "a")->settings.padding, ==, 7);
    snug_session_undo(session);
    assert_atlases(session, SUBFOLDERS);
    snug_session_redo(session);

    show(session, "a");
    select_path(session, "art/b/deep/2.png");
    snug_session_move_selection(session, plan_named(session, "b"), NULL);
    assert_atlases(session, SUBFOLDERS);
}

static SnugSurvey *
survey(SnugSession *session)
{
    while (snug_session_is_busy(session) || snug_session_is_surveying(session))
        g_main_context_iteration(NULL, TRUE);
    return snug_session_get_survey(session);
}

static void
test_survey(void)
{
    g_autoptr(SnugSession) session = session_with_subfolders();
    make_sprites("art/c/deep", 2);
    set(session, "download-budget", "10");
    const GArray *names = survey(session)->findings[SNUG_PROBLEM_SHARED_NAME];
    g_assert_cmpuint(names->len, ==, 2);
    g_assert_cmpuint(survey(session)->findings[SNUG_PROBLEM_BUDGET]->len, ==, 1);
    g_autoptr(SnugSummary) untouched = snug_summary_ref(survey(session)->listings[2].summary);
    g_assert_false(untouched->is_weighed);

    snug_session_fix(session, survey(session), (gpointer)names->data, names->len);
    g_assert_cmpuint(survey(session)->tip_count, ==, 0);
    g_assert_true(survey(session)->listings[2].summary == untouched);
    snug_session_undo(session);
    g_assert_cmpuint(survey(session)->tip_count, ==, 2);
    snug_session_set_weighs_all(session, TRUE);
    g_assert_true(survey(session)->listings[2].summary->is_weighed);
}

static void
test_automatic_texture_comes_second(void)
{
    g_autoptr(SnugSession) session = session_with_sprites(2);
    set(session, "texture", "auto");
    while (!snug_session_get_preview(session)->is_choosing)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(snug_session_get_preview(session)->atlas->pages->len, ==, 1);
    const SnugPreview *preview = settle(session);
    SnugTextureList best;
    g_assert_true(snug_recommend(snug_session_get_cache(session), preview->plan, &best, NULL));
    g_assert_false(preview->is_choosing);
    g_assert_true(preview->atlas->textures.items[0].format == best.items[0].format);
}

static void
run_in_scratch(gconstpointer test)
{
    scratch = g_dir_make_tmp("snug-XXXXXX", NULL);
    ((GTestFunc)test)();
    remove_tree(scratch);
    g_free(scratch);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/session/first-picture", test_first_picture, run_in_scratch);
    g_test_add_data_func("/session/newest-edit-wins", test_newest_edit_wins, run_in_scratch);
    g_test_add_data_func("/session/unchanged-pages-are-kept", test_unchanged_pages_are_kept, run_in_scratch);
    g_test_add_data_func("/session/clashing-folder-is-prefixed", test_clashing_folder_is_prefixed,
                         run_in_scratch);
    g_test_add_data_func("/session/scale-follows-the-list", test_scale_follows_the_list, run_in_scratch);
    g_test_add_data_func("/session/removing", test_removing, run_in_scratch);
    g_test_add_data_func("/session/rows-stay-in-place", test_rows_stay_in_place, run_in_scratch);
    g_test_add_data_func("/session/subfolder-atlases", test_subfolder_atlases, run_in_scratch);
    g_test_add_data_func("/session/joined-atlas-is-renamed", test_joined_atlas_is_renamed, run_in_scratch);
    g_test_add_data_func("/session/moving-there-and-back", test_moving_there_and_back, run_in_scratch);
    g_test_add_data_func("/session/survey", test_survey, run_in_scratch);
    g_test_add_data_func("/session/automatic-texture-comes-second", test_automatic_texture_comes_second,
                         run_in_scratch);
    return g_test_run();
}
