#include "ui/formats/loupe-private.h"

enum {
    TAG_MARGIN = 10,
    TAG_PADDING = 8,
    TAG_HEIGHT = 22,
    HANDLE_RADIUS = 13,
    RAMP_WIDTH = 72,
    RAMP_HEIGHT = 8
};

static const GdkRGBA shade = {0.1F, 0.1F, 0.12F, 0.78F};
static const GdkRGBA edge_colour = {0.5F, 0.5F, 0.55F, 0.45F};
static const GdkRGBA selection_colour = {0.21F, 0.52F, 0.89F, 1};

static void
outline(cairo_t *cr, SnugRect area, double width, const GdkRGBA *colour)
{
    cairo_rectangle(cr, area.x - width / 2, area.y - width / 2, area.width + width, area.height + width);
    cairo_set_line_width(cr, width);
    gdk_cairo_set_source_rgba(cr, colour);
    cairo_stroke(cr);
}

static int
width_of(PangoLayout *layout)
{
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

/* A dark lozenge along the top, behind content that starts at `x`. */
static void
draw_tag(cairo_t *cr, int x, int width)
{
    double radius = TAG_HEIGHT / 2.0, inset = radius - TAG_PADDING;
    cairo_new_path(cr);
    cairo_arc(cr, x + inset, TAG_MARGIN + radius, radius, G_PI_2, 3 * G_PI_2);
    cairo_arc(cr, x + width - inset, TAG_MARGIN + radius, radius, -G_PI_2, G_PI_2);
    gdk_cairo_set_source_rgba(cr, &shade);
    cairo_fill(cr);
}

static void
draw_tag_text(cairo_t *cr, int x, PangoLayout *layout)
{
    int height = 0;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_move_to(cr, x, TAG_MARGIN + ((TAG_HEIGHT - height) >> 1));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* `side` is -1 for the left of the line, and 1 for the right. */
static void
draw_label(SnugLoupe *self, cairo_t *cr, const char *text, int line, int side)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    int x = line + side * 2 * TAG_PADDING - (side < 0 ? width_of(layout) : 0);
    draw_tag(cr, x, width_of(layout));
    draw_tag_text(cr, x, layout);
}

static void
draw_handle(cairo_t *cr, int x, int height)
{
    gdk_cairo_set_source_rgba(cr, &shade);
    cairo_rectangle(cr, x - 2, 0, 4, height);
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, height / 2.0, HANDLE_RADIUS + 1, 0, 2 * G_PI);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_rectangle(cr, x - 1, 0, 2, height);
    cairo_new_sub_path(cr);
    cairo_arc(cr, x, height / 2.0, HANDLE_RADIUS, 0, 2 * G_PI);
    cairo_fill(cr);
    gdk_cairo_set_source_rgba(cr, &shade);
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(cr, x + side * 8, height / 2.0);
        cairo_rel_line_to(cr, -side * 5, -5);
        cairo_rel_line_to(cr, 0, 10);
        cairo_fill(cr);
    }
}

static void
draw_legend(SnugLoupe *self, cairo_t *cr)
{
    g_autoptr(PangoLayout) cool = gtk_widget_create_pango_layout(GTK_WIDGET(self), _("Faithful"));
    g_autoptr(PangoLayout) hot = gtk_widget_create_pango_layout(GTK_WIDGET(self), _("Damaged"));
    int left = TAG_MARGIN + TAG_PADDING, ramp = left + width_of(cool) + TAG_PADDING;
    int right = ramp + RAMP_WIDTH + TAG_PADDING;
    draw_tag(cr, left, right + width_of(hot) - left);
    draw_tag_text(cr, left, cool);
    draw_tag_text(cr, right, hot);
    for (int x = 0; x < RAMP_WIDTH; x++) {
        guint32 colour = snug_heat_colour(x / (RAMP_WIDTH - 1.0));
        cairo_set_source_rgb(cr, (colour >> 16) / 255.0, (colour >> 8 & 255) / 255.0, (colour & 255) / 255.0);
        cairo_rectangle(cr, ramp + x, TAG_MARGIN + (TAG_HEIGHT - RAMP_HEIGHT) / 2.0, 1, RAMP_HEIGHT);
        cairo_fill(cr);
    }
}

static void
paint_between(SnugLoupe *self, cairo_t *cr, const SnugPicture *picture, SnugRect page, int left, int right)
{
    cairo_save(cr);
    cairo_rectangle(cr, left, 0, right - left, gtk_widget_get_height(GTK_WIDGET(self)));
    cairo_clip(cr);
    snug_picture_paint(picture, cr, (SnugPoint){page.x, page.y}, snug_viewport_get_zoom(SNUG_VIEWPORT(self)));
    cairo_restore(cr);
}

void
snug_loupe_draw(SnugViewport *viewport, cairo_t *cr)
{
    SnugLoupe *self = SNUG_LOUPE(viewport);
    const SnugComparison *shown = self->comparison;
    if (!shown)
        return;
    SnugSize size = snug_atlas_page(shown->atlas, shown->page)->size;
    SnugRect page = snug_viewport_to_widget(viewport, (SnugRect){0, 0, size.width, size.height});
    int width = gtk_widget_get_width(GTK_WIDGET(self)), line = (int)(self->wipe * width);
    if (self->shows_heat) {
        paint_between(self, cr, shown->heat, page, 0, width);
    } else {
        snug_viewport_paint_background(viewport, cr, page);
        paint_between(self, cr, shown->original, page, 0, line);
        paint_between(self, cr, shown->decoded, page, line, width);
    }
    outline(cr, page, 1, &edge_colour);
    if (self->selected)
        outline(cr, snug_viewport_to_widget(viewport, self->selected->rect), 2, &selection_colour);
    if (self->shows_heat) {
        draw_legend(self, cr);
        return;
    }
    draw_handle(cr, line, gtk_widget_get_height(GTK_WIDGET(self)));
    draw_label(self, cr, _("Original"), line, -1);
    draw_label(self, cr, shown->atlas->textures.items[0].format->label, line, 1);
}
