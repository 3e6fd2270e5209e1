/* The wheel and a pinch zoom about the pointer. A drag, two fingers and the arrow keys pan. */
#include "ui/widgets/viewport.h"

#include <math.h>

enum { KEY_PAN_PIXELS = 48, PIXELS_TO_DOUBLE_ZOOM = 150 };

typedef struct {
    SnugViewport *viewport;
    SnugPoint pointer;
    SnugPoint dragged;
    gboolean is_panning;
    double wheel; /* fine wheels turn by parts of a step */
    double zoom_before_pinch;
} Gestures;

static void
pointer_moved(GtkEventControllerMotion *motion, double x, double y, Gestures *gestures)
{
    gestures->pointer = (SnugPoint){x, y};
}

static gboolean
scrolled(GtkEventControllerScroll *scroll, double dx, double dy, Gestures *gestures)
{
    SnugViewport *viewport = gestures->viewport;
    if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_WHEEL) {
        gestures->wheel += dy;
        if (fabs(gestures->wheel) >= 1) {
            double zoom = snug_viewport_next_zoom(viewport, gestures->wheel < 0 ? 1 : -1);
            snug_viewport_zoom_about(viewport, zoom, gestures->pointer);
            gestures->wheel = 0;
        }
    } else if (gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(scroll)) &
               GDK_CONTROL_MASK) {
        double zoom = snug_viewport_get_zoom(viewport) * exp2(-dy / PIXELS_TO_DOUBLE_ZOOM);
        snug_viewport_zoom_about(viewport, zoom, gestures->pointer);
    } else {
        snug_viewport_pan(viewport, -dx, -dy);
    }
    return GDK_EVENT_STOP;
}

static void
pinch_began(GtkGesture *pinch, GdkEventSequence *sequence, Gestures *gestures)
{
    gestures->zoom_before_pinch = snug_viewport_get_zoom(gestures->viewport);
}

static void
pinched(GtkGesture *pinch, double factor, Gestures *gestures)
{
    SnugPoint centre = gestures->pointer;
    gtk_gesture_get_bounding_box_center(pinch, &centre.x, &centre.y);
    snug_viewport_zoom_about(gestures->viewport, gestures->zoom_before_pinch * factor, centre);
}

static void
drag_began(GtkGestureDrag *drag, double x, double y, Gestures *gestures)
{
    gestures->dragged = (SnugPoint){0, 0};
    gestures->is_panning = FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(gestures->viewport));
}

static void
dragged(GtkGestureDrag *drag, double dx, double dy, Gestures *gestures)
{
    GtkWidget *widget = GTK_WIDGET(gestures->viewport);
    if (!gestures->is_panning && !gtk_drag_check_threshold(widget, 0, 0, (int)dx, (int)dy))
        return;
    gestures->is_panning = TRUE;
    gtk_widget_set_cursor_from_name(widget, "grabbing");
    snug_viewport_pan(gestures->viewport, dx - gestures->dragged.x, dy - gestures->dragged.y);
    gestures->dragged = (SnugPoint){dx, dy};
}

static void
drag_ended(GtkGestureDrag *drag, double dx, double dy, Gestures *gestures)
{
    gtk_widget_set_cursor(GTK_WIDGET(gestures->viewport), NULL);
}

static void
released(GtkEventController *click, int press_count, double x, double y, Gestures *gestures)
{
    SnugViewport *viewport = gestures->viewport;
    SnugViewportClass *class = SNUG_VIEWPORT_GET_CLASS(viewport);
    if (class->clicked && !gestures->is_panning)
        class->clicked(viewport, snug_viewport_to_content(viewport, (SnugPoint){x, y}), press_count,
                       gtk_event_controller_get_current_event_state(click));
}

static gboolean
key_pressed(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, Gestures *gestures)
{
    int dx = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
    int dy = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    if (dx == 0 && dy == 0)
        return GDK_EVENT_PROPAGATE;
    snug_viewport_pan(gestures->viewport, dx * KEY_PAN_PIXELS, dy * KEY_PAN_PIXELS);
    return GDK_EVENT_STOP;
}

static gpointer
listen(Gestures *gestures, gpointer controller, const char *signal, GCallback callback)
{
    g_signal_connect(controller, signal, callback, gestures);
    gtk_widget_add_controller(GTK_WIDGET(gestures->viewport), controller);
    return controller;
}

void
snug_viewport_add_gestures(SnugViewport *self)
{
    Gestures *gestures = g_new0(Gestures, 1);
    gestures->viewport = self;
    g_object_set_data_full(G_OBJECT(self), "snug-gestures", gestures, g_free);

    listen(gestures, gtk_event_controller_motion_new(), "motion", G_CALLBACK(pointer_moved));
    listen(gestures, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(key_pressed));
    listen(gestures, gtk_gesture_click_new(), "released", G_CALLBACK(released));
    listen(gestures, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
           G_CALLBACK(scrolled));

    GtkGesture *pinch = listen(gestures, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(pinched));
    g_signal_connect(pinch, "begin", G_CALLBACK(pinch_began), gestures);

    GtkGestureSingle *drag = listen(gestures, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(dragged));
    gtk_gesture_single_set_button(drag, 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(drag_began), gestures);
    g_signal_connect(drag, "drag-end", G_CALLBACK(drag_ended), gestures);
}
