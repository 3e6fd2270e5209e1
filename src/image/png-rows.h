/* An image as the rows of a PNG file: in which form they are stored, and how they are filtered. */
#pragma once

#include "image/png-write.h"

/* With the numbers that the file gives them. */
typedef enum {
    SNUG_PNG_GREY = 0,
    SNUG_PNG_RGB = 2,
    SNUG_PNG_INDEXED = 3,
    SNUG_PNG_RGBA = 6,
} SnugPngColour;

typedef enum { SNUG_PNG_NONE, SNUG_PNG_SUB, SNUG_PNG_UP, SNUG_PNG_AVERAGE, SNUG_PNG_PAETH } SnugPngFilter;

typedef struct {
    int width, height;
    SnugPngColour colour;
    const guint8 *bytes; /* 8 bits a sample, with no gap between rows */
} SnugPngRows;

int snug_png_channels(SnugPngColour colour);

/* Of a filtered row, whose first byte names its filter. */
gsize snug_png_row_size(const SnugPngRows *rows);

/* Writes `count` filtered rows, from row `first` on. */
void snug_png_filter_rows(const SnugPngRows *rows, int first, int count, SnugPngFilter filter, guint8 *to);

/* All the rows compressed into one zlib stream, which is appended to `file`. Returns FALSE if cancelled. */
gboolean snug_png_compress(const SnugPngRows *rows, SnugEffort effort, GByteArray *file,
                           GCancellable *cancellable);

/* The same picture in fewer channels. */
typedef struct {
    SnugPngColour colour;
    guint8 *bytes;
    guint32 palette[256]; /* whole pixels, the opaque ones last */
    int colour_count;
} SnugPngReduction;

/* Returns FALSE if the image needs all four channels. Otherwise the caller frees `bytes`. */
gboolean snug_png_reduce(const SnugImage *image, SnugPngReduction *reduction);
