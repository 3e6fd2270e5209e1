/* Pages as textures. These block, are cached, and may run on any thread. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    SnugTexture *texture;
    gboolean premultiplied;
    GBytes *file; /* in the first target's usual container, or the one that was chosen */
    GBytes *alpha_file;
    const SnugTextureFormat *format;
    gsize download_bytes; /* 0 until it is asked for */
} SnugEncodedPage;

/* Identifies the bytes that snug_atlas_encode() would give. The container must have been chosen. */
SnugHash snug_atlas_encoding_key(const SnugAtlas *atlas, guint page, SnugTextureChoice texture,
                                 const SnugTarget *target);

/* A container that is not chosen becomes the one that the target would pick, or failing that any which can
 * hold the format. */
SnugTextureChoice snug_texture_with_container(SnugTextureChoice texture, const SnugTarget *target,
                                              gboolean mipmaps);

/* `target` may be NULL for the first one. The container need not have been chosen. */
SnugEncodedPage *snug_atlas_encode(SnugCache *cache, const SnugAtlas *atlas, guint index,
                                   SnugTextureChoice texture, const SnugTarget *target,
                                   GCancellable *cancellable, GError **error);

void snug_encoded_page_unref(SnugEncodedPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugEncodedPage, snug_encoded_page_unref)

/* The PSNR of one sprite in the first texture, which must be of blocks, without encoding the others. */
double snug_atlas_try_region(SnugCache *cache, const SnugAtlas *atlas, const SnugRegion *region,
                             GCancellable *cancellable);

/* A loose frame on its whole canvas, as a PNG file. NULL only if cancelled. */
GBytes *snug_frame_encode_loose(const SnugFrame *frame, GCancellable *cancellable);

/* The size of all those files; too small if cancelled. */
guint64 snug_atlas_loose_file_bytes(SnugCache *cache, const SnugAtlas *atlas, GCancellable *cancellable);

/* Its files' size on disk, and as a server sends them: gzipped, unless they are compressed images already. */
guint64 snug_download_bytes(GBytes *file, const SnugTextureFormat *format);
guint64 snug_encoded_page_file_bytes(const SnugEncodedPage *page);
guint64 snug_encoded_page_download_bytes(SnugEncodedPage *page);
