/* Deflate streams (RFC 1951) for PNG files: what libdeflate has no call for. */
#pragma once

#include "base/base.h"

/* How many bytes past the end of their input and output these functions may read and write. */
enum { SNUG_DEFLATE_SLACK = 32 };

/* Rewrites a stream so that another can follow it as part of the same one, and returns its new size. The
 * stream is trusted: it must come straight from a compressor. */
gsize snug_deflate_leave_open(guint8 *stream, gsize size);

/* A compressor for the filtered rows of an RGBA image. */
typedef struct SnugPixelDeflater SnugPixelDeflater;

SnugPixelDeflater *snug_pixel_deflater_new(void);
void snug_pixel_deflater_free(SnugPixelDeflater *deflater);

/* The most that snug_deflate_pixels() writes: no code is longer than two bytes for each byte of input. */
static inline gsize
snug_deflate_pixels_bound(gsize size)
{
    return 2 * size + 1024;
}

/* Returns the size of the stream, which is left open for another unless it `is_last`. */
gsize snug_deflate_pixels(SnugPixelDeflater *deflater, guint8 *rows, int row_size, int row_count,
                          gboolean is_last, guint8 *stream);
