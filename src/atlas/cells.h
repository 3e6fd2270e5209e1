/* Block formats, encoded and cached one sprite at a time, so that a sprite that only moves costs a copy. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    SnugCache *cache;
    const SnugAtlas *atlas;
    const SnugTextureFormat *format;
    SnugEncodeOptions options;
    GCancellable *cancellable;
} SnugPageEncoder;

/* Whether the layout gives each sprite whole blocks of this format. The rest of this file needs that. */
gboolean snug_atlas_has_cells(const SnugAtlas *atlas, const SnugTextureFormat *format);

/* The page's largest level. NULL only if cancelled. */
SnugTexture *snug_cells_encode_page(const SnugPageEncoder *encoder, guint page);

/* The PSNR that the sprite will have on its page; 0 if cancelled. */
double snug_cells_try_region(const SnugPageEncoder *encoder, const SnugRegion *region);
