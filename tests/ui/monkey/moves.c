/* What the monkey can do. It goes by what the window shows, which may lag behind the project. */
#include "monkey.h"
#include "ui/animation/clip-edits.h"
#include "ui/window/status-bar.h"

static const char *const names[] = {"ui", "hero", "Hero", "a&b", "日本"};

void
run_action(Monkey *monkey, const char *name, GVariant *parameter)
{
    g_test_message("  %s", name);
    g_action_group_activate_action(G_ACTION_GROUP(monkey->window), name, parameter);
}

static const SnugNode *
pick_node(Monkey *monkey)
{
    const SnugPreview *preview = snug_session_get_preview(monkey->session);
    guint count = preview ? preview->tree->nodes->len : 0;
    return count ? snug_tree_node(preview->tree, roll(monkey, count)) : NULL;
}

static SnugPlan *
pick_plan(Monkey *monkey)
{
    const SnugPreview *preview = snug_session_get_preview(monkey->session);
    return preview ? pick_from(monkey, preview->plans) : NULL;
}

static void
select_nodes(Monkey *monkey)
{
    const SnugNode *node = pick_node(monkey);
    if (node && roll(monkey, 3) == 0)
        snug_session_toggle_selected(monkey->session, node->key);
    else if (node)
        snug_session_select(monkey->session, &node->key, 1);
}

static void
set_at(Monkey *monkey, SnugWhere where, SnugScope scope)
{
    const SnugSetting *setting = NULL;
    while (!setting || !(setting->scope & scope))
        setting = snug_setting_at(roll(monkey, snug_setting_count()));
    g_autofree char *value = make_up_value(monkey, setting);
    g_test_message("  %s = %s", setting->key, value ? value : "inherited");
    g_autoptr(SnugProject) draft = snug_session_draft(monkey->session);
    if (snug_project_set(draft, where, setting->key, value, NULL))
        snug_session_commit(monkey->session, draft, roll(monkey, 4) ? NULL : "drag");
}

static void
set_for_project(Monkey *monkey)
{
    set_at(monkey, SNUG_WHOLE_PROJECT, SNUG_AT_PROJECT);
}

static void
set_for_atlas(Monkey *monkey)
{
    set_at(monkey, snug_session_get_where(monkey->session), SNUG_AT_ATLAS);
}

static void
set_for_node(Monkey *monkey)
{
    const SnugNode *node = pick_node(monkey);
    if (!node)
        return;
    snug_session_select(monkey->session, &node->key, 1);
    set_at(monkey, (SnugWhere){snug_session_get_where(monkey->session).atlas, node->key},
           node->is_folder ? SNUG_AT_FOLDER : SNUG_AT_SPRITE);
}

/* These change the most, and would seldom come up among all the settings. */
static void
set_main_setting(Monkey *monkey)
{
    static const char *const keys[] = {"target", "texture", "scale", "max-size", "cut", "keep-layout"};
    const char *key = PICK(monkey, keys);
    g_autofree char *value = make_up_value(monkey, snug_setting_find(key));
    g_test_message("  %s = %s", key, value ? value : "inherited");
    snug_session_set(monkey->session, NULL, key, value, NULL, NULL);
}

static void
undo_or_redo(Monkey *monkey)
{
    const char *action = roll(monkey, 3) ? "undo" : "redo";
    for (guint count = 1 + roll(monkey, 3); count > 0; count--)
        run_action(monkey, action, NULL);
}

static void
command_selection(Monkey *monkey)
{
    static const char *const actions[] = {"exclude",      "include", "remove",
                                          "rename-frame", "move",    "select-none"};
    select_nodes(monkey);
    run_action(monkey, PICK(monkey, actions), NULL);
}

static void
command_atlas(Monkey *monkey)
{
    static const char *const actions[] = {"duplicate-atlas", "delete-atlas",   "each-folder", "each-folder",
                                          "next-atlas",      "previous-atlas", "repack",      "rename-atlas"};
    run_action(monkey, PICK(monkey, actions), NULL);
}

static void
name_atlas(Monkey *monkey)
{
    const char *name = PICK(monkey, names);
    if (!snug_session_check_atlas_name(monkey->session, name, NULL, NULL))
        return;
    if (roll(monkey, 2))
        snug_session_add_atlas(monkey->session, name);
    else
        snug_session_rename_atlas(monkey->session, name);
}

