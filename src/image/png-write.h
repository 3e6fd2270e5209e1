/* Lossless PNG output. */
#pragma once

#include "image/image.h"

typedef struct {
    SnugEffort effort;
    gboolean reduce; /* may be stored as RGB, grey or a palette where that loses nothing */
} SnugPngOptions;

/* The bytes depend on the pixels and options alone. Returns NULL only if cancelled. */
GBytes *snug_png_write(const SnugImage *image, const SnugPngOptions *options, GCancellable *cancellable);
