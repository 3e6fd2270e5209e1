/* Each fills in a conversion from one kind of file. Errors name the file. */
#pragma once

#include "import/conversion.h"
#include "import/unpack.h"

gboolean snug_read_texture_merger(SnugConversion *conversion, GError **error);
gboolean snug_read_texture_packer(SnugConversion *conversion, GError **error);
gboolean snug_read_free_tex_packer(SnugConversion *conversion, GError **error);

/* For a sheet whose sprites go to `folder`. */
void snug_read_unpacked(SnugConversion *conversion, const SnugUnpacked *unpacked, const char *folder);
