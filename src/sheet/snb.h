/* Our own binary sheet, which games read with the runtime library. */
#pragma once

#include "sheet/target.h"

/* Adds one file, `<stem>.snb`. */
gboolean snug_snb_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                        GError **error);

/* The error does not name the file: the caller knows it. */
SnugSheet *snug_snb_read(GBytes *file, GError **error);
