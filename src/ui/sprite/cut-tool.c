/* A whole strip or tile sheet, with the cells that it is cut into and its colour key. */
#include "ui/session/job.h"
#include "ui/sprite/tool.h"
#include "ui/sprite/uncut.h"

#include <math.h>

enum { WIDTH, HEIGHT, MARGIN, SPACING, NUMBERS };
enum { SMALLEST_OUTLINED = 4, SMALLEST_NUMBERED = 36, MAX_NUMBERED = 300 };

#define SNUG_TYPE_CUT_TOOL (snug_cut_tool_get_type())
G_DECLARE_FINAL_TYPE(SnugCutTool, snug_cut_tool, SNUG, CUT_TOOL, SnugPanel)

struct _SnugCutTool {
    SnugPanel parent_instance;
    SnugToolParts parts;
    GtkWidget *ways, *key, *picker, *grid, *numbers[NUMBERS];
    GCancellable *loading;
    SnugUncut *uncut;
};

G_DEFINE_FINAL_TYPE(SnugCutTool, snug_cut_tool, SNUG_TYPE_PANEL)

static SnugSize
size_of(SnugCutTool *self)
{
    const SnugImage *image = self->uncut ? self->uncut->image : NULL;
    return image ? (SnugSize){image->width, image->height} : (SnugSize){};
}

static void
draw_number(SnugCutTool *self, cairo_t *cr, SnugRect area, guint number)
{
    g_autofree char *text = g_strdup_printf("%u", number);
    double width = 6 + 7.0 * strlen(text);
    gdk_cairo_set_source_rgba(cr, &snug_mark_colour);
    cairo_rectangle(cr, area.x, area.y, width, 15);
    cairo_fill(cr);
    cairo_set_source_rgb(cr, 1, 1, 1);
    snug_draw_caption(GTK_WIDGET(self->parts.easel), cr, text, (SnugPoint){area.x + width / 2, area.y});
}

static void
draw_cells(SnugCutTool *self, cairo_t *cr, const GArray *cells)
{
    guint numbered = 0;
    cairo_set_line_width(cr, 1);
    for (guint i = 0; i < cells->len; i++) {
        SnugRect area = snug_viewport_to_widget(self->parts.easel, g_array_index(cells, SnugRect, i));
        if (!snug_viewport_shows(self->parts.easel, area) || MAX(area.width, area.height) < SMALLEST_OUTLINED)
            continue;
        /* One pixel larger, so that neighbours share their line. */
        snug_trace_box(cr, (SnugRect){area.x, area.y, area.width + 1, area.height + 1});
        gdk_cairo_set_source_rgba(cr, &snug_mark_colour);
        cairo_stroke(cr);
        if (MIN(area.width, area.height) >= SMALLEST_NUMBERED && numbered++ < MAX_NUMBERED)
            draw_number(self, cr, area, i + 1);
    }
}

static void
draw(SnugCutTool *self, cairo_t *cr)
{
    if (!self->uncut || !self->uncut->picture)
        return;
    SnugViewport *easel = self->parts.easel;
    SnugRect area = snug_easel_area(easel, size_of(self));
    snug_viewport_paint_background(easel, cr, area);
    snug_picture_paint(self->uncut->picture, cr, (SnugPoint){area.x, area.y}, snug_viewport_get_zoom(easel));
    snug_easel_draw_grid(easel, cr, area);
    if (self->uncut->cells)
        draw_cells(self, cr, self->uncut->cells);
}

static gboolean
is_picking(SnugCutTool *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->picker));
}

static void
show_outcome(SnugCutTool *self)
{
    const SnugUncut *uncut = self->uncut;
    guint count = uncut && uncut->cells ? uncut->cells->len : 0;
    g_autofree char *warning =
        uncut && uncut->error ? g_strdup_printf(_("This cannot be cut: %s"), uncut->error->message) : NULL;
    g_autofree char *outcome =
        g_strdup_printf(ngettext("%u sprite, cut again whenever the file changes.",
                                 "%u sprites, cut again whenever the file changes.", count),
                        count);
    gtk_widget_set_cursor_from_name(self->parts.canvases, is_picking(self) ? "crosshair" : NULL);
    if (is_picking(self))
        snug_tool_say(&self->parts, NULL, _("Click the colour that stands for transparency."));
    else
        snug_tool_say(&self->parts, warning,
                      uncut && uncut->cells
                          ? outcome
                          : _("Cut a strip or a tile sheet into sprites. The file is not changed."));
}

