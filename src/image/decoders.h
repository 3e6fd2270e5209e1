/* What the decoders of the single file formats share. Other folders use decode.h. */
#pragma once

#include "image/decode.h"

/* A file in memory, for libraries that read through a callback. */
typedef struct {
    const guint8 *data;
    gsize size, position;
    gboolean ran_out; /* the library wanted more than there is */
} SnugReader;

/* Copies up to `count` bytes and returns how many there were. */
gsize snug_reader_read(SnugReader *reader, void *to, gsize count);

/* Says that the file is cut short if the reader ran out, and otherwise that it is damaged. Returns NULL. */
gpointer snug_reader_fail(const SnugReader *reader, const char *format_name, GError **error);

SnugImage *snug_decode_png(SnugReader *reader, GError **error);
