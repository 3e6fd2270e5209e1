/* Whatever buttons, lists and sliders the window shows at the moment. */
#include "monkey.h"
#include "ui/widgets/context-menu.h"

static gboolean
is_control(GtkWidget *widget)
{
    /* The window's own commands have moves of their own, and some of them start other programs. */
    if (GTK_IS_ACTIONABLE(widget) && gtk_actionable_get_action_name(GTK_ACTIONABLE(widget)))
        return FALSE;
    /* A list view warns if it is scrolled between a change and the next frame. */
    if (GTK_IS_SCROLLED_WINDOW(widget))
        return GTK_IS_VIEWPORT(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(widget)));
    return GTK_IS_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget) || GTK_IS_SWITCH(widget) ||
           GTK_IS_DROP_DOWN(widget) || GTK_IS_SPIN_BUTTON(widget) || GTK_IS_SCALE(widget) ||
           GTK_IS_LIST_BOX_ROW(widget) || GTK_IS_EXPANDER(widget);
}

/* GTK complains of a popover that opens from a place off the screen. */
static gboolean
is_in_reach(GtkWidget *widget)
{
    GtkWidget *surface = GTK_WIDGET(gtk_widget_get_native(widget));
    graphene_rect_t bounds;
    return gtk_widget_compute_bounds(widget, surface, &bounds) &&
           gtk_widget_contains(surface, bounds.origin.x, bounds.origin.y);
}

static void
list_controls(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || GTK_IS_LINK_BUTTON(widget))
        return;
    if (is_control(widget) && is_in_reach(widget))
        g_ptr_array_add(controls, g_object_ref(widget));
    if (GTK_IS_DROP_DOWN(widget) || GTK_IS_SPIN_BUTTON(widget))
        return;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        list_controls(child, controls);
}

static void
operate(Monkey *monkey, GtkWidget *control)
{
    if (GTK_IS_BUTTON(control)) {
        g_signal_emit_by_name(control, "clicked");
    } else if (GTK_IS_DROP_DOWN(control)) {
        GListModel *model = gtk_drop_down_get_model(GTK_DROP_DOWN(control));
        if (model && g_list_model_get_n_items(model) > 0)
            gtk_drop_down_set_selected(GTK_DROP_DOWN(control), roll(monkey, g_list_model_get_n_items(model)));
    } else if (GTK_IS_SPIN_BUTTON(control)) {
        gtk_spin_button_spin(GTK_SPIN_BUTTON(control),
                             roll(monkey, 3) ? GTK_SPIN_STEP_FORWARD : GTK_SPIN_STEP_BACKWARD, 1);
    } else if (GTK_IS_SCALE(control)) {
        g_signal_emit_by_name(control, "move-slider",
                              roll(monkey, 2) ? GTK_SCROLL_PAGE_FORWARD : GTK_SCROLL_PAGE_BACKWARD);
    } else if (GTK_IS_SCROLLED_WINDOW(control)) {
        GtkAdjustment *place = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(control));
        gtk_adjustment_set_value(place, g_rand_double(monkey->chance) * gtk_adjustment_get_upper(place));
    } else {
        gtk_widget_activate(control);
    }
}

/* The settings would outnumber the rest, so it is mostly one of the view's. */
void
use_a_control(Monkey *monkey)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new_with_free_func(g_object_unref);
    list_controls(roll(monkey, 3) ? monkey->window->views : monkey->window->editor, controls);
    GtkWidget *control = pick_from(monkey, controls);
    if (!control)
        return;
    g_test_message("  %s: %s", G_OBJECT_TYPE_NAME(control), gtk_widget_get_tooltip_text(control) ?: "");
    operate(monkey, control);
}

void
dismiss_dialogs(Monkey *monkey)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *link = windows; link; link = link->next)
        if (link->data != monkey->window)
            gtk_window_close(link->data);
    if (roll(monkey, 4) == 0)
        snug_close_popovers(GTK_WIDGET(monkey->window));
}
