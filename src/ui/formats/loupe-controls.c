/* Moving the wipe, the loupe's tooltips, and the controls that float over it. */
#include "ui/formats/loupe-private.h"

#include "ui/formats/format-row.h"

enum { WIPE_REACH = 14, WIPE_KEY_PIXELS = 24 };

static double
wipe_x(SnugLoupe *self)
{
    return self->wipe * gtk_widget_get_width(GTK_WIDGET(self));
}

static gboolean
is_on_wipe(SnugLoupe *self, double x)
{
    return self->comparison && !self->shows_heat && fabs(x - wipe_x(self)) <= WIPE_REACH;
}

static void
move_wipe(SnugLoupe *self, double x)
{
    self->wipe = CLAMP(x / MAX(gtk_widget_get_width(GTK_WIDGET(self)), 1), 0, 1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
drag_began(GtkGesture *drag, double x, double y, SnugLoupe *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_gesture_set_state(drag, is_on_wipe(self, x) ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void
dragged(GtkGestureDrag *drag, double dx, double dy, SnugLoupe *self)
{
    double x = 0;
    gtk_gesture_drag_get_start_point(drag, &x, NULL);
    move_wipe(self, x + dx);
}

static void
pointer_moved(GtkEventController *motion, double x, double y, SnugLoupe *self)
{
    if (!(gtk_event_controller_get_current_event_state(motion) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)))
        gtk_widget_set_cursor_from_name(GTK_WIDGET(self), is_on_wipe(self, x) ? "col-resize" : NULL);
}

static gboolean
key_pressed(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, SnugLoupe *self)
{
    int direction = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    if (direction == 0 || !(state & GDK_SHIFT_MASK))
        return GDK_EVENT_PROPAGATE;
    move_wipe(self, wipe_x(self) + direction * WIPE_KEY_PIXELS);
    return GDK_EVENT_STOP;
}

static gboolean
fill_tooltip(SnugLoupe *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    if (by_keyboard || is_on_wipe(self, x)) {
        gtk_tooltip_set_text(tooltip, _("Drag the line to compare, or hold Shift and press ← or →"));
        return TRUE;
    }
    double distance = 0;
    SnugPoint point = snug_viewport_to_content(SNUG_VIEWPORT(self), (SnugPoint){x, y});
    int index = snug_loupe_find_nearest(self, point, &distance);
    if (distance > 0)
        return FALSE;
    const SnugFrame *frame =
        snug_atlas_frame(self->comparison->atlas, snug_loupe_get_region(self, index)->frame);
    g_autofree char *quality = snug_format_quality(self->comparison->psnr[index]);
    g_autofree char *text = g_strdup_printf(_("%s · %s"), frame->name, quality);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

/* Ahead of the viewport's own, which would pan. */
static gpointer
capture(SnugLoupe *self, gpointer controller, const char *signal, GCallback callback)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

static GtkWidget *
float_over(GtkWidget *overlay, GtkAlign horizontal, GtkAlign vertical)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "halign", horizontal, "valign", vertical, NULL);
    gtk_widget_set_css_classes(box, (const char *[]){"floating", "loupe-controls", NULL});
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), box);
    return box;
}

static void
mode_changed(GtkToggleButton *heat, SnugLoupe *self)
{
    self->shows_heat = gtk_toggle_button_get_active(heat);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static GtkWidget *
add_mode(GtkWidget *box, const char *label, const char *help, GtkWidget *group)
{
    return snug_box_add(box, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", help,
                                          "has-frame", FALSE, "group", group, "active", !group, NULL));
}

static void
add_modes(SnugLoupe *self, GtkWidget *box)
{
    GtkWidget *wipe = add_mode(box, _("Wipe"), _("The original on the left, this format on the right"), NULL);
    GtkWidget *heat =
        add_mode(box, _("Heat Map"), _("The more a pixel has changed, the brighter it is"), wipe);
    g_signal_connect_object(heat, "toggled", G_CALLBACK(mode_changed), self, 0);
}

static void
turn_back(SnugLoupe *self)
{
    snug_loupe_turn_page(self, -1);
}

static void
turn_on(SnugLoupe *self)
{
    snug_loupe_turn_page(self, 1);
}

static void
show_page(SnugLoupe *self, GtkWidget *label)
{
    guint count = self->comparison ? self->comparison->atlas->pages->len : 0;
    gtk_widget_set_visible(gtk_widget_get_parent(label), count > 1);
    if (count > 1)
        snug_label_printf(label, _("%u of %u"), self->comparison->page + 1, count);
}

static void
add_pager(SnugLoupe *self, GtkWidget *box)
{
    GtkWidget *back =
        snug_box_add(box, snug_icon_button_new("go-previous-symbolic", _("Previous Page"), NULL));
    GtkWidget *label = snug_box_add(box, snug_label_new(NULL, "caption numeric"));
    GtkWidget *on = snug_box_add(box, snug_icon_button_new("go-next-symbolic", _("Next Page"), NULL));
    g_signal_connect_object(back, "clicked", G_CALLBACK(turn_back), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(on, "clicked", G_CALLBACK(turn_on), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self, "shown", G_CALLBACK(show_page), label, 0);
    show_page(self, label);
}

static void
show_whether_busy(SnugLoupe *self, GtkWidget *notice)
{
    if (self->comparing)
        snug_label_printf(notice, _("Encoding %s…"), snug_trials_get_chosen(self->trials)->format->label);
    gtk_widget_set_visible(notice, self->comparing != NULL);
}

static void
add_notice(SnugLoupe *self, GtkWidget *overlay)
{
    GtkWidget *notice = snug_label_new(NULL, "floating encoding");
    g_object_set(notice, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, "can-target", FALSE,
                 "visible", FALSE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), notice);
    g_signal_connect_object(self, "shown", G_CALLBACK(show_whether_busy), notice, 0);
}

GtkWidget *
snug_loupe_with_controls(SnugLoupe *self)
{
    gpointer drag = capture(self, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(drag_began));
    g_signal_connect(drag, "drag-update", G_CALLBACK(dragged), self);
    capture(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(pointer_moved));
    capture(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(key_pressed));
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(fill_tooltip), NULL);

    GtkWidget *overlay = snug_viewport_with_controls(SNUG_VIEWPORT(self));
    add_modes(self, float_over(overlay, GTK_ALIGN_START, GTK_ALIGN_END));
    add_pager(self, float_over(overlay, GTK_ALIGN_END, GTK_ALIGN_START));
    add_notice(self, overlay);
    return overlay;
}
