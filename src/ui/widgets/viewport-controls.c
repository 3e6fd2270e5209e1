/* What lies behind a viewport's content, and the controls that float over it. */
#include "ui/widgets/viewport.h"

/* A large tile is copied in long runs, which is quicker. */
enum { CHECKER_CELL = 8, CHECKER_TILE = 256 };

static cairo_pattern_t *
make_checker(double even, double odd)
{
    cairo_surface_t *tile = cairo_image_surface_create(CAIRO_FORMAT_RGB24, CHECKER_TILE, CHECKER_TILE);
    cairo_t *cr = cairo_create(tile);
    cairo_set_source_rgb(cr, even, even, even);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, odd, odd, odd);
    for (int y = 0; y < CHECKER_TILE; y += CHECKER_CELL)
        for (int x = y % (2 * CHECKER_CELL); x < CHECKER_TILE; x += 2 * CHECKER_CELL)
            cairo_rectangle(cr, x, y, CHECKER_CELL, CHECKER_CELL);
    cairo_fill(cr);
    cairo_destroy(cr);

    cairo_pattern_t *checker = cairo_pattern_create_for_surface(tile);
    cairo_pattern_set_extend(checker, CAIRO_EXTEND_REPEAT);
    cairo_surface_destroy(tile);
    return checker;
}

static cairo_pattern_t *
get_checker(void)
{
    static cairo_pattern_t *light;
    static cairo_pattern_t *dark;
    if (!light) {
        light = make_checker(0.89, 0.84);
        dark = make_checker(0.25, 0.21);
    }
    return adw_style_manager_get_dark(adw_style_manager_get_default()) ? dark : light;
}

void
snug_viewport_paint_background(SnugViewport *self, cairo_t *cr, SnugRect area)
{
    g_autofree char *background = g_settings_get_string(snug_preferences(), "canvas-background");
    double grey = g_str_equal(background, "white") ? 1 : 0;
    cairo_save(cr);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_translate(cr, area.x % CHECKER_TILE, area.y % CHECKER_TILE);
    if (g_str_equal(background, "checker"))
        cairo_set_source(cr, get_checker());
    else
        cairo_set_source_rgb(cr, grey, grey, grey);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void
show_zoom(SnugViewport *viewport, GtkWidget *label)
{
    snug_label_printf(label, _("%.0f%%"), 100 * snug_viewport_get_zoom(viewport));
}

static GtkWidget *
zoom_button_new(SnugViewport *viewport)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "width-chars", 6, NULL);
    gtk_widget_add_css_class(label, "numeric");
    g_signal_connect_object(viewport, "zoomed", G_CALLBACK(show_zoom), label, 0);
    show_zoom(viewport, label);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, "action-name", "win.zoom-original",
                                     "has-frame", FALSE, NULL);
    snug_widget_describe(button, _("Actual Size"), NULL);
    return button;
}

static GtkWidget *
options_button_new(void)
{
    g_autoptr(GMenu) backgrounds = g_menu_new();
    g_menu_append(backgrounds, _("_Checker"), "win.canvas-background::checker");
    g_menu_append(backgrounds, _("_Black"), "win.canvas-background::black");
    g_menu_append(backgrounds, _("_White"), "win.canvas-background::white");
    g_autoptr(GMenu) marks = g_menu_new();
    g_menu_append(marks, _("Show _Outlines"), "win.show-outlines");
    g_autoptr(GMenu) menu = g_menu_new();
    g_menu_append_section(menu, _("Background"), G_MENU_MODEL(backgrounds));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(marks));

    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "icon-name", "snug-background-symbolic",
                     "menu-model", menu, "has-frame", FALSE, NULL);
    snug_widget_describe(button, _("Background and Outlines"), NULL);
    return button;
}

GtkWidget *
snug_viewport_with_controls(SnugViewport *self)
{
    GtkWidget *controls = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(controls, "floating");
    snug_box_add(controls, snug_icon_button_new("list-remove-symbolic", _("Zoom Out"), "win.zoom-out"));
    snug_box_add(controls, zoom_button_new(self));
    snug_box_add(controls, snug_icon_button_new("list-add-symbolic", _("Zoom In"), "win.zoom-in"));
    snug_box_add(controls, snug_icon_button_new("snug-fit-symbolic", _("Fit in Window"), "win.zoom-fit"));
    snug_box_add(controls, options_button_new());

    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), controls);
    return overlay;
}
