/* libastcenc for C, since its header is C++. A coder serves one thread at a time. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
    int block_width, block_height;
    float quality; /* from 0 to 100, or negative for a coder that only decodes */
    gboolean weigh_by_alpha;
} SnugAstcSettings;

typedef struct astcenc_context SnugAstcCoder;

SnugAstcCoder *snug_astc_coder_new(const SnugAstcSettings *settings);
void snug_astc_coder_free(SnugAstcCoder *coder);

void snug_astc_encode(SnugAstcCoder *coder, const guint8 *texels, int width, int height, guint8 block[16]);
void snug_astc_decode(SnugAstcCoder *coder, const guint8 *blocks, gsize size, guint8 *texels, int width,
                      int height);

G_END_DECLS
