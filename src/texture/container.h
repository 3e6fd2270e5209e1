/* Texture files: a header, then the levels of one plane. */
#pragma once

#include "texture/format.h"

enum { SNUG_MAX_LEVELS = 15 };
static_assert(1 << (SNUG_MAX_LEVELS - 1) == SNUG_MAX_SIDE);

/* What both the writers and the readers must know. */
enum { SNUG_DDS_ALPHA = 0x1, SNUG_DDS_FOURCC = 0x4, SNUG_DDS_RGB = 0x40, SNUG_PVR2_ALPHA = 0x8000 };
enum { SNUG_PVR_PREMULTIPLIED = 2, SNUG_KTX_BYTE_ORDER = 0x04030201, SNUG_KTX_ROW_ALIGNMENT = 4 };

#define SNUG_ASTC_MAGIC "\x13\xAB\xA1\x5C"
#define SNUG_PKM_MAGIC "PKM "
#define SNUG_PVR_MAGIC "PVR\3"
#define SNUG_PVR2_MAGIC "PVR!"
#define SNUG_KTX_MAGIC "\xABKTX 11\xBB\r\n\x1A\n"
#define SNUG_DDS_MAGIC "DDS "

typedef struct {
    const SnugTextureFormat *format;
    SnugSize size;
    gboolean premultiplied;
    SnugEffort effort; /* for a container that compresses */
    int level_count;
    GBytes *levels[SNUG_MAX_LEVELS];
} SnugPlane;

GBytes *snug_container_write(SnugContainer container, const SnugPlane *plane);

static inline void
snug_append_bytes(GByteArray *file, GBytes *bytes)
{
    g_byte_array_append(file, g_bytes_get_data(bytes, NULL), (guint)g_bytes_get_size(bytes));
}
