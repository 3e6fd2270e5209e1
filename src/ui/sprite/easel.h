/* Canvases that their owner draws on. */
#pragma once

#include "ui/sprite/marks.h"
#include "ui/widgets/viewport.h"

#define SNUG_TYPE_EASEL (snug_easel_get_type())
G_DECLARE_FINAL_TYPE(SnugEasel, snug_easel, SNUG, EASEL, SnugViewport)

/* `void draw(owner, cairo_t *cr)` draws in the widget's coordinates. The signal `clicked` has the content's x
 * and y, and the number of presses. */
SnugViewport *snug_easel_new(const char *name, GCallback draw, gpointer owner);

/* The same for a widget that neither zooms nor pans. */
GtkWidget *snug_slate_new(const char *name, GCallback draw, gpointer owner);

/* Where content of this size lies in the widget. */
SnugRect snug_easel_area(SnugViewport *easel, SnugSize size);

SnugPoint snug_easel_to_widget(SnugViewport *easel, SnugPoint point);

/* Centres and enlarges a part of the content, if that makes it much larger than it is. */
void snug_easel_close_in(SnugViewport *easel, SnugRect box);

/* Lines between the pixels of `area`, if they are large enough. */
void snug_easel_draw_grid(SnugViewport *easel, cairo_t *cr, SnugRect area);
