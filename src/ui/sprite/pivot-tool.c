/* The sprite with its pivot, its trimmed box, and the selection's other frames as ghosts. */
#include "ui/sprite/handles.h"
#include "ui/sprite/originals.h"
#include "ui/sprite/tool.h"

#include <math.h>

enum { MAX_SHOWN = 16, PRESETS = 9, MAGNET = 2, CROSS = 14 };

#define SNUG_TYPE_PIVOT_TOOL (snug_pivot_tool_get_type())
G_DECLARE_FINAL_TYPE(SnugPivotTool, snug_pivot_tool, SNUG, PIVOT_TOOL, SnugPanel)

struct _SnugPivotTool {
    SnugPanel parent_instance;
    SnugToolParts parts;
    GtkWidget *presets[PRESETS], *x, *y, *clear;
    GCancellable *loading;
    SnugOriginals *originals;
    SnugPivot pivots[MAX_SHOWN]; /* of the frames that are shown; the middle where there is none */
    gboolean is_dragging;
};

G_DEFINE_FINAL_TYPE(SnugPivotTool, snug_pivot_tool, SNUG_TYPE_PANEL)

static SnugSize
size_of(SnugPivotTool *self)
{
    return self->originals ? snug_originals_first(self->originals)->frame->original : (SnugSize){};
}

/* In the pixels of that frame's source. */
static SnugPoint
pivot_of(SnugPivotTool *self, guint index)
{
    SnugSize size = g_array_index(self->originals->shown, SnugOriginal, index).frame->original;
    return (SnugPoint){self->pivots[index].share.x * size.width, self->pivots[index].share.y * size.height};
}

static SnugPoint
preset_at(int index)
{
    div_t place = div(index, 3);
    return (SnugPoint){place.rem / 2.0, place.quot / 2.0};
}

/* The part that is packed at the scale that is shown, in the source's pixels. */
static SnugRect
trimmed_box(const SnugAtlas *atlas, const SnugFrame *frame)
{
    SnugRect whole = {0, 0, frame->original.width, frame->original.height};
    SnugRect kept = frame->kept;
    double factor = (double)frame->source->settings->source_scale / atlas->scale;
    SnugRect box = {(int)(kept.x * factor), (int)(kept.y * factor), (int)ceil(kept.width * factor),
                    (int)ceil(kept.height * factor)};
    return snug_frame_is_rigid(frame) ? whole : snug_rect_intersect(box, whole);
}

/* Each lies with its own pivot on the first one's, as a game would draw them. */
static void
draw_frames(SnugPivotTool *self, cairo_t *cr, guint first, guint end)
{
    SnugPoint pivot = pivot_of(self, 0);
    for (guint i = first; i < end; i++) {
        const SnugPicture *picture = g_array_index(self->originals->shown, SnugOriginal, i).picture;
        SnugPoint own = pivot_of(self, i);
        SnugPoint corner =
            snug_easel_to_widget(self->parts.easel, (SnugPoint){pivot.x - own.x, pivot.y - own.y});
        if (picture)
            snug_picture_paint(picture, cr, corner, snug_viewport_get_zoom(self->parts.easel));
    }
}

static void
draw(SnugPivotTool *self, cairo_t *cr)
{
    if (!self->originals)
        return;
    SnugViewport *easel = self->parts.easel;
    SnugRect area = snug_easel_area(easel, size_of(self));
    snug_viewport_paint_background(easel, cr, area);
    if (self->originals->shown->len > 1) {
        cairo_push_group(cr);
        draw_frames(self, cr, 1, self->originals->shown->len);
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, 0.25);
    }
    draw_frames(self, cr, 0, 1);
    snug_easel_draw_grid(easel, cr, area);

    SnugRect kept = snug_viewport_to_widget(
        easel, trimmed_box(self->originals->atlas, snug_originals_first(self->originals)->frame));
    cairo_set_dash(cr, (double[]){4, 4}, 2, 0.5);
    snug_trace_box(cr, snug_rect_grow(kept, 1));
    snug_stroke_mark(cr, &(GdkRGBA){0.3F, 0.3F, 0.3F, 1}, 1);
    cairo_set_dash(cr, NULL, 0, 0);

    SnugPoint pivot = snug_easel_to_widget(easel, pivot_of(self, 0));
    snug_trace_cross(cr, pivot, CROSS);
    snug_stroke_mark(cr, &snug_mark_colour, 2);
    snug_draw_knob(cr, pivot, self->pivots[0].is_set);
}

static void
show_pivot(SnugPivotTool *self)
{
    SnugPivot pivot = self->pivots[0];
    snug_number_show(self->x, pivot_of(self, 0).x);
    snug_number_show(self->y, pivot_of(self, 0).y);
    for (int i = 0; i < PRESETS; i++)
        snug_widget_set_class(self->presets[i], "chosen",
                              pivot.is_set && pivot.share.x == preset_at(i).x &&
                                  pivot.share.y == preset_at(i).y);
    gtk_widget_queue_draw(GTK_WIDGET(self->parts.easel));
}

