/* Pages of blocks, made one sprite at a time. A cell is one sprite's blocks. It is encoded by itself, so it
 * can be kept and laid anywhere on any page. The options of these functions must have a cache. */
#pragma once

#include "texture/texture.h"

/* An atomic reference-counted box that never changes. */
typedef struct SnugCell SnugCell;

typedef struct {
    SnugCell *cell;
    int x, y; /* in pixels, at the corner of a block; what lies past the page's right or bottom is dropped */
} SnugLaidCell;

/* In PVRTC the image's outer half blocks come out blended with whatever is laid beside them. Returns NULL
 * only if cancelled. */
SnugCell *snug_cell_encode(const SnugImage *image, const SnugTextureFormat *format,
                           const SnugEncodeOptions *options, GCancellable *cancellable);
gsize snug_cell_bytes(const SnugCell *cell);
void snug_cell_unref(SnugCell *cell);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugCell, snug_cell_unref)

/* A texture of a size that the format allows, clear where it has no cell, and without mipmaps. */
SnugTexture *snug_texture_assemble(SnugSize size, const SnugTextureFormat *format,
                                   const SnugEncodeOptions *options, const SnugLaidCell *cells, guint count);

/* Adds the smaller levels of `page`, if the texture can have any. */
gboolean snug_texture_add_mipmaps(SnugTexture *texture, const SnugImage *page,
                                  const SnugEncodeOptions *options, GCancellable *cancellable,
                                  GError **error);
