#include "ui/views/canvas-private.h"

enum {
    /* On screen. Round anything smaller, lines would hide the art. */
    SMALLEST_OUTLINED = 20,
    MARK_SIDE = 7,
    CAPTION_HEIGHT = 20,
    FEW_SELECTED = 24, /* so few get a bold outline and keep their colours; more are tinted */
    TINT_ALPHA = 51,
};

static const GdkRGBA outline_colour = {0.5F, 0.5F, 0.55F, 0.45F};
static const GdkRGBA turned_colour = {1, 0.47F, 0, 1};
static const GdkRGBA merged_colour = {0.75F, 0.38F, 0.8F, 1};
static const GdkRGBA selection_colour = {0.21F, 0.52F, 0.89F, 1};

/* Whole-pixel boxes are filled far more quickly than lines are stroked. A negative width lies inside. */
static void
draw_frame(cairo_t *cr, SnugRect area, int width)
{
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_rectangle(cr, area.x - width, area.y - width, area.width + 2 * width, area.height + 2 * width);
    cairo_fill(cr);
}

static void
draw_corner(cairo_t *cr, int x, int y, int direction, const GdkRGBA *colour)
{
    cairo_move_to(cr, x, y);
    cairo_rel_line_to(cr, direction * MARK_SIDE, 0);
    cairo_rel_line_to(cr, -direction * MARK_SIDE, MARK_SIDE);
    gdk_cairo_set_source_rgba(cr, colour);
    cairo_fill(cr);
    gdk_cairo_set_source_rgba(cr, &outline_colour);
}

static SnugRect
area_of(SnugCanvas *self, int region)
{
    return snug_viewport_to_widget(&self->parent_instance, snug_canvas_region_box(self, region));
}

static void
draw_outlines(SnugCanvas *self, cairo_t *cr, const SnugPage *page)
{
    SnugViewport *viewport = SNUG_VIEWPORT(self);
    double smallest = SMALLEST_OUTLINED / snug_viewport_get_zoom(viewport);
    gdk_cairo_set_source_rgba(cr, &outline_colour);
    for (guint i = 0; i < page->regions->len; i++) {
        int index = g_array_index(page->regions, int, i);
        const SnugRegion *region = snug_atlas_region(self->preview->atlas, index);
        if (region->rect.width + region->rect.height < 2 * smallest)
            continue;
        SnugRect area = area_of(self, index);
        if (!snug_viewport_shows(viewport, area) || MIN(area.width, area.height) < MARK_SIDE)
            continue;
        draw_frame(cr, area, -1);
        if (region->turn != SNUG_TURN_NONE)
            draw_corner(cr, area.x + area.width, area.y, -1, &turned_colour);
        if (region->frame_count > 1)
            draw_corner(cr, area.x, area.y, 1, &merged_colour);
    }
}

static void
draw_caption(SnugCanvas *self, cairo_t *cr, guint page, SnugRect area)
{
    SnugSize size = snug_atlas_page(self->preview->atlas, page)->size;
    g_autofree char *text = g_strdup_printf(_("Page %u · %d × %d"), page + 1, size.width, size.height);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
    if ((page + 1 < self->preview->atlas->pages->len) && self->page_boxes[page + 1].x > 0) {
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        pango_layout_set_width(layout, area.width * PANGO_SCALE);
    }
    double grey = adw_style_manager_get_dark(adw_style_manager_get_default()) ? 0.68 : 0.38;
    cairo_set_source_rgb(cr, grey, grey, grey);
    cairo_move_to(cr, area.x, area.y - CAPTION_HEIGHT);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void
draw_page(SnugCanvas *self, cairo_t *cr, guint page)
{
    SnugViewport *viewport = SNUG_VIEWPORT(self);
    SnugRect area = snug_viewport_to_widget(viewport, self->page_boxes[page]);
    double zoom = snug_viewport_get_zoom(viewport);
    snug_viewport_paint_background(viewport, cr, area);
    snug_picture_paint(snug_close_ups_get(&self->close_ups, self->preview, page), cr,
                       (SnugPoint){area.x, area.y}, zoom);
    gdk_cairo_set_source_rgba(cr, &outline_colour);
    draw_frame(cr, area, 1);
    if (self->page_boxes[page].y == 0 || self->page_gap * zoom >= CAPTION_HEIGHT)
        draw_caption(self, cr, page, area);
    if (g_settings_get_boolean(snug_preferences(), "show-outlines"))
        draw_outlines(self, cr, snug_atlas_page(self->preview->atlas, page));
}

/* A frame that is on no page gets a place far out of sight. */
static SnugRect
selected_area(SnugCanvas *self, guint index)
{
    int region = snug_atlas_frame(self->preview->atlas, g_array_index(self->selected, guint, index))->region;
    return region < 0 ? (SnugRect){G_MININT / 2} : area_of(self, region);
}

static void
outline_selection(SnugCanvas *self, cairo_t *cr)
{
    for (guint i = 0; i < self->selected->len; i++) {
        SnugRect area = selected_area(self, i);
        if (!snug_viewport_shows(&self->parent_instance, area))
            continue;
        cairo_set_source_rgb(cr, 1, 1, 1);
        draw_frame(cr, area, 4);
        gdk_cairo_set_source_rgba(cr, &selection_colour);
        draw_frame(cr, area, 3);
    }
}

/* Through one mask, since cairo would take a tenth of a second to fill 50,000 boxes. */
static void
tint_selection(SnugCanvas *self, cairo_t *cr)
{
    SnugRect whole = {0, 0, gtk_widget_get_width(GTK_WIDGET(self)), gtk_widget_get_height(GTK_WIDGET(self))};
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, whole.width, whole.height);
    guint8 *pixels = cairo_image_surface_get_data(mask);
    gsize stride = (gsize)cairo_image_surface_get_stride(mask);
    for (guint i = 0; i < self->selected->len; i++) {
        SnugRect area = selected_area(self, i);
        SnugRect layers[] = {snug_rect_intersect(snug_rect_grow(area, 1), whole),
                             snug_rect_intersect(area, whole)};
        for (guint layer = 0; layer < G_N_ELEMENTS(layers); layer++)
            for (int y = layers[layer].y; y < layers[layer].y + layers[layer].height; y++)
                memset(pixels + y * stride + layers[layer].x, layer == 0 ? 255 : TINT_ALPHA,
                       layers[layer].width);
    }
    cairo_surface_mark_dirty(mask);
    gdk_cairo_set_source_rgba(cr, &selection_colour);
    cairo_mask_surface(cr, mask, 0, 0);
    cairo_surface_destroy(mask);
}

void
snug_canvas_draw(SnugViewport *viewport, cairo_t *cr)
{
    SnugCanvas *self = SNUG_CANVAS(viewport);
    if (!self->preview)
        return;
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint page = 0; page < self->preview->atlas->pages->len; page++) {
        if (!snug_viewport_shows(viewport, snug_viewport_to_widget(viewport, self->page_boxes[page])))
            continue;
        draw_page(self, cr, page);
        g_array_append_val(pages, page);
    }
    snug_close_ups_request(&self->close_ups, self->preview, pages, snug_viewport_get_zoom(viewport));
    if (self->selected && self->selected->len > FEW_SELECTED)
        tint_selection(self, cr);
    else if (self->selected)
        outline_selection(self, cr);
    if (self->hovered >= 0) {
        gdk_cairo_set_source_rgba(cr, &selection_colour);
        draw_frame(cr, area_of(self, self->hovered), 1);
    }
}
