#include "ui/sprite/font/font-preview.h"

#include "ui/session/job.h"
#include "ui/session/picture.h"
#include "ui/sprite/easel.h"

enum { SHOWN_GLYPHS = 24, HEIGHT = 96, MARGIN = 14 };

typedef struct {
    SnugLettering lettering;
    SnugPicture *picture;
    int height;
} Line;

typedef struct {
    GtkWidget *widget;
    GCancellable *drawing;
    SnugPicture *picture;
    int height;
} Preview;

static void
draw_line(gpointer data, GCancellable *cancellable)
{
    Line *line = data;
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autoptr(GArray) glyphs = snug_lettering_draw(&line->lettering, SHOWN_GLYPHS, missing, cancellable);
    if (glyphs->len == 0)
        return;
    int width = 0;
    for (guint i = 0; i < glyphs->len; i++)
        width += g_array_index(glyphs, SnugGlyph, i).image->width;
    line->height = g_array_index(glyphs, SnugGlyph, 0).image->height;
    g_autoptr(SnugImage) image = snug_image_new(width, line->height);
    for (guint i = glyphs->len; i-- > 0;) {
        const SnugImage *glyph = g_array_index(glyphs, SnugGlyph, i).image;
        width -= glyph->width;
        snug_image_blit(image, width, 0, glyph, snug_image_bounds(glyph), SNUG_TURN_NONE);
    }
    line->picture = snug_picture_new(image);
}

static void
line_drawn(gpointer owner, gpointer data)
{
    Preview *self = owner;
    Line *line = data;
    g_clear_pointer(&self->picture, snug_picture_unref);
    self->picture = g_steal_pointer(&line->picture);
    self->height = line->height;
    gtk_widget_queue_draw(self->widget);
}

static void
free_line(gpointer data)
{
    g_autofree Line *line = data;
    snug_lettering_clear(&line->lettering);
    g_clear_pointer(&line->picture, snug_picture_unref);
}

static void
draw(const Preview *self, cairo_t *cr)
{
    if (!self->picture)
        return;
    double zoom = MIN((double)HEIGHT / self->height, 1);
    snug_picture_paint(self->picture, cr, (SnugPoint){MARGIN, (HEIGHT - self->height * zoom) / 2}, zoom);
}

static void
free_preview(gpointer data)
{
    g_autofree Preview *self = data;
    snug_job_cancel(&self->drawing);
    g_clear_pointer(&self->picture, snug_picture_unref);
}

GtkWidget *
snug_font_preview_new(void)
{
    Preview *self = g_new0(Preview, 1);
    self->widget = snug_slate_new(_("Preview of the font"), G_CALLBACK(draw), self);
    g_object_set(self->widget, "height-request", HEIGHT, "focusable", FALSE, NULL);
    g_object_set_data_full(G_OBJECT(self->widget), "snug-font-preview", self, free_preview);
    return self->widget;
}

void
snug_font_preview_show(GtkWidget *preview, SnugLettering lettering)
{
    static const SnugJob job = {draw_line, line_drawn, free_line};
    Preview *self = g_object_get_data(G_OBJECT(preview), "snug-font-preview");
    snug_job_start(&self->drawing, &job, self, g_memdup2(&(Line){lettering}, sizeof(Line)));
}
