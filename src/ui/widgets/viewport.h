/* A base for widgets that show pixels: it zooms, pans and fits, and its subclass draws. */
#pragma once

#include "ui/widgets/widgets.h"

#define SNUG_TYPE_VIEWPORT (snug_viewport_get_type())
G_DECLARE_DERIVABLE_TYPE(SnugViewport, snug_viewport, SNUG, VIEWPORT, GtkWidget)

struct _SnugViewportClass {
    GtkWidgetClass parent_class;

    /* In the widget's coordinates. */
    void (*draw)(SnugViewport *self, cairo_t *cr);

    /* Optional: a click that did not become a drag, in the content's coordinates. */
    void (*clicked)(SnugViewport *self, SnugPoint point, int press_count, GdkModifierType modifiers);
};

/* Content that was fitted is fitted again; otherwise the view stays where the user put it. */
void snug_viewport_set_content_size(SnugViewport *self, SnugSize size);

/* It emits `zoomed` when this changes. */
double snug_viewport_get_zoom(SnugViewport *self);
void snug_viewport_set_zoom(SnugViewport *self, double zoom);

/* The next round zoom: in for 1, out for -1. */
double snug_viewport_next_zoom(SnugViewport *self, int direction);
void snug_viewport_fit(SnugViewport *self);
void snug_viewport_pan(SnugViewport *self, double dx, double dy);

/* Centres a part of the content, unless some of it can be seen already. */
void snug_viewport_reveal(SnugViewport *self, SnugRect box);

SnugPoint snug_viewport_to_content(SnugViewport *self, SnugPoint point);

/* In whole pixels of the widget. */
SnugRect snug_viewport_to_widget(SnugViewport *self, SnugRect box);

/* Whether any of `area`, in the widget's coordinates, is inside the widget. */
gboolean snug_viewport_shows(SnugViewport *self, SnugRect area);

/* Fills `area` of the widget with the checker, black or white that the user chose. */
void snug_viewport_paint_background(SnugViewport *self, cairo_t *cr, SnugRect area);

/* A GtkOverlay that holds the viewport, with the zoom and background controls floating over it. */
GtkWidget *snug_viewport_with_controls(SnugViewport *self);

/* The first viewport on screen in or below `widget`, or NULL. */
SnugViewport *snug_viewport_find(GtkWidget *widget);

/* For the base class itself. */
void snug_viewport_add_gestures(SnugViewport *self);
void snug_viewport_zoom_about(SnugViewport *self, double zoom, SnugPoint pivot);
