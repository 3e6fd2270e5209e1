/* One frame of a page, back to the sprite that it was. */
#pragma once

#include "sheet/sheet.h"

/* About how many pixels cutting it out will touch. */
guint64 snug_cut_frame_cost(const SnugSheetFrame *frame);

/* Upright, on its whole canvas, and clear outside its polygon. The frame must lie inside the page. */
SnugImage *snug_cut_frame(const SnugImage *page, const SnugSheetFrame *frame, GError **error);
