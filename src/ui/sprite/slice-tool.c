/* Four guides on the sprite, beside a preview that stretches. */
#include "project/rules.h"
#include "ui/sprite/handles.h"
#include "ui/sprite/slice-survey.h"
#include "ui/sprite/stretcher.h"
#include "ui/sprite/tool.h"

#include <math.h>

/* Even guides are upright, and a guide's opposite is two further on. */
enum { LEFT, TOP, RIGHT, BOTTOM, SIDES };
enum { OVERHANG = 14 };

#define SNUG_TYPE_SLICE_TOOL (snug_slice_tool_get_type())
G_DECLARE_FINAL_TYPE(SnugSliceTool, snug_slice_tool, SNUG, SLICE_TOOL, SnugPanel)

struct _SnugSliceTool {
    SnugPanel parent_instance;
    SnugToolParts parts;
    GtkWidget *stretcher, *numbers[SIDES], *clear, *shrink, *saving;
    GCancellable *loading, *detecting;
    SnugOriginals *originals;
    int borders[SIDES];
    gboolean is_set, is_dragging;
};

G_DEFINE_FINAL_TYPE(SnugSliceTool, snug_slice_tool, SNUG_TYPE_PANEL)

static SnugSize
size_of(SnugSliceTool *self)
{
    return self->originals ? snug_originals_first(self->originals)->frame->original : (SnugSize){};
}

static int
length_across(SnugSliceTool *self, int side)
{
    return side % 2 ? size_of(self).height : size_of(self).width;
}

static SnugInsets
insets_of(SnugSliceTool *self)
{
    return (SnugInsets){self->borders[LEFT], self->borders[TOP], self->borders[RIGHT], self->borders[BOTTOM]};
}

/* A guide in the widget: a box with no thickness. Opposite guides have their knobs at opposite ends. */
static SnugRect
guide_of(SnugSliceTool *self, int side)
{
    int place = side < RIGHT ? self->borders[side] : length_across(self, side) - self->borders[side];
    SnugPoint point = snug_easel_to_widget(self->parts.easel, (SnugPoint){place, place});
    SnugRect area = snug_rect_grow(snug_easel_area(self->parts.easel, size_of(self)), OVERHANG);
    return side % 2 ? (SnugRect){area.x, (int)point.y, area.width, 0}
                    : (SnugRect){(int)point.x, area.y, 0, area.height};
}

static SnugPoint
knob_of(SnugSliceTool *self, int side)
{
    SnugRect guide = guide_of(self, side);
    int far = side >= RIGHT;
    return (SnugPoint){guide.x + far * guide.width + 0.5, guide.y + far * guide.height + 0.5};
}

static void
draw(SnugSliceTool *self, cairo_t *cr)
{
    if (!self->originals || !snug_originals_first(self->originals)->picture)
        return;
    SnugViewport *easel = self->parts.easel;
    SnugRect area = snug_easel_area(easel, size_of(self));
    snug_viewport_paint_background(easel, cr, area);
    snug_picture_paint(snug_originals_first(self->originals)->picture, cr, (SnugPoint){area.x, area.y},
                       snug_viewport_get_zoom(easel));
    snug_easel_draw_grid(easel, cr, area);
    for (int side = 0; side < SIDES; side++) {
        SnugRect guide = guide_of(self, side);
        cairo_move_to(cr, guide.x + 0.5, guide.y + 0.5);
        cairo_rel_line_to(cr, guide.width, guide.height);
    }
    snug_stroke_mark(cr, &snug_mark_colour, 1);
    for (int side = 0; side < SIDES; side++)
        snug_draw_knob(cr, knob_of(self, side), self->is_set);
}

static void
show_borders(SnugSliceTool *self)
{
    for (int side = 0; side < SIDES; side++)
        snug_number_show(self->numbers[side], self->borders[side]);
    snug_stretcher_show(self->stretcher, snug_originals_first(self->originals)->picture, size_of(self),
                        insets_of(self));
    gtk_widget_queue_draw(GTK_WIDGET(self->parts.easel));
}

/* One pixel is always left to stretch. */
static void
move_guide(SnugSliceTool *self, int side, int border)
{
    int room = length_across(self, side) - 1 - self->borders[(side + 2) % SIDES];
    self->borders[side] = CLAMP(border, 0, MAX(room, 0));
}

static void shrink_toggled(SnugSliceTool *self);

