#include "ui/sprite/font/lettering.h"

#include <math.h>
#include <pango/pangocairo.h>

void
snug_lettering_clear(SnugLettering *lettering)
{
    g_clear_pointer(&lettering->face, g_free);
    g_clear_pointer(&lettering->characters, g_free);
}

static void
clear_glyph(gpointer data)
{
    g_clear_pointer(&((SnugGlyph *)data)->image, snug_image_unref);
}

/* With a font map of its own, because those belong to one thread. */
static PangoLayout *
layout_new(const SnugLettering *lettering)
{
    g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);

    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(lettering->face);
    pango_font_description_set_absolute_size(font, lettering->size * PANGO_SCALE);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    pango_layout_set_font_description(layout, font);
    return layout;
}

/* Lays out one character. Returns the box round its ink and its advance, with the baseline at y = 0. */
static SnugRect
lay_out(PangoLayout *layout, gunichar character, double outline)
{
    char text[8] = {};
    pango_layout_set_text(layout, text, g_unichar_to_utf8(character, text));
    PangoRectangle ink;
    PangoRectangle line;
    pango_layout_line_get_pixel_extents(pango_layout_get_line_readonly(layout, 0), &ink, &line);
    SnugRect box = {line.x, line.y, MAX(line.width, 1), MAX(line.height, 1)};
    if (ink.width == 0)
        return box;
    return snug_rect_union(
        box, snug_rect_grow((SnugRect){ink.x, ink.y, ink.width, ink.height}, (int)ceil(outline)));
}

static SnugImage *
read_surface(cairo_surface_t *surface, SnugRect box)
{
    cairo_surface_flush(surface);
    SnugImage *image = snug_image_new(box.width, box.height);
    const guint32 *pixels = (gpointer)cairo_image_surface_get_data(surface);
    for (gsize i = 0; i < snug_image_area(image); i++)
        snug_image_row(image, 0)[i] = GUINT32_TO_BE(pixels[i] << 8 | pixels[i] >> 24);
    snug_image_unpremultiply(image);
    return image;
}

static SnugImage *
draw_glyph(const SnugLettering *lettering, PangoLayout *layout, SnugRect box)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box.width, box.height);
    cairo_t *cr = cairo_create(surface);
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    cairo_move_to(cr, -box.x, -box.y);
    pango_cairo_layout_line_path(cr, line);
    cairo_set_line_width(cr, 2 * lettering->outline);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    gdk_cairo_set_source_rgba(cr, &lettering->outline_colour);
    cairo_stroke(cr);
    cairo_move_to(cr, -box.x, -box.y);
    gdk_cairo_set_source_rgba(cr, &lettering->colour);
    pango_cairo_show_layout_line(cr, line);
    cairo_destroy(cr);
    SnugImage *image = read_surface(surface, box);
    cairo_surface_destroy(surface);
    return image;
}

GArray *
snug_lettering_draw(const SnugLettering *lettering, guint limit, GString *missing, GCancellable *cancellable)
{
    g_autoptr(PangoLayout) layout = layout_new(lettering);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree char *characters = g_utf8_normalize(lettering->characters, -1, G_NORMALIZE_NFC);
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(SnugGlyph));
    g_array_set_clear_func(glyphs, clear_glyph);
    SnugRect all = {};
    for (const char *rest = characters; *rest && glyphs->len < limit; rest = g_utf8_next_char(rest)) {
        SnugGlyph glyph = {g_utf8_get_char(rest)};
        if (g_unichar_iscntrl(glyph.character) || !g_hash_table_add(seen, GUINT_TO_POINTER(glyph.character)))
            continue;
        SnugRect box = lay_out(layout, glyph.character, lettering->outline);
        if (pango_layout_get_unknown_glyphs_count(layout) > 0) {
            g_string_append_unichar(missing, glyph.character);
        } else {
            all = snug_rect_union(all, box);
            g_array_append_val(glyphs, glyph);
        }
    }
    for (guint i = 0; i < glyphs->len; i++) {
        SnugGlyph *glyph = &g_array_index(glyphs, SnugGlyph, i);
        SnugRect box = lay_out(layout, glyph->character, lettering->outline);
        glyph->image = draw_glyph(lettering, layout, (SnugRect){box.x, all.y, box.width, all.height});
        if (g_cancellable_is_cancelled(cancellable))
            g_array_set_size(glyphs, 0);
    }
    return glyphs;
}
