/* What the header of a texture file, ours or another tool's, says. */
#pragma once

#include "texture/format.h"

enum { SNUG_MAX_HEADER_BYTES = 148 };

typedef struct {
    SnugTextureFormat format; /* a copy, since a file may arrange raw texels as no row of the table does */
    SnugSize size;
    gboolean premultiplied;
    gboolean opaque;      /* whatever alpha the data has is to be ignored */
    gboolean padded_rows; /* each row starts at a multiple of four bytes */
    guint64 offset;       /* of the largest level */
} SnugHeader;

/* Whether the bytes start as one of the containers does. */
gboolean snug_header_is_known(GBytes *file);

/* Needs only the start of the file, and does not check that the levels follow. */
gboolean snug_header_read(GBytes *file, SnugHeader *header, GError **error);
