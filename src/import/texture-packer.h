/* The parts of reading TexturePacker's `.tps`. */
#pragma once

#include "import/conversion.h"

/* The settings as a tree of maps, lists and strings. Errors name the file. */
JsonObject *snug_tps_load(const char *path, GError **error);

/* Makes an atlas for each sheet, and returns the sheets' names, which `settings` owns. */
GPtrArray *snug_tps_read_sprites(SnugConversion *conversion, JsonObject *settings, GError **error);

/* Names the atlases, one for each of `sheets`, and sets the scales and where the files go. */
void snug_tps_read_files(SnugConversion *conversion, JsonObject *settings, const GPtrArray *sheets);
