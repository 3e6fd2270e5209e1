/* Lossless PNG output. */
#pragma once

#include "image/image.h"

typedef struct {
    SnugEffort effort;
    gboolean reduce; /* may be stored as RGB, grey or a palette where that loses nothing */
} SnugPngOptions;

/* The bytes depend on the pixels and options alone. Returns NULL only if cancelled. */
GBytes *snug_png_write(const SnugImage *image, const SnugPngOptions *options, GCancellable *cancellable);

typedef struct {
    int width, height;
    const guint8 *indices; /* a byte for each pixel */
    const guint8 *palette; /* RGBA; the file is smallest with the opaque colours last */
    int colour_count;      /* 1 to 256 */
} SnugIndexedImage;

/* Writes exactly this palette and these indices. Returns NULL only if cancelled. */
GBytes *snug_png_write_indexed(const SnugIndexedImage *image, SnugEffort effort, GCancellable *cancellable);