static void
show_settings(SnugCutTool *self, const SnugSettings *settings)
{
    g_autofree char *key = snug_settings_format(settings, snug_setting_find("colour-key"));
    snug_text_show(self->key, settings->colour_key >= 0 ? key : NULL);
    snug_options_show(self->ways, settings->cut);
    snug_number_show(self->numbers[WIDTH], settings->cell.width);
    snug_number_show(self->numbers[HEIGHT], settings->cell.height);
    snug_number_show(self->numbers[MARGIN], settings->cell_margin);
    snug_number_show(self->numbers[SPACING], settings->cell_spacing);
    gtk_widget_set_sensitive(self->grid, settings->cut == SNUG_CUT_GRID);
}

static void
loaded(gpointer owner, gpointer uncut)
{
    SnugCutTool *self = owner;
    snug_release_in_background(self->uncut, snug_uncut_unref);
    self->uncut = uncut ? g_atomic_rc_box_acquire(uncut) : NULL;
    snug_tool_show(&self->parts, size_of(self));
    show_outcome(self);
}

static void
load(SnugCutTool *self)
{
    static const SnugJob job = {snug_uncut_load, loaded, snug_uncut_unref};
    SnugUncut *uncut = snug_uncut_new(snug_panel_get_session(self));
    snug_job_cancel(&self->loading);
    if (!uncut) {
        loaded(self, NULL);
        return;
    }
    show_settings(self, &uncut->settings);
    snug_job_start(&self->loading, &job, self, uncut);
}

/* Cutting belongs to a file, and the pieces that are selected may not outlast it. */
static SnugSession *
select_files(SnugCutTool *self)
{
    SnugSession *session = snug_panel_get_session(self);
    const SnugPreview *preview = snug_session_get_preview(session);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_ptr_array_extend(keys, snug_session_get_selection(session), NULL, NULL);
    gboolean has_pieces = FALSE;
    for (guint i = 0; preview && i < keys->len; i++) {
        const SnugNode *node = snug_preview_find_node(preview, keys->pdata[i]);
        const SnugFrame *frame =
            node && node->frame >= 0 ? snug_atlas_frame(preview->atlas, node->frame) : NULL;
        if (frame && frame->piece > 0) {
            keys->pdata[i] = frame->source->key;
            has_pieces = TRUE;
        }
    }
    if (has_pieces)
        snug_session_select(session, (const char *const *)keys->pdata, keys->len);
    return session;
}

/* A strip is taken for a row or column of squares, unless a cell size has been given. */
static char *
guess_cell(SnugCutTool *self)
{
    SnugSize size = size_of(self);
    SnugSize cell = self->uncut->settings.cell;
    SnugSize usual = snug_settings_defaults()->cell;
    int side = MIN(size.width, size.height);
    int length = MAX(size.width, size.height);
    gboolean is_strip = side > 0 && length > 2 * side && length % side == 0;
    if (cell.width != usual.width || cell.height != usual.height || !(is_strip || side < usual.width))
        return NULL;
    return g_strdup_printf("%d", side);
}

static void
way_chosen(SnugCutTool *self)
{
    SnugCut way = snug_options_get(self->ways);
    g_autofree char *cell = way == SNUG_CUT_GRID ? guess_cell(self) : NULL;
    SnugSession *session = select_files(self);
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    snug_set_in_draft(session, draft, "cut", snug_setting_find("cut")->choices[way].id);
    if (cell)
        snug_set_in_draft(session, draft, "cell", cell);
    snug_session_commit(session, draft, NULL);
}

static void
typed(SnugCutTool *self, GtkWidget *number)
{
    gboolean is_cell = number == self->numbers[WIDTH] || number == self->numbers[HEIGHT];
    const char *gap = number == self->numbers[MARGIN] ? "cell-margin" : "cell-spacing";
    g_autofree char *value = is_cell ? g_strdup_printf("%.0fx%.0f", snug_number_get(self->numbers[WIDTH]),
                                                       snug_number_get(self->numbers[HEIGHT]))
                                     : g_strdup_printf("%.0f", snug_number_get(number));
    snug_set_for_selection(select_files(self), is_cell ? "cell" : gap, value, number);
}

