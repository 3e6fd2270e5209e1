#include "project/history.h"
#include "project/project-file.h"
#include "project/rules.h"

#include <glib/gstdio.h>

static GBytes *
read_fixture(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "project", "fixtures", "version-1.snug", NULL);
    return snug_read_document(path, NULL);
}

static SnugProject *
open_fixture(void)
{
    g_autoptr(GBytes) text = read_fixture();
    g_autoptr(GError) error = NULL;
    SnugProject *project = snug_project_parse(text, "/game/art.snug", &error);
    g_assert_no_error(error);
    return project;
}

static void
assert_value(const SnugProject *project, SnugWhere where, const char *key, const char *expected)
{
    SnugSettings settings;
    snug_project_resolve(project, where, &settings);
    g_autofree char *text = snug_settings_format(&settings, snug_setting_find(key));
    g_assert_cmpstr(text, ==, expected);
}

static void
test_version_1_opens_whole(void)
{
    g_autoptr(SnugProject) project = open_fixture();
    g_assert_cmpstr(project->output, ==, "/build/atlases");
    g_assert_cmpstr(snug_project_atlas(project, 0)->sources->pdata[1], ==, "/game/art/\xB0\xB4.png");
    assert_value(project, (SnugWhere){0, "/game/art/ui/run/1.png"}, "pivot", "0.5,1");
    assert_value(project, (SnugWhere){1}, "padding", "4");
    g_autoptr(GBytes) text = read_fixture();
    g_autoptr(GBytes) saved = snug_project_to_bytes(project, project->path);
    g_assert_true(g_bytes_equal(text, saved));
}

static void
test_defaults_are_spelled_as_they_are_saved(void)
{
    for (guint i = 0; i < snug_setting_count(); i++) {
        g_autofree char *text = snug_settings_format(snug_settings_defaults(), snug_setting_at(i));
        g_assert_cmpstr(text, ==, snug_setting_at(i)->fallback);
    }
}

static void
test_values_have_one_spelling(void)
{
    const char *cases[][3] = {
        {"scale", "200, 50%，50", "50,200"},
        {"max-size", "512×512", "512"},
        {"memory-budget", "16 mib", "16MiB"},
        {"download-budget", "0.5MB", "500kB"},
        {"download-budget", "1", "1B"},
        {"colour-key", "FF00aa", "#ff00aa"},
        {"platforms", "web,android", "android,web"},
        {"name-prefix", "e\xCC\x81", "\xC3\xA9"},
    };
    g_autoptr(SnugProject) project = snug_project_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(snug_project_set(project, SNUG_WHOLE_PROJECT, cases[i][0], cases[i][1], NULL));
        g_assert_cmpstr(snug_project_get_own(project, SNUG_WHOLE_PROJECT, cases[i][0]), ==, cases[i][2]);
    }
}

static void
test_only_differences_are_stored(void)
{
    g_autoptr(SnugProject) project = snug_project_new();
    SnugWhere folder = {0, "/art"}, sprite = {0, "/art/a.png"};
    snug_project_set(project, folder, "trim", "false", NULL);
    snug_project_set(project, sprite, "trim", "false", NULL);
    g_assert_null(snug_project_get_own(project, sprite, "trim"));
    snug_project_set(project, sprite, "trim", "true", NULL);
    g_assert_false(snug_project_set(project, sprite, "trim", "maybe", NULL));
    g_assert_cmpstr(snug_project_get_own(project, sprite, "trim"), ==, "true");
}

static void
test_targets_limit_settings(void)
{
    SnugSettings settings = *snug_settings_defaults();
    g_assert_null(snug_settings_explain(&settings, snug_setting_find("rotate")));
    snug_settings_parse(&settings, snug_setting_find("target"), "cocos2d,egret", NULL);
    snug_settings_constrain(&settings);
    g_autofree char *reason = snug_settings_explain(&settings, snug_setting_find("rotate"));
    g_assert_false(settings.rotate);
    g_assert_nonnull(strstr(reason, "Egret"));
}

