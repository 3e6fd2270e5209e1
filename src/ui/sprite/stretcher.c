#include "ui/sprite/stretcher.h"

#include "ui/sprite/easel.h"
#include "ui/sprite/handles.h"

#include <math.h>

enum { MARGIN = 20, CAPTION_ROOM = 24, NUDGE = 8, MAX_ZOOM = 4 };

typedef struct {
    GtkWidget *widget;
    SnugPicture *picture;
    SnugSize size;
    SnugInsets borders;
    SnugPoint share; /* of the room that it fills */
} Stretcher;

static SnugSize
room_of(const Stretcher *self)
{
    return (SnugSize){MAX(gtk_widget_get_width(self->widget) - 2 * MARGIN, 1),
                      MAX(gtk_widget_get_height(self->widget) - 2 * (MARGIN + CAPTION_ROOM), 1)};
}

/* Whole where there is room, and small enough to leave something to stretch. */
static double
zoom_of(const Stretcher *self)
{
    SnugSize room = room_of(self);
    double fitted = MIN((double)room.width / self->size.width, (double)room.height / self->size.height);
    return fitted < 0.75 ? fitted : CLAMP(floor(fitted / 2), 1, MAX_ZOOM);
}

/* In the sprite's pixels. */
static SnugSize
stretched_size(const Stretcher *self)
{
    SnugSize room = room_of(self);
    double zoom = zoom_of(self);
    return (SnugSize){
        MAX((int)(self->share.x * room.width / zoom), self->borders.left + self->borders.right + 1),
        MAX((int)(self->share.y * room.height / zoom), self->borders.top + self->borders.bottom + 1)};
}

static SnugRect
area_of(const Stretcher *self)
{
    SnugSize size = stretched_size(self);
    int width = (int)(size.width * zoom_of(self));
    int height = (int)(size.height * zoom_of(self));
    return (SnugRect){(gtk_widget_get_width(self->widget) - width) / 2,
                      (gtk_widget_get_height(self->widget) - height) / 2, width, height};
}

static void
draw_part(const Stretcher *self, cairo_t *cr, SnugRect from, SnugRect to)
{
    if (from.width <= 0 || from.height <= 0 || to.width <= 0 || to.height <= 0)
        return;
    cairo_save(cr);
    cairo_rectangle(cr, to.x, to.y, to.width, to.height);
    cairo_clip(cr);
    cairo_translate(cr, to.x, to.y);
    cairo_scale(cr, (double)to.width / from.width, (double)to.height / from.height);
    snug_picture_paint(self->picture, cr, (SnugPoint){-from.x, -from.y}, 1);
    cairo_restore(cr);
}

static void
draw(const Stretcher *self, cairo_t *cr)
{
    if (!self->picture)
        return;
    SnugRect area = area_of(self);
    SnugInsets borders = self->borders;
    double zoom = zoom_of(self);
    int right = area.x + area.width;
    int bottom = area.y + area.height;
    const int from_x[] = {0, borders.left, self->size.width - borders.right, self->size.width};
    const int from_y[] = {0, borders.top, self->size.height - borders.bottom, self->size.height};
    const int to_x[] = {area.x, area.x + (int)(borders.left * zoom), right - (int)(borders.right * zoom),
                        right};
    const int to_y[] = {area.y, area.y + (int)(borders.top * zoom), bottom - (int)(borders.bottom * zoom),
                        bottom};
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            draw_part(self, cr,
                      (SnugRect){from_x[x], from_y[y], from_x[x + 1] - from_x[x], from_y[y + 1] - from_y[y]},
                      (SnugRect){to_x[x], to_y[y], to_x[x + 1] - to_x[x], to_y[y + 1] - to_y[y]});
    snug_draw_knob(cr, (SnugPoint){right, bottom}, TRUE);

    SnugSize size = stretched_size(self);
    g_autofree char *caption = g_strdup_printf(_("Stretched to %d × %d"), size.width, size.height);
    snug_set_ink(cr, 0.6);
    snug_draw_caption(self->widget, cr, caption, (SnugPoint){area.x + area.width / 2.0, bottom + 10});
}

static int
find_handle(gpointer owner, SnugPoint point)
{
    return 0;
}

static void
set_share(Stretcher *self, double x, double y)
{
    self->share = (SnugPoint){CLAMP(x, 0, 1), CLAMP(y, 0, 1)};
    gtk_widget_queue_draw(self->widget);
}

static void
drag(gpointer owner, int handle, SnugPoint point)
{
    Stretcher *self = owner;
    set_share(self, fabs(2 * point.x - gtk_widget_get_width(self->widget)) / room_of(self).width,
              fabs(2 * point.y - gtk_widget_get_height(self->widget)) / room_of(self).height);
}

static void
nudge(gpointer owner, int dx, int dy)
{
    Stretcher *self = owner;
    set_share(self, self->share.x + (double)dx * NUDGE / room_of(self).width,
              self->share.y + (double)dy * NUDGE / room_of(self).height);
}

static void
free_stretcher(gpointer data)
{
    g_autofree Stretcher *self = data;
    g_clear_pointer(&self->picture, snug_picture_unref);
}

GtkWidget *
snug_stretcher_new(void)
{
    static const SnugHandles handles = {find_handle, {"nwse-resize"}, drag, NULL, nudge};
    Stretcher *self = g_new0(Stretcher, 1);
    self->share = (SnugPoint){0.9, 0.6};
    self->widget = snug_slate_new(_("Stretched preview"), G_CALLBACK(draw), self);
    g_object_set_data_full(G_OBJECT(self->widget), "snug-stretcher", self, free_stretcher);
    gtk_widget_add_css_class(self->widget, "beside");
    gtk_widget_set_tooltip_text(self->widget, _("Drag, or use the arrow keys, to try another size"));
    snug_add_handles(self->widget, &handles, self);
    return self->widget;
}

void
snug_stretcher_show(GtkWidget *stretcher, SnugPicture *picture, SnugSize size, SnugInsets borders)
{
    Stretcher *self = g_object_get_data(G_OBJECT(stretcher), "snug-stretcher");
    g_clear_pointer(&self->picture, snug_picture_unref);
    self->picture = picture ? snug_picture_ref(picture) : NULL;
    self->size = size;
    self->borders = borders;
    gtk_widget_queue_draw(stretcher);
}