static void
move_sprites(Monkey *monkey)
{
    select_nodes(monkey);
    SnugPlan *plan = pick_plan(monkey);
    g_autofree char *name = snug_session_unused_atlas_name(monkey->session, PICK(monkey, names));
    snug_session_move_selection(monkey->session,
                                plan && snug_session_can_move_to(monkey->session, plan) ? plan : NULL, name);
}

static void
switch_atlas(Monkey *monkey)
{
    const SnugPlan *plan = pick_plan(monkey);
    if (plan)
        snug_session_set_where(monkey->session, plan->where);
}

static void
make_clip(Monkey *monkey)
{
    select_nodes(monkey);
    const SnugPreview *preview = snug_session_get_preview(monkey->session);
    g_autoptr(GArray) frames = preview ? snug_session_list_selected_frames(monkey->session) : NULL;
    if (!frames || frames->len == 0)
        return;
    g_autoptr(SnugClipSpec) clip = snug_clip_spec_from_frames(preview->atlas, frames);
    snug_clip_spec_repeat_step(clip, roll(monkey, clip->steps->len));
    g_autoptr(SnugProject) draft = snug_session_draft(monkey->session);
    snug_project_put_clip(draft, (guint)snug_session_get_where(monkey->session).atlas, NULL, clip);
    snug_session_commit(monkey->session, draft, NULL);
}

static void
switch_view(Monkey *monkey)
{
    static const char *const views[] = {"atlas", "formats", "sprite", "animation", "scene", "overview"};
    const char *view = PICK(monkey, views);
    g_test_message("  %s", view);
    run_action(monkey, "view", g_variant_new_string(view));
}

static void
look_around(Monkey *monkey)
{
    static const char *const actions[] = {"zoom-in", "zoom-out",     "zoom-fit",     "zoom-original",
                                          "refresh", "sort-by-area", "show-outlines"};
    run_action(monkey, PICK(monkey, actions), NULL);
    run_action(monkey, "scale", g_variant_new_int32((int)roll(monkey, 2 * SNUG_SCALE_FULL)));
}

static void
fix_problem(Monkey *monkey)
{
    SnugSurvey *survey = snug_session_get_survey(monkey->session);
    guint first = roll(monkey, SNUG_PROBLEM_KINDS);
    for (guint i = 0; survey && i < SNUG_PROBLEM_KINDS; i++) {
        const GArray *findings = survey->findings[(first + i) % SNUG_PROBLEM_KINDS];
        if (findings->len > 0) {
            snug_status_bar_show_problems(SNUG_STATUS_BAR(monkey->window->status_bar));
            snug_session_fix(monkey->session, survey, &g_array_index(findings, SnugFinding, 0),
                             findings->len);
            return;
        }
    }
}

static void
export_or_cancel(Monkey *monkey)
{
    g_autofree char *output = g_build_filename(monkey->folder, "out", NULL);
    g_autoptr(SnugProject) draft = snug_session_draft(monkey->session);
    snug_project_set_output(draft, output);
    snug_session_commit(monkey->session, draft, NULL);
    run_action(monkey, "export", NULL);
    if (roll(monkey, 4) == 0)
        run_action(monkey, "cancel-export", NULL);
}

#define MOVE(function, weight) {#function, function, weight}

static const struct {
    const char *name;
    void (*make)(Monkey *monkey);
    guint weight;
} moves[] = {
    MOVE(drop_art, 6),     MOVE(change_art, 4),       MOVE(set_for_project, 5),   MOVE(set_for_atlas, 5),
    MOVE(set_for_node, 8), MOVE(set_main_setting, 5), MOVE(undo_or_redo, 9),      MOVE(select_nodes, 5),
    MOVE(name_atlas, 2),   MOVE(command_atlas, 6),    MOVE(command_selection, 4), MOVE(move_sprites, 3),
    MOVE(switch_atlas, 3), MOVE(make_clip, 2),        MOVE(switch_view, 9),       MOVE(look_around, 3),
    MOVE(fix_problem, 2),  MOVE(export_or_cancel, 2), MOVE(use_a_control, 20),
};

void
make_a_move(Monkey *monkey)
{
    enum { HEAVIEST = 20 };
    guint index = roll(monkey, G_N_ELEMENTS(moves));
    while (roll(monkey, HEAVIEST) >= moves[index].weight)
        index = roll(monkey, G_N_ELEMENTS(moves));
    g_test_message("%s", moves[index].name);
    moves[index].make(monkey);
}
