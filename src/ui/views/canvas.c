#include "ui/views/canvas-private.h"

#include <math.h>

G_DEFINE_FINAL_TYPE(SnugCanvas, snug_canvas, SNUG_TYPE_VIEWPORT)

SnugRect
snug_canvas_region_box(SnugCanvas *self, int region)
{
    const SnugRegion *place = snug_atlas_region(self->preview->atlas, region);
    SnugRect box = place->rect;
    box.x += self->page_boxes[place->page].x;
    box.y += self->page_boxes[place->page].y;
    return box;
}

static gboolean
contains(SnugRect box, SnugPoint point)
{
    return point.x >= box.x && point.y >= box.y && point.x < box.x + box.width &&
           point.y < box.y + box.height;
}

static int
region_at(SnugCanvas *self, SnugPoint point)
{
    for (guint page = 0; self->preview && page < self->preview->atlas->pages->len; page++) {
        if (!contains(self->page_boxes[page], point))
            continue;
        const GArray *regions = snug_atlas_page(self->preview->atlas, page)->regions;
        for (guint i = 0; i < regions->len; i++)
            if (contains(snug_canvas_region_box(self, g_array_index(regions, int, i)), point))
                return g_array_index(regions, int, i);
    }
    return -1;
}

static const SnugFrame *
frame_of(SnugCanvas *self, int region)
{
    if (region < 0)
        return NULL;
    const SnugAtlas *atlas = self->preview->atlas;
    return snug_atlas_frame(atlas, snug_atlas_region(atlas, region)->frame);
}

const SnugFrame *
snug_canvas_get_frame_at(SnugCanvas *self, double x, double y)
{
    return frame_of(self, region_at(self, snug_viewport_to_content(SNUG_VIEWPORT(self), (SnugPoint){x, y})));
}

const SnugFrame *
snug_canvas_get_hovered(SnugCanvas *self)
{
    return frame_of(self, self->hovered);
}

static void
hover(SnugCanvas *self, int region)
{
    if (region == self->hovered)
        return;
    self->hovered = region;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "hovered");
}

static void
pointer_moved(SnugCanvas *self, double x, double y)
{
    hover(self, region_at(self, snug_viewport_to_content(SNUG_VIEWPORT(self), (SnugPoint){x, y})));
}

static void
pointer_left(SnugCanvas *self)
{
    hover(self, -1);
}

static void
snug_canvas_clicked(SnugViewport *viewport, SnugPoint point, int press_count, GdkModifierType modifiers)
{
    SnugCanvas *self = SNUG_CANVAS(viewport);
    const SnugFrame *frame = frame_of(self, region_at(self, point));
    const char *key = frame ? frame->key : NULL;
    if (!(modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
        snug_session_select(self->session, &key, key ? 1 : 0);
    else if (key)
        snug_session_toggle_selected(self->session, key);
    if (key && press_count == 2 && !(modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.view", "s", "sprite");
}

/* Lays the pages out in rows that together come close to a square, and returns the size of the whole. */
static SnugSize
arrange_pages(SnugCanvas *self, const SnugAtlas *atlas)
{
    guint count = atlas->pages->len;
    SnugSize largest = {1, 1};
    for (guint i = 0; i < count; i++) {
        largest.width = MAX(largest.width, snug_atlas_page(atlas, i)->size.width);
        largest.height = MAX(largest.height, snug_atlas_page(atlas, i)->size.height);
    }
    guint columns = (guint)MAX(ceil(sqrt((double)count * largest.height / largest.width) - 0.1), 1);
    self->page_gap = MAX(largest.width, largest.height) * (int)MIN(columns, 4) / 20 + 1;
    self->page_boxes = g_renew(SnugRect, self->page_boxes, count);

    SnugSize whole = {0, 0};
    SnugRect box = {};
    for (guint i = 0; i < count; i++) {
        SnugSize size = snug_atlas_page(atlas, i)->size;
        if (i % columns > 0)
            box = (SnugRect){box.x + box.width + self->page_gap / 2, box.y, size.width, size.height};
        else
            box = (SnugRect){0, i > 0 ? whole.height + self->page_gap : 0, size.width, size.height};
        self->page_boxes[i] = box;
        whole = (SnugSize){MAX(whole.width, box.x + box.width), MAX(whole.height, box.y + box.height)};
    }
    return whole;
}

static void
list_selected(SnugCanvas *self)
{
    g_clear_pointer(&self->selected, g_array_unref);
    /* The selection may change just before a new preview is announced. */
    if (self->preview == snug_session_get_preview(self->session))
        self->selected = snug_session_list_selected_frames(self->session);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
selection_changed(SnugCanvas *self)
{
    list_selected(self);
    if (!self->selected || self->selected->len != 1)
        return;
    int region = snug_atlas_frame(self->preview->atlas, g_array_index(self->selected, guint, 0))->region;
    if (region >= 0)
        snug_viewport_reveal(SNUG_VIEWPORT(self), snug_canvas_region_box(self, region));
}

static void
preview_changed(SnugCanvas *self)
{
    SnugPreview *preview = snug_session_get_preview(self->session);
    const SnugPreview *old = self->preview;
    gboolean is_another = preview && (!old || old->is_partial || old->atlas->scale != preview->atlas->scale ||
                                      !g_str_equal(old->plan->name, preview->plan->name) ||
                                      old->plan->where.atlas != preview->plan->where.atlas ||
                                      g_strcmp0(old->plan->where.key, preview->plan->where.key) != 0);
    hover(self, -1);
    snug_preview_replace(&self->preview, preview);
    list_selected(self);
    if (preview)
        snug_viewport_set_content_size(SNUG_VIEWPORT(self), arrange_pages(self, preview->atlas));
    if (is_another)
        snug_viewport_fit(SNUG_VIEWPORT(self));
}

static void
snug_canvas_finalize(GObject *object)
{
    SnugCanvas *self = SNUG_CANVAS(object);
    snug_close_ups_clear(&self->close_ups);
    snug_preview_replace(&self->preview, NULL);
    g_clear_pointer(&self->selected, g_array_unref);
    g_free(self->page_boxes);
    g_object_unref(self->session);
    G_OBJECT_CLASS(snug_canvas_parent_class)->finalize(object);
}

static void
snug_canvas_class_init(SnugCanvasClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_canvas_finalize;
    SNUG_VIEWPORT_CLASS(class)->draw = snug_canvas_draw;
    SNUG_VIEWPORT_CLASS(class)->clicked = snug_canvas_clicked;
    g_signal_new("hovered", SNUG_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_canvas_init(SnugCanvas *self)
{
    self->hovered = -1;
    self->close_ups.canvas = GTK_WIDGET(self);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(pointer_moved), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(pointer_left), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Atlas pages"), -1);
}

GtkWidget *
snug_canvas_new(SnugSession *session)
{
    SnugCanvas *self = g_object_new(SNUG_TYPE_CANVAS, NULL);
    self->session = g_object_ref(session);
    snug_session_follow(session, "preview-changed", G_CALLBACK(preview_changed), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    return GTK_WIDGET(self);
}