static void
update(SnugPivotTool *self)
{
    SnugSession *session = snug_panel_get_session(self);
    snug_tool_show(&self->parts, size_of(self));
    if (!self->originals || self->is_dragging)
        return;
    gboolean is_any_set = FALSE;
    for (guint i = 0; i < self->originals->shown->len; i++) {
        const char *key = g_array_index(self->originals->shown, SnugOriginal, i).frame->key;
        SnugPivot pivot = snug_settings_at(session, key).pivot;
        self->pivots[i] = pivot.is_set ? pivot : (SnugPivot){FALSE, {0.5, 0.5}};
        is_any_set |= pivot.is_set;
    }
    show_pivot(self);
    gtk_widget_set_sensitive(self->clear, is_any_set);

    guint count = 0;
    g_autofree char *targets = snug_list_targets_without(session, SNUG_TARGET_STORES_PIVOT, &count);
    g_autofree char *warning =
        targets ? g_strdup_printf(ngettext("%s has no place for pivots, so it will not get them.",
                                           "%s have no place for pivots, so they will not get them.", count),
                                  targets)
                : NULL;
    snug_tool_say(&self->parts, warning,
                  self->pivots[0].is_set ? _("Drag the pivot, or nudge it with the arrow keys.")
                                         : _("There is no pivot yet. Drag the cross to set one."));
}

/* Art with wide margins would be tiny if its whole canvas were fitted. This waits for the easel's size. */
static gboolean
close_in(GtkWidget *easel, GdkFrameClock *clock, gpointer data)
{
    SnugPivotTool *self = data;
    if (!self->originals || gtk_widget_get_width(easel) == 0)
        return self->originals != NULL;
    SnugRect drawn = {(int)pivot_of(self, 0).x, (int)pivot_of(self, 0).y, 1, 1};
    for (guint i = 0; i < self->originals->shown->len; i++)
        drawn =
            snug_rect_union(drawn, trimmed_box(self->originals->atlas,
                                               g_array_index(self->originals->shown, SnugOriginal, i).frame));
    snug_easel_close_in(self->parts.easel, drawn);
    return G_SOURCE_REMOVE;
}

static void
loaded(gpointer owner, gpointer originals)
{
    SnugPivotTool *self = owner;
    SnugSize before = size_of(self);
    snug_originals_replace(&self->originals, originals);
    update(self);
    if (size_of(self).width != before.width || size_of(self).height != before.height)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->parts.easel), close_in, self, NULL);
}

static void
load(SnugPivotTool *self)
{
    static const SnugJob job = {snug_originals_load, loaded, snug_originals_unref};
    SnugOriginals *originals = snug_originals_new(snug_panel_get_session(self), MAX_SHOWN);
    snug_job_cancel(&self->loading);
    if (originals)
        snug_job_start(&self->loading, &job, self, originals);
    else
        loaded(self, NULL);
}

static void
set_share(SnugPivotTool *self, SnugPoint share, gconstpointer control)
{
    g_autofree char *text =
        snug_settings_format(&(SnugSettings){.pivot = {TRUE, share}}, snug_setting_find("pivot"));
    snug_set_for_selection(snug_panel_get_session(self), "pivot", text, control);
    update(self);
}

/* To whole pixels, or to the very middle when it is near. */
static double
snap(double place, int length, double zoom)
{
    return fabs(place - length / 2.0) <= MAX(MAGNET / zoom, 0.25) ? 0.5 : round(place) / length;
}

static SnugPoint
share_at(SnugPivotTool *self, SnugPoint point)
{
    double zoom = snug_viewport_get_zoom(self->parts.easel);
    return (SnugPoint){snap(point.x, size_of(self).width, zoom), snap(point.y, size_of(self).height, zoom)};
}

static int
find_handle(gpointer owner, SnugPoint point)
{
    SnugPivotTool *self = owner;
    if (!self->originals)
        return SNUG_NO_HANDLE;
    SnugPoint pivot = snug_easel_to_widget(self->parts.easel, pivot_of(self, 0));
    return hypot(point.x - pivot.x, point.y - pivot.y) <= CROSS ? 0 : SNUG_NO_HANDLE;
}

static void
drag(gpointer owner, int handle, SnugPoint point)
{
    SnugPivotTool *self = owner;
    if (!self->originals)
        return;
    self->is_dragging = TRUE;
    SnugPoint share = share_at(self, snug_viewport_to_content(self->parts.easel, point));
    for (guint i = 0; i < MAX_SHOWN; i++)
        self->pivots[i] = (SnugPivot){TRUE, share};
    show_pivot(self);
}

static void
drop(gpointer owner, int handle)
{
    SnugPivotTool *self = owner;
    if (!self->is_dragging)
        return;
    self->is_dragging = FALSE;
    set_share(self, self->pivots[0].share, NULL);
}

