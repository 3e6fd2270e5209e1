#include "ui/sidebar/commands.h"

#include "base/names.h"
#include "ui/widgets/context-menu.h"
#include "ui/widgets/dialogs.h"

static gboolean
check_new_name(gpointer panel, const char *name, GError **error)
{
    return snug_session_check_atlas_name(snug_panel_get_session(panel), name, NULL, error);
}

static gboolean
check_other_name(gpointer panel, const char *name, GError **error)
{
    SnugSession *session = snug_panel_get_session(panel);
    return snug_session_check_atlas_name(session, name, snug_session_get_plan(session), error);
}

static void
ask_for_new_name(gpointer panel, const char *heading, SnugEnteredFunc entered)
{
    g_autofree char *name = snug_session_unused_atlas_name(snug_panel_get_session(panel), "atlas");
    SnugPrompt prompt = {heading,       _("Its exported files will have this name."), _("_Create"), name, -1,
                         check_new_name};
    snug_ask_for_name(panel, &prompt, entered);
}

static void
new_atlas_named(gpointer panel, const char *name)
{
    snug_session_add_atlas(snug_panel_get_session(panel), name);
}

static void
new_atlas(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    ask_for_new_name(panel, _("New Atlas"), new_atlas_named);
}

static void
atlas_renamed(gpointer panel, const char *name)
{
    snug_session_rename_atlas(snug_panel_get_session(panel), name);
}

static void
rename_atlas(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    SnugPrompt prompt = {_("Rename Atlas"),
                         _("Its exported files will have this name."),
                         _("_Rename"),
                         snug_session_get_plan(snug_panel_get_session(panel))->name,
                         -1,
                         check_other_name};
    snug_ask_for_name(panel, &prompt, atlas_renamed);
}

static void
duplicate_atlas(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    snug_session_duplicate_atlas(snug_panel_get_session(panel));
}

static void
delete_atlas(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    snug_session_delete_atlas(snug_panel_get_session(panel));
}

static void
change_each_folder(GSimpleAction *action, GVariant *state, gpointer panel)
{
    snug_session_set_each_folder(snug_panel_get_session(panel), g_variant_get_boolean(state));
}

static void
step_atlas(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    SnugSession *session = snug_panel_get_session(panel);
    GPtrArray *plans = snug_session_get_preview(session)->plans;
    guint index = 0;
    g_ptr_array_find(plans, snug_session_get_plan(session), &index);
    index += g_str_equal(g_action_get_name(G_ACTION(action)), "next-atlas") ? 1 : plans->len - 1;
    snug_session_set_where(session, ((const SnugPlan *)plans->pdata[index % plans->len])->where);
}

static void
repack(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    snug_session_repack(snug_panel_get_session(panel));
}

/* Unlike `view` itself it has no state, so a menu shows it without a radio button. */
static void
open_view(GSimpleAction *action, GVariant *id, gpointer panel)
{
    gtk_widget_activate_action_variant(panel, "win.view", id);
}

/* NULL unless one sprite alone is selected. */
static const SnugFrame *
selected_frame(SnugSession *session)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    const GPtrArray *keys = snug_session_get_selection(session);
    const SnugNode *node = preview && keys->len == 1 ? snug_preview_find_node(preview, keys->pdata[0]) : NULL;
    return node && node->frame >= 0 ? snug_atlas_frame(preview->atlas, node->frame) : NULL;
}

static void
frame_renamed(gpointer panel, const char *name)
{
    SnugSession *session = snug_panel_get_session(panel);
    const SnugFrame *frame = selected_frame(session);
    g_autoptr(GError) error = NULL;
    if (frame && !g_str_equal(frame->name, name) &&
        !snug_session_set(session, snug_session_get_selection(session), "frame-name", name, NULL, &error))
        snug_session_notify(session, error->message);
}

static void
rename_frame(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    const char *name = selected_frame(snug_panel_get_session(panel))->name;
    SnugPrompt prompt = {_("Rename Frame"), _("The game will use this name. The file keeps its own."),
                         _("_Rename"), name, (int)g_utf8_pointer_to_offset(name, snug_name_extension(name))};
    snug_ask_for_name(panel, &prompt, frame_renamed);
}

