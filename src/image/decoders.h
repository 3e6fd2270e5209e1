/* What the decoders of the single file formats share. Other folders use decode.h. */
#pragma once

#include "image/decode.h"

/* A file being decoded. */
typedef struct {
    const guint8 *data;
    gsize size, position;
    const char *format_name;
    gboolean ran_out;      /* the library wanted more bytes than there are */
    SnugSize *size_wanted; /* if set, decoding stops at the header */
    GArray *frames;        /* if set, it receives the frames of an animation */
} SnugReader;

/* Copies up to `count` bytes and returns how many there were. */
gsize snug_reader_read(SnugReader *reader, void *to, gsize count);

/* The image to decode into. On NULL the decoder stops: `error` is set unless only the size was wanted. */
SnugImage *snug_reader_new_image(SnugReader *reader, gint64 width, gint64 height, GError **error);

/* Adds a copy of `canvas` to the frames. */
gboolean snug_reader_add_frame(SnugReader *reader, const SnugImage *canvas, int delay_ms, GError **error);

/* Says that the file is cut short if the reader ran out, and otherwise that it is damaged. Returns NULL. */
gpointer snug_reader_fail(const SnugReader *reader, GError **error);

/* Says that the file is of a rare kind that the library does not read. Returns NULL. */
gpointer snug_reader_fail_unsupported(const SnugReader *reader, GError **error);

/* How the stored rows lie, numbered as in TIFF and EXIF. */
enum { SNUG_ORIENTATION_UPRIGHT = 1, SNUG_ORIENTATION_MIRRORED = 2, SNUG_ORIENTATION_FLIPPED = 4 };

/* snug_reader_new_image() for pixels that are stored in `orientation`. */
SnugImage *snug_reader_new_stored_image(SnugReader *reader, gint64 width, gint64 height, int orientation,
                                        GError **error);

/* Takes over `stored` and returns it upright. */
SnugImage *snug_image_make_upright(SnugImage *stored, int orientation, GError **error);

SnugImage *snug_decode_png(SnugReader *reader, GError **error);
SnugImage *snug_decode_jpeg(SnugReader *reader, GError **error);
SnugImage *snug_decode_webp(SnugReader *reader, GError **error);
SnugImage *snug_decode_gif(SnugReader *reader, GError **error);
SnugImage *snug_decode_tiff(SnugReader *reader, GError **error);
SnugImage *snug_decode_bmp(SnugReader *reader, GError **error);
SnugImage *snug_decode_tga(SnugReader *reader, GError **error);
SnugImage *snug_decode_svg(SnugReader *reader, SnugRatio factor, GError **error);

gboolean snug_png_spans_more_than(SnugReader *reader, int threshold, int length);

gboolean snug_bmp_has_runs(const SnugReader *reader);
SnugImage *snug_decode_bmp_runs(SnugReader *reader, GError **error);

/* The same PNG file with its pixel data inflated. Its checksums have been verified, and are not filled in.
 * NULL if the file is huge or anything about it is amiss, which is for libpng to judge. */
guint8 *snug_png_inflate(const SnugReader *reader, gsize *size);

/* For the formats that begin with no fixed bytes. */
gboolean snug_looks_like_tga(const SnugReader *reader);
gboolean snug_looks_like_svg(const SnugReader *reader);
