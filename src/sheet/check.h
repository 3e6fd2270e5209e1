/* Holds what a reader copied from a file to the promises of snug_sheet_load(). */
#pragma once

#include "sheet/sheet.h"

gboolean snug_check_frame_count(guint count, GError **error);

/* Where the kept box overhangs the source, which engines allow, grows the source to hold it. */
void snug_frame_grow_source(SnugSheetFrame *frame);

/* Checks the frames from `first` on, with their pages, and grows their sources. */
gboolean snug_sheet_check_frames(SnugSheet *sheet, guint first, GError **error);

/* Also removes clips that have no steps. */
gboolean snug_sheet_check_clips(SnugSheet *sheet, GError **error);
