/* Holds what a reader copied from a file to the promises of snug_sheet_load(). */
#pragma once

#include "sheet/sheet.h"

/* Checks the frames from `first` on, with their pages. Where a kept box overhangs its source, which engines
 * allow, the source grows. */
gboolean snug_sheet_check_frames(SnugSheet *sheet, guint first, GError **error);

/* Also removes clips that have no steps. */
gboolean snug_sheet_check_clips(SnugSheet *sheet, GError **error);
