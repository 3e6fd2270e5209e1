/* Reducing a page to the colours that a format has. */
#pragma once

#include "texture/codec.h"

typedef struct {
    /* Picks the format's nearest colour to `wanted`, which is `texel` as dithering has shifted it. Returns
     * its code. */
    guint32 (*snap)(const guint8 wanted[4], const guint8 texel[4], gconstpointer data, guint8 colour[4]);
    gconstpointer data;
    int steps[4]; /* how far apart its values are; 0 for a channel that is not to be dithered */
    int code_bytes;
} SnugQuantiser;

/* Every texel's code, little-endian. Each sprite is dithered by itself, the same wherever it lies, and what
 * lies between sprites is not. */
GBytes *snug_dither(const SnugEncoding *encoding, const SnugQuantiser *quantiser);
