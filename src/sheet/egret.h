/* What Egret's sheets, fonts and MovieClips share. */
#pragma once

#include "sheet/formats.h"

/* The members for a frame's place in the page and in its source. */
void snug_egret_put_geometry(SnugJsonWriter *json, const SnugSheetFrame *frame);
SnugSheetFrame *snug_egret_read_frame(SnugReading *reading, const char *name, JsonObject *entry);
