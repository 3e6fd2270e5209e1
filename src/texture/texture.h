/* Pages to texture files and back. */
#pragma once

#include "texture/format.h"

typedef enum { SNUG_DITHER_NONE, SNUG_DITHER_ORDERED, SNUG_DITHER_DIFFUSED } SnugDither;

/* Remembers encoded blocks by their content, within a fixed budget. Threads may share one. */
typedef struct SnugBlockCache SnugBlockCache;
SnugBlockCache *snug_block_cache_new(void);
void snug_block_cache_free(SnugBlockCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugBlockCache, snug_block_cache_free)

typedef struct {
    SnugEffort effort;
    SnugDither dither;
    int quality; /* 1 to 100, for jpeg and webp; at 100 webp is lossless */
    gboolean mipmaps;
    gboolean premultiplied; /* the page's pixels already are */
    gboolean stack_alpha;   /* an alpha plane goes below the colour, and neither has mipmaps */
    gboolean reduce_png;
    const SnugRect *sprites; /* the parts of the page that belong to one sprite each; none overlap */
    guint sprite_count;
    SnugBlockCache *cache; /* optional; it never changes the result */
} SnugEncodeOptions;

/* An encoded page, in no container yet. */
typedef struct SnugTexture SnugTexture;

SnugTexture *snug_texture_encode(const SnugImage *page, const SnugTextureFormat *format,
                                 const SnugEncodeOptions *options, GCancellable *cancellable, GError **error);
void snug_texture_free(SnugTexture *texture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugTexture, snug_texture_free)

/* The pixels that the GPU sees in the largest level, alpha plane included. */
SnugImage *snug_texture_decode(const SnugTexture *texture, GError **error);

/* The file's bytes, in a container that holds the format. `alpha_file` gets those of a separate alpha plane,
 * or NULL. */
GBytes *snug_texture_write(const SnugTexture *texture, SnugContainer container, GBytes **alpha_file);

/* Where a file ends in a plane's only level, the texture keeps that instead of a copy of its own. */
void snug_texture_share_files(SnugTexture *texture, GBytes *file, GBytes *alpha_file);

/* Decodes a file of any format and container in the table. `premultiplied` gets what the file says. */
SnugImage *snug_texture_read(GBytes *file, gboolean *premultiplied, GError **error);

/* The sum of squared differences in `box`, over premultiplied colour and alpha. */
double snug_texture_squared_error(const SnugImage *original, const SnugImage *decoded, SnugRect box,
                                  gboolean premultiplied);

/* In dB, for a squared error over that many pixels; infinite for none. */
double snug_texture_psnr(double squared_error, guint64 pixel_count);

/* What a file weighs when a server gzips it. */
gsize snug_gzipped_size(GBytes *file);
