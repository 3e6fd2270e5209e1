#include "ui/sidebar/atlas-list.h"

#include "ui/sidebar/commands.h"
#include "ui/widgets/context-menu.h"
#include "ui/widgets/rows.h"

enum { ROW_HEIGHT = 28, MAX_HEIGHT = 6 * ROW_HEIGHT + ROW_HEIGHT / 2, INDENT = 14, SCROLL_STEP = 8 };

struct _SnugAtlasList {
    SnugPanel parent_instance;
    GtkWidget *title, *box, *scroller, *list;
    gboolean is_showing;
};

typedef struct {
    GtkWidget *icon, *name, *warning, *count;
} Row;

G_DEFINE_FINAL_TYPE(SnugAtlasList, snug_atlas_list, SNUG_TYPE_PANEL)

static const SnugListing *
listing_at(SnugAtlasList *self, guint index)
{
    return &snug_session_get_survey(snug_panel_get_session(self))->listings[index];
}

static SnugPlan *
plan_of(SnugAtlasList *self, gpointer row)
{
    return listing_at(self, (guint)gtk_list_box_row_get_index(row))->plan;
}

static SnugPlan *
destination_of(GtkDropTarget *target, SnugAtlasList *self)
{
    SnugPlan *plan = plan_of(self, gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(target)));
    return snug_session_can_move_to(snug_panel_get_session(self), plan) ? plan : NULL;
}

static gboolean
accepts(GtkDropTarget *target, GdkDrop *drop, SnugAtlasList *self)
{
    return gdk_content_formats_contain_gtype(gdk_drop_get_formats(drop), SNUG_TYPE_SESSION) &&
           destination_of(target, self);
}

static gboolean
dropped(GtkDropTarget *target, const GValue *value, double x, double y, SnugAtlasList *self)
{
    SnugSession *session = snug_panel_get_session(self);
    SnugPlan *plan = destination_of(target, self);
    if (g_value_get_object(value) != session || !plan)
        return FALSE;
    snug_session_move_selection(session, plan, NULL);
    return TRUE;
}

static GtkWidget *
row_new(gpointer self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *widget = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "height-request", ROW_HEIGHT, NULL);
    Row *row = g_new(Row, 1);
    g_object_set_data_full(G_OBJECT(widget), "parts", row, g_free);
    row->icon = snug_box_add(box, g_object_new(GTK_TYPE_IMAGE, "opacity", 0.6, NULL));
    row->name = snug_box_add(box, snug_label_new(NULL, NULL));
    g_object_set(row->name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
    row->warning = snug_box_add(box, gtk_image_new_from_icon_name("dialog-warning-symbolic"));
    gtk_widget_add_css_class(row->warning, "warning");
    snug_widget_describe(row->warning, _("This atlas has problems"), NULL);
    row->count = snug_box_add(box, snug_label_new(NULL, "caption dim-label numeric"));

    GtkDropTarget *target = gtk_drop_target_new(SNUG_TYPE_SESSION, GDK_ACTION_MOVE);
    g_signal_connect(target, "accept", G_CALLBACK(accepts), self);
    g_signal_connect(target, "drop", G_CALLBACK(dropped), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    return widget;
}

static void
select_row(SnugAtlasList *self, GtkWidget *row, guint index)
{
    if (gtk_list_box_row_is_selected(GTK_LIST_BOX_ROW(row)))
        return;
    self->is_showing = TRUE;
    gtk_list_box_select_row(GTK_LIST_BOX(self->list), GTK_LIST_BOX_ROW(row));
    self->is_showing = FALSE;
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                              index * ROW_HEIGHT, (index + 1) * ROW_HEIGHT);
}

static void
show_row(gpointer self, GtkWidget *widget, guint index)
{
    const Row *row = g_object_get_data(G_OBJECT(widget), "parts");
    const SnugListing *listing = listing_at(self, index);
    const SnugPlan *plan = listing->plan;
    gboolean is_rule = snug_plan_is_rule(plan);
    gboolean is_new = snug_image_change_icon(row->icon, is_rule ? "folder-symbolic" : "snug-atlas-symbolic");
    gtk_widget_set_margin_start(row->icon, snug_plan_is_nested(plan) ? INDENT : 0);
    is_new |= snug_label_change(row->name, plan->name);
    gtk_widget_set_visible(row->warning, listing->fault_count > 0);
    gtk_widget_set_visible(row->count, !is_rule || plan->sources->len > 0);
    snug_label_printf(row->count, "%u", snug_listing_count_sprites(listing));
    if (is_new)
        snug_widget_describe(widget, plan->name,
                             is_rule ? _("Each subfolder of this is an atlas. Its settings apply to them all")
                                     : _("Show this atlas. Drag sprites here to move them into it"));
    if (snug_where_equal(plan->where, snug_session_get_where(snug_panel_get_session(self))))
        select_row(self, widget, index);
}

