#include "ui/inspector/inspector.h"

#include "ui/inspector/selection-page.h"
#include "ui/inspector/setting-list.h"

struct _SnugInspector {
    SnugPanel parent_instance;
    GtkWidget *tabs, *atlas_tab, *selection_tab;
    GtkWidget *stack, *settings;
};

G_DEFINE_FINAL_TYPE(SnugInspector, snug_inspector, SNUG_TYPE_PANEL)

static void
project_changed(SnugInspector *self)
{
    snug_setting_list_show(SNUG_SETTING_LIST(self->settings), NULL);
}

static void
selection_changed(SnugInspector *self)
{
    gboolean has_selection = snug_session_get_selection(snug_panel_get_session(self))->len > 0;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(has_selection ? self->selection_tab : self->atlas_tab),
                                 TRUE);
    gtk_widget_set_sensitive(self->selection_tab, has_selection);
}

static void
tab_toggled(GtkToggleButton *tab, GtkWidget *page)
{
    if (gtk_toggle_button_get_active(tab))
        snug_stack_show(gtk_widget_get_parent(page), page);
}

static GtkWidget *
add_page(SnugInspector *self, const char *label, const char *help, GtkWidget *content)
{
    gtk_widget_add_css_class(content, "settings-page");
    GtkWidget *page = snug_scroller_new(content);
    /* Its width must not follow its rows, or the canvas would jump with each selection. */
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(page), GTK_POLICY_EXTERNAL, GTK_POLICY_AUTOMATIC);
    gtk_stack_add_child(GTK_STACK(self->stack), page);
    GtkWidget *tab =
        snug_box_add(self->tabs, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", help,
                                              "has-frame", FALSE, "group", self->atlas_tab, NULL));
    g_signal_connect(tab, "toggled", G_CALLBACK(tab_toggled), page);
    return tab;
}

static void
snug_inspector_class_init(SnugInspectorClass *class)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "inspector");
}

static void
snug_inspector_init(SnugInspector *self)
{
    g_object_set(self, "width-request", 300, "hexpand", FALSE, NULL);
    self->tabs = snug_box_add(self, g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL));
    gtk_widget_set_css_classes(self->tabs, (const char *[]){"top-bar", "tabs", NULL});
    self->stack = snug_box_add(self, gtk_stack_new());
}

GtkWidget *
snug_inspector_new(SnugSession *session)
{
    SnugInspector *self = snug_panel_new(SNUG_TYPE_INSPECTOR, session);
    self->settings = snug_setting_list_new(session);
    self->atlas_tab =
        add_page(self, _("Settings"), _("How the whole atlas is packed and exported"), self->settings);
    self->selection_tab =
        add_page(self, _("Selection"), _("Settings for the selected sprites and folders alone"),
                 snug_selection_page_new(session));
    snug_session_follow(session, "project-changed", G_CALLBACK(project_changed), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    return GTK_WIDGET(self);
}