static void
show_shrinking(SnugSliceTool *self, const SnugSettings *settings)
{
    g_autofree char *obstacle = snug_settings_explain(settings, snug_setting_find("shrink"));
    g_signal_handlers_block_by_func(self->shrink, shrink_toggled, self);
    gtk_switch_set_active(GTK_SWITCH(self->shrink), settings->shrink && !obstacle);
    g_signal_handlers_unblock_by_func(self->shrink, shrink_toggled, self);
    gtk_widget_set_sensitive(gtk_widget_get_parent(self->shrink), self->is_set && !obstacle);
}

static void
update(SnugSliceTool *self)
{
    SnugSession *session = snug_panel_get_session(self);
    snug_tool_show(&self->parts, size_of(self));
    if (!self->originals || self->is_dragging)
        return;
    const SnugFrame *frame = snug_originals_first(self->originals)->frame;
    SnugSettings settings = snug_settings_at(session, frame->key);
    gboolean is_from_file = !settings.nine_slice.is_set && !frame->settings->nine_slice.is_set;
    SnugBorders given = is_from_file ? frame->original_nine_slice : settings.nine_slice;
    const int sides[SIDES] = {given.borders.left, given.borders.top, given.borders.right,
                              given.borders.bottom};
    memset(self->borders, 0, sizeof self->borders);
    for (int side = 0; given.is_set && side < SIDES; side++)
        move_guide(self, side, sides[side]);
    self->is_set = given.is_set;
    show_borders(self);
    show_shrinking(self, &settings);
    gtk_widget_set_sensitive(self->clear, settings.nine_slice.is_set || self->originals->selected->len > 1);

    guint count = 0;
    g_autofree char *targets =
        snug_list_targets_without(session, SNUG_TARGET_STORES_NINE_SLICE | SNUG_TARGET_READS_MARKERS, &count);
    g_autofree char *warning =
        targets
            ? g_strdup_printf(ngettext("%s has no place for nine-slices, so it will not get them.",
                                       "%s have no place for nine-slices, so they will not get them.", count),
                              targets)
            : NULL;
    snug_tool_say(&self->parts, warning,
                  given.is_set ? _("What lies between the guides stretches, and the corners keep their size.")
                               : _("Drag the guides in from the edges, or press Detect."));
}

static void
loaded(gpointer owner, gpointer data)
{
    SnugSliceTool *self = owner;
    const SnugSliceSurvey *survey = data;
    snug_originals_replace(&self->originals, survey->originals);
    guint saved = (guint)(100 * (survey->pixels - survey->shrunk_pixels) / MAX(survey->pixels, 1));
    if (saved > 0)
        snug_label_printf(self->saving, _("Saves %u%%"), saved);
    else
        gtk_label_set_label(GTK_LABEL(self->saving), survey->pixels > 0 ? _("Nothing to save") : "");
    update(self);
}

static void
load(SnugSliceTool *self)
{
    static const SnugJob job = {snug_slice_survey_weigh, loaded, snug_slice_survey_free};
    SnugOriginals *originals = snug_originals_new(snug_panel_get_session(self), 1);
    if (originals) {
        snug_job_start(&self->loading, &job, self, snug_slice_survey_new(originals));
    } else {
        snug_job_cancel(&self->loading);
        snug_originals_replace(&self->originals, NULL);
        update(self);
    }
}

static void
commit(SnugSliceTool *self, gconstpointer control)
{
    g_autofree char *text = snug_borders_to_text((SnugBorders){TRUE, insets_of(self)});
    snug_set_for_selection(snug_panel_get_session(self), "nine-slice", text, control);
    update(self);
}

/* A knob goes before a line, so that two guides which lie together can be told apart. */
static int
find_handle(gpointer owner, SnugPoint point)
{
    SnugSliceTool *self = owner;
    int found = SNUG_NO_HANDLE;
    double nearest = SNUG_HANDLE_REACH;
    for (int side = 0; self->originals && side < SIDES; side++) {
        SnugRect guide = guide_of(self, side);
        SnugPoint knob = knob_of(self, side);
        if (hypot(point.x - knob.x, point.y - knob.y) <= SNUG_HANDLE_REACH)
            return side;
        double distance = hypot(point.x - CLAMP(point.x, guide.x, guide.x + guide.width),
                                point.y - CLAMP(point.y, guide.y, guide.y + guide.height));
        found = distance < nearest ? side : found;
        nearest = MIN(distance, nearest);
    }
    return found;
}

static void
drag(gpointer owner, int side, SnugPoint point)
{
    SnugSliceTool *self = owner;
    if (!self->originals)
        return;
    point = snug_viewport_to_content(self->parts.easel, point);
    int place = (int)lrint(side % 2 ? point.y : point.x);
    move_guide(self, side, side < RIGHT ? place : length_across(self, side) - place);
    self->is_set = self->is_dragging = TRUE;
    show_borders(self);
}

