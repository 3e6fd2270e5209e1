#include "ui/views/views.h"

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
};

struct _SnugViews {
    SnugPanel parent_instance;
    GtkWidget *scales, *stack;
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
    if (scales->count == self->listed_scales.count &&
        memcmp(scales->items, self->listed_scales.items, scales->count * sizeof(int)) == 0)
        return;
    self->listed_scales = *scales;
    snug_box_clear(self->scales);
    /* With one scale there is nothing to choose. */
    for (guint i = 0; scales->count > 1 && i < scales->count; i++) {
        g_autofree char *label = snug_format_scale(scales->items[i]);
        add_tab(self->scales, label, _("Show the atlas at this scale"), "win.scale",
                g_variant_new_int32(scales->items[i]));
    }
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
    GtkWidget *bar = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12));
    gtk_widget_add_css_class(bar, "top-bar");
    GtkWidget *tabs = snug_box_add(bar, tabs_new());
    for (guint i = 0; i < G_N_ELEMENTS(views); i++)
        add_tab(tabs, _(views[i].label), _(views[i].help), "win.view", g_variant_new_string(views[i].id));

    self->scales = tabs_new();
    gtk_widget_set_halign(self->scales, GTK_ALIGN_END);
    snug_box_add(bar, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->scales, "hexpand", TRUE,
                                   "hscrollbar-policy", GTK_POLICY_EXTERNAL, "vscrollbar-policy",
                                   GTK_POLICY_NEVER, NULL));

    snug_box_add(self, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    self->stack = snug_box_add(self, g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                                                  "vhomogeneous", FALSE, NULL));
}

GtkWidget *
snug_views_new(SnugSession *session)
{
    SnugViews *self = snug_panel_new(SNUG_TYPE_VIEWS, session);
    snug_views_show(self, views[0].id);
    snug_session_follow(session, "project-changed", G_CALLBACK(list_scales), self);
    return GTK_WIDGET(self);
}
