#include "ui/inspector/inspector.h"

#include "ui/inspector/selection-page.h"
#include "ui/inspector/setting-list.h"

struct _SnugInspector {
    SnugPanel parent_instance;
    GtkWidget *tabs, *first_tab, *atlas_tab, *selection_tab;
    GtkWidget *general_tab; /* whichever of the first two was shown last */
    GtkWidget *stack, *project_note, *settings, *atlas_note, *atlas_settings;
};

G_DEFINE_FINAL_TYPE(SnugInspector, snug_inspector, SNUG_TYPE_PANEL)

static void
show_atlas(SnugInspector *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPlan *plan = snug_session_get_plan(session);
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->atlas_tab)))
        return;
    if (plan && snug_plan_is_rule(plan))
        snug_label_printf(self->atlas_note, _("For every subfolder of “%s”."), plan->name);
    else if (plan)
        snug_label_printf(self->atlas_note, _("For “%s” alone. Its own settings are bold."), plan->name);
    snug_setting_list_show(SNUG_SETTING_LIST(self->atlas_settings), snug_subject_new(session, NULL));
}

/* While there is one atlas, nobody need know that it inherits from a project. */
static void
project_changed(SnugInspector *self)
{
    SnugSession *session = snug_panel_get_session(self);
    gboolean has_many = snug_session_has_many_atlases(session);
    if (!has_many && self->general_tab == self->atlas_tab)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->first_tab), TRUE);
    gtk_button_set_label(GTK_BUTTON(self->first_tab), has_many ? _("Project") : _("Settings"));
    gtk_widget_set_visible(self->atlas_tab, has_many);
    gtk_widget_set_visible(self->project_note, has_many);
    snug_setting_list_show(SNUG_SETTING_LIST(self->settings), has_many ? snug_subject_new_for_project(session)
                                                                       : snug_subject_new(session, NULL));
    show_atlas(self);
}

static void
selection_changed(SnugInspector *self)
{
    gboolean has_selection = snug_session_get_selection(snug_panel_get_session(self))->len > 0;
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(has_selection ? self->selection_tab : self->general_tab),
                                 TRUE);
    gtk_widget_set_sensitive(self->selection_tab, has_selection);
}

static void
tab_toggled(GtkWidget *tab, GtkWidget *page)
{
    SnugInspector *self = SNUG_INSPECTOR(gtk_widget_get_ancestor(tab, SNUG_TYPE_INSPECTOR));
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(tab)))
        return;
    if (tab != self->selection_tab)
        self->general_tab = tab;
    show_atlas(self);
    snug_stack_show(self->stack, page);
}

static GtkWidget *
noted_list_new(GtkWidget *note, GtkWidget *list)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    snug_box_add(box, note);
    snug_box_add(box, list);
    return box;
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
                                              "has-frame", FALSE, "group", self->first_tab, NULL));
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
    self->project_note =
        snug_paragraph_new(_("For every atlas, unless it has its own."), "caption dim-label");
    self->general_tab = self->first_tab =
        add_page(self, _("Settings"), _("How the whole project is packed and exported"),
                 noted_list_new(self->project_note, self->settings));
    self->atlas_settings = snug_setting_list_new(session);
    self->atlas_note = snug_paragraph_new(NULL, "caption dim-label");
    self->atlas_tab = add_page(self, _("This Atlas"), _("Settings for the current atlas alone"),
                               noted_list_new(self->atlas_note, self->atlas_settings));
    self->selection_tab =
        add_page(self, _("Selection"), _("Settings for the selected sprites and folders alone"),
                 snug_selection_page_new(session));
    snug_session_follow(session, "project-changed", G_CALLBACK(project_changed), self);
    snug_session_follow(session, "preview-changed", G_CALLBACK(show_atlas), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    return GTK_WIDGET(self);
}