static void
drop(gpointer owner, int side)
{
    SnugSliceTool *self = owner;
    if (!self->is_dragging)
        return;
    self->is_dragging = FALSE;
    commit(self, NULL);
}

static void
typed(SnugSliceTool *self, GtkWidget *number)
{
    for (int side = 0; side < SIDES; side++)
        if (self->numbers[side] == number)
            move_guide(self, side, (int)snug_number_get(number));
    commit(self, number);
}

static void
detected(gpointer owner, gpointer survey)
{
    snug_slice_survey_apply(survey, snug_panel_get_session(owner));
}

static void
detect(SnugSliceTool *self)
{
    static const SnugJob job = {snug_slice_survey_detect, detected, snug_slice_survey_free};
    SnugOriginals *originals = snug_originals_new(snug_panel_get_session(self), 0);
    if (originals)
        snug_job_start(&self->detecting, &job, self, snug_slice_survey_new(originals));
}

static void
clear_borders(SnugSliceTool *self)
{
    snug_set_for_selection(snug_panel_get_session(self), "nine-slice", "none", NULL);
}

static void
shrink_toggled(SnugSliceTool *self)
{
    snug_set_for_selection(snug_panel_get_session(self), "shrink",
                           gtk_switch_get_active(GTK_SWITCH(self->shrink)) ? "true" : "false", NULL);
}

static GtkWidget *
shrink_new(SnugSliceTool *self)
{
    GtkWidget *row = snug_row_new();
    self->shrink = snug_box_add(row, g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL));
    snug_widget_describe(self->shrink, _("Shrink the middle"), _(snug_setting_find("shrink")->help));
    g_signal_connect_swapped(self->shrink, "notify::active", G_CALLBACK(shrink_toggled), self);
    snug_box_add(row, snug_label_new(_("Shrink"), NULL));
    self->saving = snug_box_add(row, snug_label_new(NULL, "dim-label numeric"));
    gtk_label_set_ellipsize(GTK_LABEL(self->saving), PANGO_ELLIPSIZE_END);
    gtk_widget_set_margin_start(row, 8);
    return row;
}

static void
snug_slice_tool_dispose(GObject *object)
{
    SnugSliceTool *self = SNUG_SLICE_TOOL(object);
    snug_job_cancel(&self->loading);
    snug_job_cancel(&self->detecting);
    snug_originals_replace(&self->originals, NULL);
    G_OBJECT_CLASS(snug_slice_tool_parent_class)->dispose(object);
}

static void
snug_slice_tool_class_init(SnugSliceToolClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_slice_tool_dispose;
}

static void
snug_slice_tool_init(SnugSliceTool *self)
{
    static const SnugHandles handles = {find_handle, {"col-resize", "row-resize"}, drag, drop};
    static const SnugNumberField fields[SIDES] = {
        {N_("Left"), N_("Pixels at the left that do not stretch"), 0, SNUG_MAX_SIDE},
        {N_("Top"), N_("Pixels at the top that do not stretch"), 0, SNUG_MAX_SIDE},
        {N_("Right"), N_("Pixels at the right that do not stretch"), 0, SNUG_MAX_SIDE},
        {N_("Bottom"), N_("Pixels at the bottom that do not stretch"), 0, SNUG_MAX_SIDE},
    };
    snug_tool_build(self, &self->parts, _("The sprite and its guides"), G_CALLBACK(draw));
    snug_add_handles(GTK_WIDGET(self->parts.easel), &handles, self);
    self->stretcher = snug_box_add(self->parts.canvases, snug_stretcher_new());

    GtkWidget *row = snug_box_add(self->parts.controls, snug_row_new());
    for (int side = 0; side < SIDES; side++)
        self->numbers[side] = snug_row_add_captioned(row, _(fields[side].name),
                                                     snug_number_new(&fields[side], G_CALLBACK(typed), self));
    row = snug_box_add(self->parts.controls, snug_row_new());
    snug_box_add(row,
                 snug_button_new(_("Detect"),
                                 _("Find the rows and columns that can stretch, in each selected sprite"),
                                 G_CALLBACK(detect), self));
    self->clear = snug_box_add(row, snug_button_new(_("Clear"), _("Make it an ordinary sprite again"),
                                                    G_CALLBACK(clear_borders), self));
    snug_box_add(row, shrink_new(self));
}

GtkWidget *
snug_slice_tool_new(SnugSession *session)
{
    SnugSliceTool *self = snug_panel_new(SNUG_TYPE_SLICE_TOOL, session);
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "project-changed", G_CALLBACK(update));
    return GTK_WIDGET(self);
}