static void
nudge(gpointer owner, int dx, int dy)
{
    SnugPivotTool *self = owner;
    SnugSize size = size_of(self);
    SnugPoint pivot = pivot_of(self, 0);
    SnugPoint share = self->pivots[0].share;
    set_share(self,
              (SnugPoint){dx ? round(pivot.x + dx) / size.width : share.x,
                          dy ? round(pivot.y + dy) / size.height : share.y},
              self->parts.easel);
}

static void
clicked(SnugPivotTool *self, double x, double y, int press_count)
{
    if (press_count == 2)
        set_share(self, share_at(self, (SnugPoint){x, y}), NULL);
}

static void
typed(SnugPivotTool *self, GtkWidget *number)
{
    SnugPoint share = self->pivots[0].share;
    if (!self->originals)
        return;
    if (number == self->x)
        share.x = snug_number_get(number) / size_of(self).width;
    else
        share.y = snug_number_get(number) / size_of(self).height;
    set_share(self, share, number);
}

static void
take_preset(SnugPivotTool *self, GtkWidget *button)
{
    for (int i = 0; i < PRESETS; i++)
        if (self->presets[i] == button)
            set_share(self, preset_at(i), NULL);
}

/* Below the middle of the first sprite, which is where a character stands. */
static void
put_at_feet(SnugPivotTool *self)
{
    SnugSize size = size_of(self);
    SnugRect box = trimmed_box(self->originals->atlas, snug_originals_first(self->originals)->frame);
    set_share(
        self,
        (SnugPoint){round(box.x + box.width / 2.0) / size.width, (double)(box.y + box.height) / size.height},
        NULL);
}

static void
clear_pivot(SnugPivotTool *self)
{
    snug_set_for_selection(snug_panel_get_session(self), "pivot", "none", NULL);
}

static GtkWidget *
presets_new(SnugPivotTool *self)
{
    static const char *const names[PRESETS] = {N_("Top Left"),    N_("Top Centre"),    N_("Top Right"),
                                               N_("Middle Left"), N_("Centre"),        N_("Middle Right"),
                                               N_("Bottom Left"), N_("Bottom Centre"), N_("Bottom Right")};
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(grid, "pivot-presets");
    for (int i = 0; i < PRESETS; i++) {
        self->presets[i] = g_object_new(GTK_TYPE_BUTTON, "child", adw_bin_new(), "has-frame", FALSE, NULL);
        snug_widget_describe(self->presets[i], _(names[i]), NULL);
        g_signal_connect_swapped(self->presets[i], "clicked", G_CALLBACK(take_preset), self);
        gtk_grid_attach(GTK_GRID(grid), self->presets[i], i % 3, i / 3, 1, 1);
    }
    return grid;
}

static void
snug_pivot_tool_dispose(GObject *object)
{
    snug_job_cancel(&SNUG_PIVOT_TOOL(object)->loading);
    snug_originals_replace(&SNUG_PIVOT_TOOL(object)->originals, NULL);
    G_OBJECT_CLASS(snug_pivot_tool_parent_class)->dispose(object);
}

static void
snug_pivot_tool_class_init(SnugPivotToolClass *class)
{
    G_OBJECT_CLASS(class)->dispose = snug_pivot_tool_dispose;
}

static void
snug_pivot_tool_init(SnugPivotTool *self)
{
    static const SnugHandles handles = {find_handle, {"move"}, drag, drop, nudge};
    static const SnugNumberField x = {N_("Pivot X"), N_("Pixels from the left edge of the source image"),
                                      -SNUG_MAX_SIDE, SNUG_MAX_SIDE, TRUE};
    static const SnugNumberField y = {N_("Pivot Y"), N_("Pixels from the top edge of the source image"),
                                      -SNUG_MAX_SIDE, SNUG_MAX_SIDE, TRUE};
    snug_tool_build(self, &self->parts, _("The sprite and its pivot"), G_CALLBACK(draw));
    GtkWidget *easel = GTK_WIDGET(self->parts.easel);
    snug_add_handles(easel, &handles, self);
    g_signal_connect_swapped(easel, "clicked", G_CALLBACK(clicked), self);

    GtkWidget *row = snug_box_add(self->parts.controls, snug_row_new());
    snug_box_add(row, presets_new(self));
    self->x = snug_row_add_captioned(row, _("X"), snug_number_new(&x, G_CALLBACK(typed), self));
    self->y = snug_row_add_captioned(row, _("Y"), snug_number_new(&y, G_CALLBACK(typed), self));
    snug_box_add(row, snug_button_new(_("Feet"), _("Put the pivot below the middle of what is drawn"),
                                      G_CALLBACK(put_at_feet), self));
    self->clear = snug_box_add(
        row, snug_button_new(_("Clear"), _("Take the pivot away"), G_CALLBACK(clear_pivot), self));
}

GtkWidget *
snug_pivot_tool_new(SnugSession *session)
{
    SnugPivotTool *self = snug_panel_new(SNUG_TYPE_PIVOT_TOOL, session);
    snug_follow_while_shown(self, "selection-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "preview-changed", G_CALLBACK(load));
    snug_follow_while_shown(self, "project-changed", G_CALLBACK(update));
    return GTK_WIDGET(self);
}
