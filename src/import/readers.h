/* Each fills in a draft from one kind of file. Errors name the file. */
#pragma once

#include "import/draft.h"
#include "import/unpack.h"

gboolean snug_read_texture_merger(SnugDraft *draft, GError **error);
gboolean snug_read_texture_packer(SnugDraft *draft, GError **error);
gboolean snug_read_free_tex_packer(SnugDraft *draft, GError **error);

/* For a sheet whose sprites go to `folder`. */
void snug_read_unpacked(SnugDraft *draft, const SnugUnpacked *unpacked, const char *folder);
