/* Every page of the session's preview, with outlines and the selection. It emits `hovered` when the pointer
 * moves to another sprite. */
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/viewport.h"

#define SNUG_TYPE_CANVAS (snug_canvas_get_type())
G_DECLARE_FINAL_TYPE(SnugCanvas, snug_canvas, SNUG, CANVAS, SnugViewport)

GtkWidget *snug_canvas_new(SnugSession *session);

/* The frame under a point of the widget, or under the pointer; NULL if there is none. */
const SnugFrame *snug_canvas_get_frame_at(SnugCanvas *self, double x, double y);
const SnugFrame *snug_canvas_get_hovered(SnugCanvas *self);
