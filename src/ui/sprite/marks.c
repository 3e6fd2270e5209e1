#include "ui/sprite/marks.h"

#include <math.h>

enum { KNOB_RADIUS = 5 };

const GdkRGBA snug_mark_colour = {0.11F, 0.44F, 0.85F, 1};
const GdkRGBA snug_warning_colour = {0.90F, 0.38F, 0, 1};

void
snug_stroke_mark(cairo_t *cr, const GdkRGBA *colour, double width)
{
    cairo_set_source_rgba(cr, 1, 1, 1, 0.55);
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
    gdk_cairo_set_source_rgba(cr, colour);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

void
snug_draw_knob(cairo_t *cr, SnugPoint centre, gboolean is_filled)
{
    static const GdkRGBA white = {1, 1, 1, 1};
    cairo_new_sub_path(cr);
    cairo_arc(cr, centre.x, centre.y, KNOB_RADIUS + is_filled, 0, 2 * G_PI);
    gdk_cairo_set_source_rgba(cr, is_filled ? &snug_mark_colour : &white);
    cairo_fill_preserve(cr);
    gdk_cairo_set_source_rgba(cr, is_filled ? &white : &snug_mark_colour);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
}

void
snug_trace_box(cairo_t *cr, SnugRect area)
{
    cairo_rectangle(cr, area.x + 0.5, area.y + 0.5, area.width - 1, area.height - 1);
}

void
snug_trace_cross(cairo_t *cr, SnugPoint centre, double arm)
{
    cairo_move_to(cr, centre.x - arm, centre.y);
    cairo_rel_line_to(cr, 2 * arm, 0);
    cairo_move_to(cr, centre.x, centre.y - arm);
    cairo_rel_line_to(cr, 0, 2 * arm);
}

void
snug_set_ink(cairo_t *cr, double alpha)
{
    double grey = adw_style_manager_get_dark(adw_style_manager_get_default()) ? 1 : 0;
    cairo_set_source_rgba(cr, grey, grey, grey, alpha);
}

void
snug_draw_caption(GtkWidget *widget, cairo_t *cr, const char *text, SnugPoint top)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    cairo_move_to(cr, round(top.x - width / 2.0), round(top.y));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}
