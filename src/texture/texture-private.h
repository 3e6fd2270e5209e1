/* The inside of a SnugTexture. */
#pragma once

#include "texture/container.h"
#include "texture/texture.h"

struct SnugTexture {
    SnugPlane colour;
    SnugPlane alpha; /* without levels unless the format has an alpha plane */
    gboolean stack_alpha;
};

/* With no levels yet. */
SnugTexture *snug_texture_new(SnugSize size, const SnugTextureFormat *format,
                              const SnugEncodeOptions *options);
