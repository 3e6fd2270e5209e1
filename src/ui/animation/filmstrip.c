/* The clip's steps in a row, to pick and to drag into another order. Only those in view are drawn. */
#include "ui/animation/parts.h"
#include "ui/sprite/easel.h"
#include "ui/sprite/handles.h"

#include <math.h>

enum { PITCH = 48, SIDE = 44, INSET = 3, EDGE = 12, TOP = 6, HEIGHT = 72 };

typedef struct {
    SnugReelPart part;
    GtkWidget *slate, *scrollbar;
    GtkAdjustment *scroll;
    int target; /* where the step that is being dragged would go, or -1 */
    guint revealed;
} Filmstrip;

static double
left_of(const Filmstrip *self, guint step)
{
    return EDGE + (double)step * PITCH - round(gtk_adjustment_get_value(self->scroll));
}

static int
step_at(const Filmstrip *self, double x)
{
    return (int)floor((x - left_of(self, 0)) / PITCH);
}

static void
trace_cell(cairo_t *cr, double left, double radius)
{
    cairo_new_sub_path(cr);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, left + (corner == 0 || corner == 3 ? SIDE - radius : radius),
                  TOP + (corner < 2 ? SIDE - radius : radius), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(cr);
}

static void
draw_thumbnail(cairo_t *cr, const SnugCutout *cutout, double left)
{
    SnugRect kept = cutout->frame->kept;
    double zoom = (double)(SIDE - 2 * INSET) / MAX(kept.width, kept.height);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    snug_cutout_paint(cutout, cr,
                      (SnugPoint){left + SIDE / 2.0 - (kept.x + kept.width / 2.0) * zoom,
                                  TOP + SIDE / 2.0 - (kept.y + kept.height / 2.0) * zoom},
                      zoom);
}

static void
draw_step(const Filmstrip *self, cairo_t *cr, guint index)
{
    const SnugReel *reel = self->part.reel;
    const SnugStepSpec *step = snug_reel_step(reel, index);
    const SnugCutout *cutout = snug_cutter_find(&reel->cutter, step->key);
    double left = left_of(self, index);
    trace_cell(cr, left, 6);
    snug_set_ink(cr, 0.07);
    cairo_fill(cr);
    if (cutout)
        draw_thumbnail(cr, cutout, left);
    if (index == reel->step) {
        trace_cell(cr, left, 6);
        gdk_cairo_set_source_rgba(cr, &snug_mark_colour);
        cairo_stroke(cr);
    }
    for (int is_event = 0; is_event < 2; is_event++) {
        if (!(is_event ? step->event : step->label))
            continue;
        cairo_arc(cr, left + (is_event ? SIDE - 7 : 7), TOP + 7, 3, 0, 2 * G_PI);
        gdk_cairo_set_source_rgba(cr, is_event ? &snug_warning_colour : &snug_mark_colour);
        cairo_fill(cr);
    }
    g_autofree char *caption = step->hold > 1 ? g_strdup_printf(_("%u ×%d"), index + 1, step->hold)
                                              : g_strdup_printf("%u", index + 1);
    snug_set_ink(cr, index == reel->step ? 0.9 : 0.55);
    snug_draw_caption(self->slate, cr, caption, (SnugPoint){left + SIDE / 2.0, TOP + SIDE + 3});
}

static void
draw(const Filmstrip *self, cairo_t *cr)
{
    const SnugReel *reel = self->part.reel;
    int end = MIN(step_at(self, gtk_widget_get_width(self->slate)) + 1, (int)reel->played->len);
    cairo_set_line_width(cr, 2);
    for (int step = MAX(step_at(self, 0), 0); step < end; step++)
        draw_step(self, cr, (guint)step);
    if (self->target >= 0 && self->target != (int)reel->step) {
        double gap = left_of(self, (guint)self->target + (self->target > (int)reel->step)) - (PITCH - SIDE);
        cairo_rectangle(cr, gap, TOP - 2, PITCH - SIDE, SIDE + 4);
        gdk_cairo_set_source_rgba(cr, &snug_mark_colour);
        cairo_fill(cr);
    }
}

/* A widget of its own, so that playing does not draw the thumbnails again. */
static void
draw_playhead(const Filmstrip *self, cairo_t *cr)
{
    if (!self->part.reel->is_playing)
        return;
    cairo_rectangle(cr, left_of(self, self->part.reel->shown), 0, SIDE, INSET);
    gdk_cairo_set_source_rgba(cr, &snug_mark_colour);
    cairo_fill(cr);
}

static void
reveal(Filmstrip *self, guint step)
{
    gtk_adjustment_clamp_page(self->scroll, (double)step * PITCH, (double)step * PITCH + SIDE + 2 * EDGE);
}

static void
fit_scrolling(Filmstrip *self)
{
    double width = gtk_widget_get_width(self->slate);
    double length = (double)self->part.reel->played->len * PITCH + 2 * EDGE - (PITCH - SIDE);
    gtk_adjustment_configure(self->scroll, gtk_adjustment_get_value(self->scroll), 0, MAX(length, width),
                             PITCH, width, width);
    /* One that was hidden while its range changed would be drawn before it is laid out again. */
    gtk_widget_set_opacity(self->scrollbar, length > width ? 1 : 0);
    gtk_widget_set_can_target(self->scrollbar, length > width);
}

