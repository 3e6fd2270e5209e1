/* The lines, knobs and captions that the artist's tools draw alike. */
#pragma once

#include "base/base.h"

#include <adwaita.h>

extern const GdkRGBA snug_mark_colour, snug_warning_colour;

/* Strokes the path with a pale edge, so that it shows on any art. */
void snug_stroke_mark(cairo_t *cr, const GdkRGBA *colour, double width);

/* A round handle, filled if it stands for a value that is set. */
void snug_draw_knob(cairo_t *cr, SnugPoint centre, gboolean is_filled);

/* Adds a line along the inside of `area` to the path. */
void snug_trace_box(cairo_t *cr, SnugRect area);
void snug_trace_cross(cairo_t *cr, SnugPoint centre, double arm);

/* Sets the colour of the theme's text. */
void snug_set_ink(cairo_t *cr, double alpha);

/* In the current colour, centred on `top`. */
void snug_draw_caption(GtkWidget *widget, cairo_t *cr, const char *text, SnugPoint top);
