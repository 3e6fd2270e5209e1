/* The commands that edit the project or change the view. */
#include "ui/sidebar/sidebar.h"
#include "ui/views/views.h"
#include "ui/widgets/viewport.h"
#include "ui/window/window-private.h"

static SnugSession *
session_of(gpointer window)
{
    return SNUG_WINDOW(window)->session;
}

static void
undo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_window_finish_typing(window);
    snug_session_undo(session_of(window));
}

static void
redo(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_session_redo(session_of(window));
}

static void
refresh(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_session_refresh(session_of(window));
}

static void
select_none(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_session_select(session_of(window), NULL, 0);
}

static void
remove_selection(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_session_remove_selection(session_of(window));
}

static void
exclude_or_include(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugSession *session = session_of(window);
    gboolean excludes = g_str_equal(g_action_get_name(G_ACTION(action)), "exclude");
    snug_session_set(session, snug_session_get_selection(session), "exclude", excludes ? "true" : "false",
                     NULL, NULL);
}

static void
show_file(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    SnugSession *session = session_of(window);
    const SnugNode *node = snug_preview_find_node(snug_session_get_preview(session),
                                                  snug_session_get_selection(session)->pdata[0]);
    snug_show_in_file_manager(window, node->path);
}

static void
search(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_sidebar_start_search(SNUG_SIDEBAR(SNUG_WINDOW(window)->sidebar));
}

static void
zoom(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    const char *name = g_action_get_name(G_ACTION(action));
    SnugViewport *viewport = snug_viewport_find(SNUG_WINDOW(window)->views);
    if (!viewport)
        return;
    if (g_str_equal(name, "zoom-fit"))
        snug_viewport_fit(viewport);
    else if (g_str_equal(name, "zoom-original"))
        snug_viewport_set_zoom(viewport, 1);
    else
        snug_viewport_set_zoom(viewport,
                               snug_viewport_next_zoom(viewport, g_str_equal(name, "zoom-in") ? 1 : -1));
}

static void
change_view(GSimpleAction *action, GVariant *id, gpointer window)
{
    if (snug_views_show(SNUG_VIEWS(SNUG_WINDOW(window)->views), g_variant_get_string(id, NULL)))
        g_simple_action_set_state(action, id);
}

static void
change_scale(GSimpleAction *action, GVariant *scale, gpointer window)
{
    snug_session_set_scale(session_of(window), MAX(g_variant_get_int32(scale), 0));
}

static void
show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/io/github/snugsheet/Snugsheet/window/shortcuts.ui");
    GtkWindow *shortcuts = GTK_WINDOW(gtk_builder_get_object(builder, "shortcuts"));
    gtk_window_set_transient_for(shortcuts, window);
    gtk_window_present(shortcuts);
}

static void
show_about(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    snug_show_about(window);
}

static void
project_changed(SnugWindow *self)
{
    snug_window_enable(self, "undo", snug_session_can_undo(self->session));
    snug_window_enable(self, "redo", snug_session_can_redo(self->session));
    g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), "scale")),
                              g_variant_new_int32(snug_session_get_scale(self->session)));
}

static void
selection_changed(SnugWindow *self)
{
    const SnugPreview *preview = snug_session_get_preview(self->session);
    const GPtrArray *keys = snug_session_get_selection(self->session);
    const SnugNode *first = preview && keys->len ? snug_preview_find_node(preview, keys->pdata[0]) : NULL;
    gboolean is_excluded = first && first->is_left_out && !first->has_problem;
    snug_window_enable(self, "remove", first != NULL);
    snug_window_enable(self, "show-file", first != NULL);
    snug_window_enable(self, "exclude", first && (!is_excluded || keys->len > 1));
    snug_window_enable(self, "include", is_excluded || keys->len > 1);
}

void
snug_window_init_actions(SnugWindow *self)
{
    static const GActionEntry actions[] = {
        {"undo", undo},
        {"redo", redo},
        {"refresh", refresh},
        {"select-none", select_none},
        {"remove", remove_selection},
        {"exclude", exclude_or_include},
        {"include", exclude_or_include},
        {"show-file", show_file},
        {"search", search},
        {"zoom-in", zoom},
        {"zoom-out", zoom},
        {"zoom-fit", zoom},
        {"zoom-original", zoom},
        {"view", NULL, "s", "'atlas'", change_view},
        {"scale", NULL, "i", "0", change_scale},
        {"shortcuts", show_shortcuts},
        {"about", show_about},
    };
    static const char *const preferences[] = {"canvas-background", "show-outlines"};

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    for (guint i = 0; i < G_N_ELEMENTS(preferences); i++) {
        g_autoptr(GAction) action = g_settings_create_action(snug_preferences(), preferences[i]);
        g_action_map_add_action(G_ACTION_MAP(self), action);
    }
    snug_session_follow(self->session, "project-changed", G_CALLBACK(project_changed), self);
    snug_session_follow(self->session, "selection-changed", G_CALLBACK(selection_changed), self);
    snug_session_follow(self->session, "preview-changed", G_CALLBACK(selection_changed), self);
}