static void
update(SnugAtlasList *self)
{
    static const SnugRowMaker maker = {row_new, show_row};
    const SnugSurvey *survey = snug_session_get_survey(snug_panel_get_session(self));
    guint count = survey ? survey->plans->len : 0;
    guint atlases = 0;
    for (guint i = 0; i < count; i++)
        atlases += snug_plan_is_atlas(survey->listings[i].plan) != FALSE;
    if (count > 1)
        snug_label_printf(self->title, ngettext("%u atlas", "%u atlases", atlases), atlases);
    else
        gtk_label_set_label(GTK_LABEL(self->title), survey ? survey->listings[0].plan->name : "");

    gtk_widget_set_visible(self->box, count > 1);
    gtk_scrolled_window_set_min_content_height(GTK_SCROLLED_WINDOW(self->scroller),
                                               MIN((int)count * ROW_HEIGHT + 6, MAX_HEIGHT));
    self->is_showing = TRUE;
    snug_rows_show(self->list, count > 1 ? count : 0, &maker, self);
    self->is_showing = FALSE;
}

static void
row_selected(SnugAtlasList *self, GtkListBoxRow *row)
{
    if (row && !self->is_showing)
        snug_session_set_where(snug_panel_get_session(self), plan_of(self, row)->where);
}

static void
pick_for_menu(GtkWidget *box, double x, double y)
{
    GtkWidget *picked = gtk_widget_pick(box, x, y, GTK_PICK_DEFAULT);
    GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, GTK_TYPE_LIST_BOX_ROW) : NULL;
    row_selected(SNUG_ATLAS_LIST(gtk_widget_get_parent(box)), GTK_LIST_BOX_ROW(row));
}

/* The wheel does nothing during a drag, so the list's edges scroll it. */
static void
dragged_over(SnugAtlasList *self, double x, double y)
{
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller));
    double edge = ROW_HEIGHT / 2.0;
    int direction = (y > gtk_widget_get_height(self->scroller) - edge) - (y < edge);
    gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + direction * SCROLL_STEP);
}

static gboolean
dropped_on_new(SnugAtlasList *self, const GValue *value)
{
    return g_value_get_object(value) == snug_panel_get_session(self) &&
           gtk_widget_activate_action(GTK_WIDGET(self), "win.move-to-new", NULL);
}

static void
fill_menu(GtkMenuButton *button, gpointer)
{
    if (gtk_menu_button_get_menu_model(button))
        return;
    g_autoptr(GMenuModel) menu = snug_atlas_menu_new();
    gtk_menu_button_set_menu_model(button, menu);
}

static void
add_header(SnugAtlasList *self)
{
    GtkWidget *bar = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
    gtk_widget_add_css_class(bar, "top-bar");
    self->title = snug_box_add(bar, snug_label_new(NULL, "heading"));
    g_object_set(self->title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, "margin-start", 6, NULL);

    GtkWidget *split =
        snug_box_add(bar, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "snug-split-symbolic",
                                       "action-name", "win.each-folder", "has-frame", FALSE, NULL));
    snug_widget_describe(split, _("One Atlas per Subfolder"), NULL);

    GtkWidget *add =
        snug_box_add(bar, snug_icon_button_new("list-add-symbolic", _("New Atlas"), "win.new-atlas"));
    GtkDropTarget *target = gtk_drop_target_new(SNUG_TYPE_SESSION, GDK_ACTION_MOVE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(dropped_on_new), self);
    gtk_widget_add_controller(add, GTK_EVENT_CONTROLLER(target));

    GtkWidget *menu = snug_box_add(
        bar, g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame", FALSE, NULL));
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(menu), fill_menu, NULL, NULL);
    snug_widget_describe(menu, _("Atlas Menu"), _("Rename, duplicate or delete this atlas"));
}

static void
snug_atlas_list_class_init(SnugAtlasListClass *class)
{
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "atlases");
}

static void
snug_atlas_list_init(SnugAtlasList *self)
{
    add_header(self);
    self->list = gtk_list_box_new();
    gtk_widget_add_css_class(self->list, "navigation-sidebar");
    snug_rows_make_one_tab_stop(self->list);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Atlases"),
                                   -1);
    g_signal_connect_swapped(self->list, "row-selected", G_CALLBACK(row_selected), self);

    self->box = snug_box_add(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    self->scroller = snug_box_add(self->box, snug_scroller_new(self->list));
    GtkEventController *motion = gtk_drop_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(dragged_over), self);
    gtk_widget_add_controller(self->scroller, motion);
    snug_add_context_menu(self->box, snug_atlas_menu_new, pick_for_menu);
    snug_add_key(self->box, "F2", "win.rename-atlas");
    snug_add_key(self->box, "Delete|KP_Delete", "win.delete-atlas");
}

GtkWidget *
snug_atlas_list_new(SnugSession *session)
{
    GtkWidget *self = snug_panel_new(SNUG_TYPE_ATLAS_LIST, session);
    snug_session_follow(session, "survey-changed", G_CALLBACK(update), self);
    return self;
}
