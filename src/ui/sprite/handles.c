#include "ui/sprite/handles.h"

#include <math.h>

enum { TREMBLE = 3, LONG_NUDGE = 10 };

typedef struct {
    const SnugHandles *handles;
    gpointer owner;
    GtkWidget *widget;
    int held;
    gboolean has_moved;
} Grip;

static void
hovered(GtkEventController *motion, double x, double y, Grip *grip)
{
    if (gtk_event_controller_get_current_event_state(motion) & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK))
        return;
    int handle = grip->handles->find(grip->owner, (SnugPoint){x, y});
    gtk_widget_set_cursor_from_name(grip->widget,
                                    handle == SNUG_NO_HANDLE ? NULL : grip->handles->cursors[handle % 2]);
}

static void
began(GtkGesture *drag, double x, double y, Grip *grip)
{
    gtk_widget_grab_focus(grip->widget);
    grip->held = grip->handles->find(grip->owner, (SnugPoint){x, y});
    grip->has_moved = FALSE;
    gtk_gesture_set_state(drag, grip->held == SNUG_NO_HANDLE ? GTK_EVENT_SEQUENCE_DENIED
                                                             : GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
moved(GtkGestureDrag *drag, double dx, double dy, Grip *grip)
{
    SnugPoint start = {};
    gtk_gesture_drag_get_start_point(drag, &start.x, &start.y);
    grip->has_moved |= hypot(dx, dy) >= TREMBLE;
    if (grip->held != SNUG_NO_HANDLE && grip->has_moved)
        grip->handles->drag(grip->owner, grip->held, (SnugPoint){start.x + dx, start.y + dy});
}

static void
ended(GtkGestureDrag *drag, double dx, double dy, Grip *grip)
{
    moved(drag, dx, dy, grip);
    if (grip->held != SNUG_NO_HANDLE && grip->handles->drop && gtk_widget_get_root(grip->widget))
        grip->handles->drop(grip->owner, grip->held);
    grip->held = SNUG_NO_HANDLE;
}

static gboolean
key_pressed(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType state, Grip *grip)
{
    int step = state & GDK_SHIFT_MASK ? LONG_NUDGE : 1;
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (!grip->handles->nudge || (dx == 0 && dy == 0) || state & GDK_CONTROL_MASK)
        return GDK_EVENT_PROPAGATE;
    grip->handles->nudge(grip->owner, dx * step, dy * step);
    return GDK_EVENT_STOP;
}

/* In the capture phase, so that a handle wins over panning. */
static gpointer
capture(Grip *grip, gpointer controller, const char *signal, GCallback callback)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(grip->widget, controller);
    g_signal_connect(controller, signal, callback, grip);
    return controller;
}

void
snug_add_handles(GtkWidget *widget, const SnugHandles *handles, gpointer owner)
{
    Grip *grip = g_memdup2(&(Grip){handles, owner, widget, SNUG_NO_HANDLE}, sizeof(Grip));
    g_object_set_data_full(G_OBJECT(widget), "snug-grip", grip, g_free);
    capture(grip, gtk_event_controller_motion_new(), "motion", G_CALLBACK(hovered));
    capture(grip, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(key_pressed));
    GtkGesture *drag = capture(grip, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(began));
    g_signal_connect(drag, "drag-update", G_CALLBACK(moved), grip);
    g_signal_connect(drag, "drag-end", G_CALLBACK(ended), grip);
}
