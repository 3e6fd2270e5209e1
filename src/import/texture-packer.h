/* The parts of reading TexturePacker's `.tps`. */
#pragma once

#include "import/draft.h"

/* The settings as a tree of maps, lists and strings. Errors name the file. */
JsonObject *snug_tps_load(const char *path, GError **error);

/* Makes an atlas for each sheet, and returns the sheets' names, which `settings` owns. */
GPtrArray *snug_tps_read_sprites(SnugDraft *draft, JsonObject *settings, GError **error);

/* Names the atlases, one for each of `sheets`, and sets the scales and where the files go. */
void snug_tps_read_files(SnugDraft *draft, JsonObject *settings, const GPtrArray *sheets);
