#pragma once

#include "ui/views/canvas.h"
#include "ui/views/close-ups.h"

struct _SnugCanvas {
    SnugViewport parent_instance;
    SnugSession *session;
    SnugPreview *preview;
    SnugCloseUps close_ups;
    SnugRect *page_boxes; /* where each page lies in the content */
    int page_gap;
    GArray *selected; /* guint indices of frames */
    int hovered;      /* a region, or -1 */
};

/* In the content's coordinates. */
SnugRect snug_canvas_region_box(SnugCanvas *self, int region);

void snug_canvas_draw(SnugViewport *viewport, cairo_t *cr);