static void
resized(Filmstrip *self)
{
    fit_scrolling(self);
    reveal(self, self->part.reel->step);
}

static void
update(Filmstrip *self)
{
    fit_scrolling(self);
    if (self->revealed != self->part.reel->step)
        reveal(self, self->part.reel->step);
    self->revealed = self->part.reel->step;
    gtk_widget_queue_draw(self->slate);
}

static int
find_step(gpointer owner, SnugPoint point)
{
    const Filmstrip *self = owner;
    int step = step_at(self, point.x);
    return step >= 0 && step < (int)self->part.reel->played->len ? step : SNUG_NO_HANDLE;
}

static void
drag(gpointer owner, int step, SnugPoint point)
{
    Filmstrip *self = owner;
    if (self->target < 0)
        snug_reel_go_to(self->part.reel, step);
    self->target = MAX(MIN(step_at(self, point.x), (int)self->part.reel->played->len - 1), 0);
    reveal(self, (guint)self->target);
    gtk_widget_queue_draw(self->slate);
}

static void
drop(gpointer owner, int step)
{
    Filmstrip *self = owner;
    int target = self->target;
    self->target = -1;
    snug_reel_go_to(self->part.reel, step);
    if (target >= 0)
        snug_reel_move_step(self->part.reel, (guint)step, (guint)target);
}

static void
nudge(gpointer owner, int dx, int dy)
{
    SnugReel *reel = ((Filmstrip *)owner)->part.reel;
    snug_reel_go_to(reel, CLAMP((int)reel->shown + dx, 0, (int)reel->played->len - 1));
}

static gboolean
scrolled(Filmstrip *self, double dx, double dy, GtkEventControllerScroll *wheel)
{
    double unit = gtk_event_controller_scroll_get_unit(wheel) == GDK_SCROLL_UNIT_WHEEL ? PITCH : 1;
    gtk_adjustment_set_value(self->scroll, gtk_adjustment_get_value(self->scroll) + (dx + dy) * unit);
    return GDK_EVENT_STOP;
}

static gboolean
describe_step(Filmstrip *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    const SnugReel *reel = self->part.reel;
    int step = by_keyboard ? (int)reel->step : find_step(self, (SnugPoint){x, y});
    const SnugCutout *cutout =
        step >= 0 ? snug_cutter_find(&reel->cutter, snug_reel_step(reel, step)->key) : NULL;
    if (cutout)
        gtk_tooltip_set_text(tooltip, cutout->frame->name);
    return cutout != NULL;
}

static GtkWidget *
playhead_new(Filmstrip *self)
{
    GtkWidget *playhead = snug_slate_new(_("The step that is playing"), G_CALLBACK(draw_playhead), self);
    g_object_set(playhead, "height-request", INSET, "focusable", FALSE, NULL);
    snug_reel_follow(self->part.reel, "changed", G_CALLBACK(gtk_widget_queue_draw), playhead);
    snug_reel_follow(self->part.reel, "advanced", G_CALLBACK(gtk_widget_queue_draw), playhead);
    return playhead;
}

GtkWidget *
snug_filmstrip_new(SnugReel *reel)
{
    static const SnugHandles handles = {find_step, {NULL}, drag, drop, nudge};
    GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_widget_add_css_class(widget, "filmstrip");
    Filmstrip *self = snug_reel_part_new(widget, sizeof(Filmstrip), reel, G_CALLBACK(update));
    self->target = -1;
    snug_box_add(widget, playhead_new(self));
    self->slate = snug_slate_new(_("Steps"), G_CALLBACK(draw), self);
    g_object_set(self->slate, "height-request", HEIGHT, "has-tooltip", TRUE, NULL);
    snug_add_handles(self->slate, &handles, self);
    g_signal_connect_swapped(self->slate, "resize", G_CALLBACK(resized), self);
    g_signal_connect_swapped(self->slate, "query-tooltip", G_CALLBACK(describe_step), self);

    GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect_swapped(wheel, "scroll", G_CALLBACK(scrolled), self);
    gtk_widget_add_controller(self->slate, wheel);
    self->scrollbar = g_object_new(GTK_TYPE_SCROLLBAR, "valign", GTK_ALIGN_END, NULL);
    gtk_widget_add_css_class(self->scrollbar, "overlay-indicator");
    self->scroll = gtk_scrollbar_get_adjustment(GTK_SCROLLBAR(self->scrollbar));
    g_signal_connect_object(self->scroll, "value-changed", G_CALLBACK(gtk_widget_queue_draw), self->slate,
                            G_CONNECT_SWAPPED);
    GtkWidget *overlay = snug_box_add(widget, g_object_new(GTK_TYPE_OVERLAY, "child", self->slate, NULL));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->scrollbar);
    return widget;
}
