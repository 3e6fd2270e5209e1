#include "ui/sprite/easel.h"

#include <math.h>

enum { GRID_ZOOM = 6, CLOSEST_ZOOM = 8 };

typedef struct {
    void (*draw)(gpointer owner, cairo_t *cr);
    gpointer owner;
} Painter;

struct _SnugEasel {
    SnugViewport parent_instance;
    Painter painter;
};

G_DEFINE_FINAL_TYPE(SnugEasel, snug_easel, SNUG_TYPE_VIEWPORT)

static void
draw_easel(SnugViewport *viewport, cairo_t *cr)
{
    const Painter *painter = &SNUG_EASEL(viewport)->painter;
    painter->draw(painter->owner, cr);
}

static void
clicked(SnugViewport *viewport, SnugPoint point, int press_count, GdkModifierType modifiers)
{
    g_signal_emit_by_name(viewport, "clicked", point.x, point.y, press_count);
}

static void
snug_easel_class_init(SnugEaselClass *class)
{
    SNUG_VIEWPORT_CLASS(class)->draw = draw_easel;
    SNUG_VIEWPORT_CLASS(class)->clicked = clicked;
    g_signal_new("clicked", SNUG_TYPE_EASEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                 G_TYPE_DOUBLE, G_TYPE_DOUBLE, G_TYPE_INT);
}

static void
snug_easel_init(SnugEasel *self)
{
}

SnugViewport *
snug_easel_new(const char *name, GCallback draw, gpointer owner)
{
    SnugEasel *self = g_object_new(SNUG_TYPE_EASEL, NULL);
    self->painter = (Painter){(void (*)(gpointer, cairo_t *))draw, owner};
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return SNUG_VIEWPORT(self);
}

static void
draw_slate(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const Painter *painter = data;
    painter->draw(painter->owner, cr);
}

GtkWidget *
snug_slate_new(const char *name, GCallback draw, gpointer owner)
{
    GtkWidget *slate = g_object_new(GTK_TYPE_DRAWING_AREA, "css-name", "canvas", "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_IMG, "focusable", TRUE, "hexpand", TRUE, NULL);
    Painter painter = {(void (*)(gpointer, cairo_t *))draw, owner};
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(slate), draw_slate, g_memdup2(&painter, sizeof painter),
                                   g_free);
    g_signal_connect_object(adw_style_manager_get_default(), "notify::dark",
                            G_CALLBACK(gtk_widget_queue_draw), slate, G_CONNECT_SWAPPED);
    gtk_accessible_update_property(GTK_ACCESSIBLE(slate), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    return slate;
}

SnugRect
snug_easel_area(SnugViewport *easel, SnugSize size)
{
    return snug_viewport_to_widget(easel, (SnugRect){0, 0, size.width, size.height});
}

SnugPoint
snug_easel_to_widget(SnugViewport *easel, SnugPoint point)
{
    SnugRect corner = snug_easel_area(easel, (SnugSize){});
    double zoom = snug_viewport_get_zoom(easel);
    return (SnugPoint){corner.x + round(point.x * zoom), corner.y + round(point.y * zoom)};
}

void
snug_easel_close_in(SnugViewport *easel, SnugRect box)
{
    double width = gtk_widget_get_width(GTK_WIDGET(easel));
    double height = gtk_widget_get_height(GTK_WIDGET(easel));
    double zoom = 0.75 * MIN(width / box.width, height / box.height);
    zoom = zoom > 1 ? MIN(floor(zoom), CLOSEST_ZOOM) : zoom;
    if (zoom < 1.75 * snug_viewport_get_zoom(easel))
        return;
    snug_viewport_set_zoom(easel, zoom);
    SnugRect area = snug_viewport_to_widget(easel, box);
    snug_viewport_pan(easel, (width - area.width) / 2 - area.x, (height - area.height) / 2 - area.y);
}

void
snug_easel_draw_grid(SnugViewport *easel, cairo_t *cr, SnugRect area)
{
    double zoom = snug_viewport_get_zoom(easel);
    if (zoom < GRID_ZOOM)
        return;
    SnugRect seen = snug_rect_intersect(area, (SnugRect){0, 0, gtk_widget_get_width(GTK_WIDGET(easel)),
                                                         gtk_widget_get_height(GTK_WIDGET(easel))});
    for (int x = (int)((seen.x - area.x) / zoom) + 1; area.x + x * zoom < seen.x + seen.width; x++)
        cairo_rectangle(cr, area.x + round(x * zoom), seen.y, 1, seen.height);
    for (int y = (int)((seen.y - area.y) / zoom) + 1; area.y + y * zoom < seen.y + seen.height; y++)
        cairo_rectangle(cr, seen.x, area.y + round(y * zoom), seen.width, 1);
    cairo_set_source_rgba(cr, 0.45, 0.45, 0.45, 0.25);
    cairo_fill(cr);
}
