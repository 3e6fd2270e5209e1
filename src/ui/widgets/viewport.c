#include "ui/widgets/viewport.h"

#include <math.h>

enum {
    FIT_MARGIN = 28,
    FIT_MARGIN_BELOW = 60, /* leaves room for the floating controls */
    ALWAYS_IN_VIEW = 48,
};

static const double zoom_steps[] = {0.01, 0.02, 0.05, 0.125, 0.25, 0.5, 0.75, 1, 2,
                                    3,    4,    6,    8,     12,   16,  24,   32};
static constexpr double MAX_FIT_ZOOM = 8;

typedef struct {
    SnugSize content;
    SnugPoint origin; /* where the content's corner lies in the widget */
    double zoom;
    gboolean is_fitted;
    guint announcement;
} SnugViewportPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(SnugViewport, snug_viewport, GTK_TYPE_WIDGET)

static SnugPoint
centre_of(SnugViewport *self)
{
    return (SnugPoint){gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
                       gtk_widget_get_height(GTK_WIDGET(self)) / 2.0};
}

static void
announce_zoom(gpointer self)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    priv->announcement = 0;
    g_signal_emit_by_name(self, "zoomed");
}

static double
keep_in_view(double origin, double length, int room)
{
    double kept = MIN(ALWAYS_IN_VIEW, length);
    return MAX(MIN(origin, room - kept), kept - length);
}

static void
move(SnugViewport *self, SnugPoint origin, double zoom)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    GtkWidget *widget = GTK_WIDGET(self);
    /* Later, because fitting happens during layout, when no label may change. */
    if (zoom != priv->zoom && !priv->announcement)
        priv->announcement = g_idle_add_once(announce_zoom, self);
    priv->zoom = zoom;
    priv->origin.x = keep_in_view(origin.x, priv->content.width * zoom, gtk_widget_get_width(widget));
    priv->origin.y = keep_in_view(origin.y, priv->content.height * zoom, gtk_widget_get_height(widget));
    priv->is_fitted = FALSE;
    gtk_widget_queue_draw(widget);
}

void
snug_viewport_fit(SnugViewport *self)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    double width = MAX(gtk_widget_get_width(GTK_WIDGET(self)) - 2 * FIT_MARGIN, 1);
    double height = MAX(gtk_widget_get_height(GTK_WIDGET(self)) - FIT_MARGIN - FIT_MARGIN_BELOW, 1);
    double zoom = MIN(width / MAX(priv->content.width, 1), height / MAX(priv->content.height, 1));
    /* Enlarged pixels all have one size only at a whole zoom. */
    zoom = zoom > 1 ? MIN(floor(zoom), MAX_FIT_ZOOM) : zoom;
    SnugPoint origin = {FIT_MARGIN + (width - priv->content.width * zoom) / 2,
                        FIT_MARGIN + (height - priv->content.height * zoom) / 2};
    move(self, origin, zoom);
    priv->is_fitted = TRUE;
}

void
snug_viewport_pan(SnugViewport *self, double dx, double dy)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    move(self, (SnugPoint){priv->origin.x + dx, priv->origin.y + dy}, priv->zoom);
}

static void
follow_sizes(SnugViewport *self)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    if (priv->is_fitted)
        snug_viewport_fit(self);
    else
        snug_viewport_pan(self, 0, 0);
}

void
snug_viewport_set_content_size(SnugViewport *self, SnugSize size)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    priv->content = size;
    follow_sizes(self);
}

double
snug_viewport_get_zoom(SnugViewport *self)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    return priv->zoom;
}

void
snug_viewport_zoom_about(SnugViewport *self, double zoom, SnugPoint pivot)
{
    SnugPoint held = snug_viewport_to_content(self, pivot);
    zoom = CLAMP(zoom, zoom_steps[0], zoom_steps[G_N_ELEMENTS(zoom_steps) - 1]);
    move(self, (SnugPoint){pivot.x - held.x * zoom, pivot.y - held.y * zoom}, zoom);
}

void
snug_viewport_set_zoom(SnugViewport *self, double zoom)
{
    snug_viewport_zoom_about(self, zoom, centre_of(self));
}

double
snug_viewport_next_zoom(SnugViewport *self, int direction)
{
    double zoom = snug_viewport_get_zoom(self);
    guint last = G_N_ELEMENTS(zoom_steps) - 1;
    for (guint i = 0; i <= last; i++) {
        double step = zoom_steps[direction > 0 ? i : last - i];
        if ((step - zoom) * direction > zoom / 20)
            return step;
    }
    return zoom_steps[direction > 0 ? last : 0];
}

void
snug_viewport_reveal(SnugViewport *self, SnugRect box)
{
    SnugRect area = snug_viewport_to_widget(self, box);
    SnugPoint centre = centre_of(self);
    if (!snug_viewport_shows(self, area))
        snug_viewport_pan(self, centre.x - area.x - area.width / 2.0, centre.y - area.y - area.height / 2.0);
}

SnugPoint
snug_viewport_to_content(SnugViewport *self, SnugPoint point)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    return (SnugPoint){(point.x - priv->origin.x) / priv->zoom, (point.y - priv->origin.y) / priv->zoom};
}

SnugRect
snug_viewport_to_widget(SnugViewport *self, SnugRect box)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    int left = (int)lrint(box.x * priv->zoom);
    int top = (int)lrint(box.y * priv->zoom);
    return (SnugRect){(int)lrint(priv->origin.x) + left, (int)lrint(priv->origin.y) + top,
                      (int)lrint((box.x + box.width) * priv->zoom) - left,
                      (int)lrint((box.y + box.height) * priv->zoom) - top};
}

gboolean
snug_viewport_shows(SnugViewport *self, SnugRect area)
{
    return area.x + area.width >= 0 && area.y + area.height >= 0 &&
           area.x < gtk_widget_get_width((GtkWidget *)self) &&
           area.y < gtk_widget_get_height((GtkWidget *)self);
}

SnugViewport *
snug_viewport_find(GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget))
        return NULL;
    SnugViewport *found = SNUG_IS_VIEWPORT(widget) ? SNUG_VIEWPORT(widget) : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = snug_viewport_find(child);
    return found;
}

static void
snug_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    follow_sizes(SNUG_VIEWPORT(widget));
}

static void
snug_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget));
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    SNUG_VIEWPORT_GET_CLASS(widget)->draw(SNUG_VIEWPORT(widget), cr);
    cairo_destroy(cr);
}

static void
snug_viewport_dispose(GObject *object)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(SNUG_VIEWPORT(object));
    g_clear_handle_id(&priv->announcement, g_source_remove);
    G_OBJECT_CLASS(snug_viewport_parent_class)->dispose(object);
}

static void
snug_viewport_class_init(SnugViewportClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = snug_viewport_dispose;
    widget_class->size_allocate = snug_viewport_size_allocate;
    widget_class->snapshot = snug_viewport_snapshot;
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("zoomed", SNUG_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_viewport_init(SnugViewport *self)
{
    SnugViewportPrivate *priv = snug_viewport_get_instance_private(self);
    priv->zoom = 1;
    priv->is_fitted = TRUE;
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN,
                 NULL);
    snug_viewport_add_gestures(self);
    g_signal_connect_object(snug_preferences(), "changed", G_CALLBACK(gtk_widget_queue_draw), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
