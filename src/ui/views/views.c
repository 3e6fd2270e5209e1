#include "ui/views/views.h"

#include "ui/widgets/first-fit.h"

static const struct {
    const char *id;
    const char *label, *help;
    GtkWidget *(*create)(SnugSession *session);
} views[] = {
    {"atlas", N_("Atlas"), N_("The packed pages"), snug_atlas_view_new},
    {"formats", N_("Formats"), N_("What each texture format would cost"), snug_formats_view_new},
    {"sprite", N_("Sprite"), N_("Pivots, nine-slices and strips"), snug_sprite_view_new},
    {"animation", N_("Animation"), N_("Play and edit clips"), snug_animation_view_new},
    {"scene", N_("Scene"), N_("The draw calls that the atlas saves"), snug_scene_view_new},
    {"overview", N_("Overview"), N_("Every atlas against its budgets"), snug_overview_new},
};

struct _SnugViews {
    SnugPanel parent_instance;
    GtkWidget *overview_tab, *scale_picker, *scales, *scale_menu, *stack;
    SnugScaleList listed_scales;
};

G_DEFINE_FINAL_TYPE(SnugViews, snug_views, SNUG_TYPE_PANEL)

gboolean
snug_views_show(SnugViews *self, const char *id)
{
    GtkStack *stack = GTK_STACK(self->stack);
    for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
        if (!g_str_equal(views[i].id, id))
            continue;
        if (!gtk_stack_get_child_by_name(stack, id))
            gtk_stack_add_named(stack, views[i].create(snug_panel_get_session(self)), id);
        snug_stack_show(stack, gtk_stack_get_child_by_name(stack, id));
        return TRUE;
    }
    return FALSE;
}

static void
add_tab(GtkWidget *box, const char *label, const char *help, const char *action, GVariant *target)
{
    snug_box_add(box, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", help,
                                   "action-target", target, "action-name", action, "has-frame", FALSE, NULL));
}

static void
list_scales(SnugViews *self)
{
    SnugSession *session = snug_panel_get_session(self);
    SnugSettings settings;
    snug_project_resolve(snug_session_get_project(session), snug_session_get_where(session), &settings);
    const SnugScaleList *scales = &settings.scales;
    g_autofree char *shown = snug_format_scale(snug_session_get_scale(session));
    gtk_menu_button_set_label(GTK_MENU_BUTTON(self->scale_menu), shown);
    if (scales->count == self->listed_scales.count &&
        memcmp(scales->items, self->listed_scales.items, scales->count * sizeof(int)) == 0)
        return;
    self->listed_scales = *scales;
    snug_box_clear(self->scales);
    g_autoptr(GMenu) menu = g_menu_new();
    /* With one scale there is nothing to choose. */
    gtk_widget_set_visible(self->scale_picker, scales->count > 1);
    for (guint i = 0; scales->count > 1 && i < scales->count; i++) {
        g_autofree char *label = snug_format_scale(scales->items[i]);
        add_tab(self->scales, label, _("Show the atlas at this scale"), "win.scale",
                g_variant_new_int32(scales->items[i]));
        g_autofree char *action = g_strdup_printf("win.scale(%d)", scales->items[i]);
        g_menu_append(menu, label, action);
    }
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->scale_menu),
                                   scales->count > 1 ? G_MENU_MODEL(menu) : NULL);
}

static void
project_changed(SnugViews *self)
{
    gboolean has_many = snug_session_has_many_atlases(snug_panel_get_session(self));
    gtk_widget_set_visible(self->overview_tab, has_many);
    if (!has_many && g_str_equal(gtk_stack_get_visible_child_name(GTK_STACK(self->stack)), "overview"))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", views[0].id);
    list_scales(self);
}

static GtkWidget *
tabs_new(void)
{
    GtkWidget *tabs = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    gtk_widget_add_css_class(tabs, "tabs");
    return tabs;
}

static void
snug_views_class_init(SnugViewsClass *class)
{
}

static void
snug_views_init(SnugViews *self)
{
    GtkWidget *bar = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(bar, "top-bar");
    GtkWidget *tabs = snug_box_add(bar, tabs_new());
    for (guint i = 0; i < G_N_ELEMENTS(views); i++)
        add_tab(tabs, _(views[i].label), _(views[i].help), "win.view", g_variant_new_string(views[i].id));
    self->overview_tab = gtk_widget_get_last_child(tabs);
    gtk_widget_add_css_class(bar, "view-bar");

    self->scales = tabs_new();
    self->scale_menu = g_object_new(GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, NULL);
    snug_widget_describe(self->scale_menu, _("Scale"), _("The scale at which the atlas is shown"));
    self->scale_picker = snug_box_add(bar, snug_first_fit_new(self->scales, self->scale_menu));

    snug_box_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    self->stack = snug_box_add(self, g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                                                  "vhomogeneous", FALSE, NULL));
}

GtkWidget *
snug_views_new(SnugSession *session)
{
    SnugViews *self = snug_panel_new(SNUG_TYPE_VIEWS, session);
    snug_views_show(self, views[0].id);
    snug_session_follow(session, "project-changed", G_CALLBACK(project_changed), self);
    return GTK_WIDGET(self);
}