static void
key_typed(SnugCutTool *self)
{
    g_autofree char *text = g_strstrip(g_strdup(snug_text_get(self->key)));
    snug_set_for_selection(select_files(self), "colour-key", *text ? text : "none", NULL);
    load(self);
}

static void
clicked(SnugCutTool *self, double x, double y, int press_count)
{
    SnugSize size = size_of(self);
    if (!is_picking(self) || x < 0 || y < 0 || x >= size.width || y >= size.height)
        return;
    const guint8 *pixel = snug_image_at(self->uncut->image, (int)x, (int)y);
    if (pixel[3] == 0)
        return;
    g_autofree char *colour = g_strdup_printf("#%02x%02x%02x", pixel[0], pixel[1], pixel[2]);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->picker), FALSE);
    snug_set_for_selection(select_files(self), "colour-key", colour, NULL);
}

static GtkWidget *
colour_key_new(SnugCutTool *self)
{
    GtkWidget *box = snug_linked_new();
    self->key =
        snug_box_add(box, snug_text_new(_("Transparent colour"), _(snug_setting_find("colour-key")->help),
                                        G_CALLBACK(key_typed), self));
    g_object_set(self->key, "placeholder-text", _("None"), "width-chars", 8, "max-width-chars", 8, NULL);
    self->picker =
        snug_box_add(box, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "color-select-symbolic", NULL));
    snug_widget_describe(self->picker, _("Pick the Colour from the Image"), NULL);
    g_signal_connect_swapped(self->picker, "toggled", G_CALLBACK(show_outcome), self);
    return box;
}

static void
snug_cut_tool_dispose(GObject *object)
{
    SnugCutTool *self = SNUG_CUT_TOOL(object);
    snug_job_cancel(&self->loading);
    snug_release_in_background(g_steal_pointer(&self->uncut), snug_uncut_unref);
    G_OBJECT_CLASS(snug_cut_tool_parent_class)->dispose(object);
}

static void
snug_cut_tool_class_init(SnugCutToolClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_cut_tool_dispose;
}

static void
snug_cut_tool_init(SnugCutTool *self)
{
    static const SnugOption ways[] = {
        [SNUG_CUT_NONE] = {N_("Whole"), N_("Keep the image as one sprite")},
        [SNUG_CUT_GRID] = {N_("Grid"), N_("Cut it into cells of one size")},
        [SNUG_CUT_ISLANDS] = {N_("Islands"), N_("Cut out each shape that has transparency all round it")},
    };
    static const SnugNumberField fields[NUMBERS] = {
        {N_("Cell width"), N_("The width of one cell, in pixels"), 1, SNUG_MAX_SIDE},
        {N_("Cell height"), N_("The height of one cell, in pixels"), 1, SNUG_MAX_SIDE},
        {N_("Margin"), N_("Pixels between the image’s edge and the cells"), 0, 4096},
        {N_("Spacing"), N_("Pixels between two cells"), 0, 4096},
    };
    snug_tool_build(self, &self->parts, _("The sheet and its cells"), G_CALLBACK(draw));
    g_signal_connect_swapped(self->parts.easel, "clicked", G_CALLBACK(clicked), self);

    GtkWidget *row = snug_box_add(self->parts.controls, snug_row_new());
    self->ways = snug_row_add_captioned(
        row, _("Cut into sprites"), snug_options_new(ways, G_N_ELEMENTS(ways), G_CALLBACK(way_chosen), self));
    snug_row_add_captioned(row, _("Colour key"), colour_key_new(self));
    self->grid = snug_box_add(self->parts.controls, snug_row_new());
    for (int i = 0; i < NUMBERS; i++)
        self->numbers[i] = snug_row_add_captioned(self->grid, _(fields[i].name),
                                                  snug_number_new(&fields[i], G_CALLBACK(typed), self));
}

GtkWidget *
snug_cut_tool_new(SnugSession *session)
{
    SnugCutTool *self = snug_panel_new(SNUG_TYPE_CUT_TOOL, session);
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "project-changed", G_CALLBACK(load));
    return GTK_WIDGET(self);
}