static void
test_removing_excludes_what_came_with_a_folder(void)
{
    g_autoptr(SnugProject) project = open_fixture();
    SnugWhere sprite = {0, "/game/art/ui/panel.png"};
    snug_project_remove_sources(project, 0, &sprite.key, 1);
    assert_value(project, sprite, "exclude", "true");
    snug_project_add_source(project, 0, sprite.key);
    assert_value(project, sprite, "exclude", "false");
    assert_value(project, sprite, "nine-slice", "8,4,8,12");
    snug_project_remove_sources(project, 0, (const char *[]){"/game/art/ui"}, 1);
    g_assert_cmpuint(snug_project_atlas(project, 0)->sources->len, ==, 1);
}

static void
test_relinking_takes_edits_and_clips_along(void)
{
    g_autoptr(SnugProject) project = open_fixture();
    g_assert_false(snug_project_relink(project, "/game/art/u", "/x"));
    g_assert_true(snug_project_relink(project, "/game/art/ui", "/game/art/ui/new"));
    const SnugAtlasSpec *spec = snug_project_atlas(project, 0);
    const SnugClipSpec *clip = spec->clips->pdata[0];
    g_assert_cmpstr(spec->sources->pdata[0], ==, "/game/art/ui/new");
    g_assert_cmpstr(g_array_index(clip->steps, SnugStepSpec, 0).key, ==, "/game/art/ui/new/run/2.png");
    assert_value(project, (SnugWhere){0, "/game/art/ui/new/panel.png"}, "shrink", "true");
    assert_value(project, (SnugWhere){0, "/game/art/ui/panel.png"}, "shrink", "false");
}

static void
test_renames_are_followed_in_turn(void)
{
    static const char *const swap_then_move[] = {"/a/1", "/a/0", "/a/2", "/a/1", "/a/0",
                                                 "/a/2", "/a",   "/b",   "/c/3", "/b/3"};
    g_autoptr(SnugProject) project = snug_project_new();
    snug_project_set(project, (SnugWhere){0, "/a/1"}, "frame-name", "one", NULL);
    snug_project_set(project, (SnugWhere){0, "/a/2"}, "frame-name", "two", NULL);
    snug_project_set(project, (SnugWhere){0, "/c/3"}, "frame-name", "three", NULL);
    g_autoptr(GPtrArray) renames = g_ptr_array_new();
    for (guint i = 0; i < G_N_ELEMENTS(swap_then_move); i++)
        g_ptr_array_add(renames, (gpointer)swap_then_move[i]);
    g_assert_true(snug_project_follow_renames(project, renames));
    assert_value(project, (SnugWhere){0, "/b/1"}, "frame-name", "two");
    assert_value(project, (SnugWhere){0, "/b/2"}, "frame-name", "one");
    assert_value(project, (SnugWhere){0, "/b/3"}, "frame-name", "three");
    g_assert_cmpuint(g_hash_table_size(snug_project_atlas(project, 0)->edits), ==, 3);
}

static void
test_many_keys_keep_only_what_they_do_not_inherit(void)
{
    static const char *const keys[] = {"/a", "/a/1", "/a/2", "/b/1", "/b/2", "/b/3"};
    g_autoptr(SnugProject) project = snug_project_new();
    snug_project_set(project, (SnugWhere){0, "/b/2"}, "frame-name", "two", NULL);
    g_assert_true(snug_project_set_at_keys(project, 0, keys, G_N_ELEMENTS(keys), "trim", "false", NULL));
    for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
        SnugWhere where = {0, keys[i]};
        assert_value(project, where, "trim", "false");
        assert_value(project, where, "frame-name", g_str_equal(keys[i], "/b/2") ? "two" : "");
        g_assert_cmpint(!snug_project_get_own(project, where, "trim"), ==, g_str_has_prefix(keys[i], "/a/"));
    }
}