static void
destination_named(gpointer panel, const char *name)
{
    snug_session_move_selection(snug_panel_get_session(panel), NULL, name);
}

static void
move_to_new(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    ask_for_new_name(panel, _("Move to a New Atlas"), destination_named);
}

static void
destination_picked(gpointer panel, const char *name)
{
    SnugSession *session = snug_panel_get_session(panel);
    const GPtrArray *plans = snug_session_get_preview(session)->plans;
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        if (snug_session_can_move_to(session, plan) && g_str_equal(plan->name, name)) {
            snug_session_move_selection(session, plan, NULL);
            return;
        }
    }
    move_to_new(NULL, NULL, panel);
}

static void
move(GSimpleAction *action, GVariant *parameter, gpointer panel)
{
    SnugSession *session = snug_panel_get_session(panel);
    const GPtrArray *plans = snug_session_get_preview(session)->plans;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < plans->len; i++)
        if (snug_session_can_move_to(session, plans->pdata[i]))
            g_ptr_array_add(names, ((SnugPlan *)plans->pdata[i])->name);
    if (names->len == 0) {
        move_to_new(NULL, NULL, panel);
        return;
    }
    g_ptr_array_add(names, _("A new atlas…"));
    SnugPrompt prompt = {_("Move to Atlas"),
                         _("The sprites keep their names and settings, and no file moves."), _("_Move")};
    snug_ask_to_pick(panel, &prompt, (const char *const *)names->pdata, destination_picked);
}

static void
update(SnugPanel *panel)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(panel));
    if (!window)
        return;
    SnugSession *session = snug_panel_get_session(panel);
    const SnugPlan *plan = snug_session_get_plan(session);
    gboolean can_move = plan && snug_session_get_selection(session)->len > 0;
    const struct {
        const char *name;
        gboolean is_enabled;
    } commands[] = {
        {"rename-atlas", plan != NULL},
        {"duplicate-atlas", plan && !snug_plan_is_rule(plan)},
        {"delete-atlas", plan != NULL},
        {"next-atlas", plan != NULL},
        {"previous-atlas", plan != NULL},
        {"rename-frame", selected_frame(session) != NULL},
        {"move", can_move},
        {"move-to-new", can_move},
    };
    GActionMap *actions = G_ACTION_MAP(window);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, commands[i].name)),
                                    commands[i].is_enabled);
    SnugWhere spec = {snug_session_get_where(session).atlas};
    gboolean each_folder =
        snug_project_get_own(snug_session_get_project(session), spec, "each-folder") != NULL;
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, "each-folder")),
                              g_variant_new_boolean(each_folder));
}

void
snug_add_atlas_commands(GActionMap *window, SnugPanel *panel)
{
    static const GActionEntry actions[] = {
        {"new-atlas", new_atlas},
        {"rename-atlas", rename_atlas},
        {"duplicate-atlas", duplicate_atlas},
        {"delete-atlas", delete_atlas},
        {"each-folder", NULL, NULL, "false", change_each_folder},
        {"next-atlas", step_atlas},
        {"previous-atlas", step_atlas},
        {"repack", repack},
        {"open-view", open_view, "s"},
        {"rename-frame", rename_frame},
        {"move", move},
        {"move-to-new", move_to_new},
    };
    g_action_map_add_action_entries(window, actions, G_N_ELEMENTS(actions), panel);
    SnugSession *session = snug_panel_get_session(panel);
    snug_session_follow(session, "project-changed", G_CALLBACK(update), panel);
    snug_session_follow(session, "preview-changed", G_CALLBACK(update), panel);
    snug_session_follow(session, "selection-changed", G_CALLBACK(update), panel);
}

GMenuModel *
snug_atlas_menu_new(void)
{
    GMenu *menu = g_menu_new();
    snug_menu_add_section(menu, (const char *[]){_("_New Atlas…"), "win.new-atlas",
                                                 _("_One Atlas per Subfolder"), "win.each-folder", NULL});
    snug_menu_add_section(menu, (const char *[]){_("_Rename Atlas…"), "win.rename-atlas",
                                                 _("D_uplicate Atlas"), "win.duplicate-atlas",
                                                 _("_Delete Atlas"), "win.delete-atlas", NULL});
    return G_MENU_MODEL(menu);
}