static void
test_a_moved_sprite_keeps_its_name_and_edits(void)
{
    g_autoptr(SnugProject) project = open_fixture();
    const char *path = "/game/art/ui/run/1.png";
    int other = (int)snug_project_add_atlas(project, "heroes");
    assert_value(project, (SnugWhere){other}, "name", "heroes_2");
    snug_project_move_sources(project, 0, other, &(SnugMovedSource){path, "run/1.png"}, 1);
    assert_value(project, (SnugWhere){0, path}, "exclude", "true");
    assert_value(project, (SnugWhere){other, path}, "pivot", "0.5,1");
    assert_value(project, (SnugWhere){other, path}, "name-prefix", "run/");
    snug_project_move_sources(project, other, 0, &(SnugMovedSource){path, "1.png"}, 1);
    assert_value(project, (SnugWhere){0, path}, "exclude", "false");
    assert_value(project, (SnugWhere){0, path}, "name-prefix", "");
    g_assert_cmpuint(snug_project_atlas(project, other)->sources->len, ==, 0);
}

static gboolean
push_padding(SnugHistory *history, const char *padding, const char *gesture)
{
    g_autoptr(SnugProject) draft = snug_project_copy(snug_history_current(history));
    snug_project_set(draft, SNUG_WHOLE_PROJECT, "padding", padding, NULL);
    return snug_history_push(history, draft, gesture);
}

static void
test_undo_and_redo(void)
{
    g_autoptr(SnugProject) project = snug_project_new();
    g_autoptr(SnugHistory) history = snug_history_new(project, (GDestroyNotify)snug_project_unref);
    g_assert_false(push_padding(history, "2", NULL));
    push_padding(history, "3", NULL);
    push_padding(history, "4", "drag");
    push_padding(history, "5", "drag");
    snug_history_undo(history);
    assert_value(snug_history_current(history), SNUG_WHOLE_PROJECT, "padding", "3");
    snug_history_redo(history);
    assert_value(snug_history_current(history), SNUG_WHOLE_PROJECT, "padding", "5");
    g_assert_true(snug_history_is_modified(history));
    snug_history_undo(history);
    snug_history_undo(history);
    g_assert_false(snug_history_is_modified(history) || snug_history_can_undo(history));
    push_padding(history, "9", NULL);
    g_assert_false(snug_history_can_redo(history));
}

static void
test_save_as_finds_every_source_again(void)
{
    g_autofree char *folder = g_dir_make_tmp("snugsheet-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "copy.snug", NULL);
    g_autoptr(SnugProject) project = open_fixture();
    g_autoptr(SnugHistory) history = snug_history_new(project, (GDestroyNotify)snug_project_unref);
    push_padding(history, "7", NULL);
    g_autoptr(SnugProject) saved = snug_project_save(snug_history_current(history), path, NULL);
    g_autoptr(SnugProject) reopened = snug_project_load(path, NULL);
    g_assert_true(snug_project_equal(reopened, snug_history_current(history)));
    snug_history_mark_saved(history, saved);
    snug_history_undo(history);
    g_assert_cmpstr(snug_history_current(history)->path, ==, path);
    g_unlink(path);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/file/version-1", test_version_1_opens_whole);
    g_test_add_func("/file/save-as", test_save_as_finds_every_source_again);
    g_test_add_func("/settings/defaults", test_defaults_are_spelled_as_they_are_saved);
    g_test_add_func("/settings/spelling", test_values_have_one_spelling);
    g_test_add_func("/settings/differences", test_only_differences_are_stored);
    g_test_add_func("/settings/limits", test_targets_limit_settings);
    g_test_add_func("/edit/remove", test_removing_excludes_what_came_with_a_folder);
    g_test_add_func("/edit/renames", test_renames_are_followed_in_turn);
    g_test_add_func("/edit/many-keys", test_many_keys_keep_only_what_they_do_not_inherit);
    g_test_add_func("/edit/relink", test_relinking_takes_edits_and_clips_along);
    g_test_add_func("/edit/move", test_a_moved_sprite_keeps_its_name_and_edits);
    g_test_add_func("/history/undo", test_undo_and_redo);
    return g_test_run();
}
