#include "texture/astcenc-shim.h"

#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

static constexpr astcenc_swizzle rgba = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};

/* The settings are fixed and valid, so only a lack of memory can fail, which is fatal in GLib too. */
static void
check(astcenc_error status)
{
    if (status != ASTCENC_SUCCESS)
        g_error("astcenc: %s", astcenc_get_error_string(status));
}

/* From version 5.4 there is a fourth argument, a parent context, which may be null. */
template <typename... Parent>
static astcenc_error
allocate(astcenc_error (*function)(const astcenc_config *, unsigned, astcenc_context **, Parent...),
         const astcenc_config *config, astcenc_context **context)
{
    return function(config, 1, context, Parent()...);
}

SnugAstcCoder *
snug_astc_coder_new(const SnugAstcSettings *settings)
{
    unsigned flags = settings->quality < 0 ? ASTCENC_FLG_DECOMPRESS_ONLY : ASTCENC_FLG_SELF_DECOMPRESS_ONLY;
    if (settings->weigh_by_alpha != FALSE)
        flags |= ASTCENC_FLG_USE_ALPHA_WEIGHT;
    astcenc_config config;
    check(astcenc_config_init(ASTCENC_PRF_LDR, settings->block_width, settings->block_height, 1,
                              MAX(settings->quality, 0), flags, &config));
    /* An error in straight alpha shows in the colour channels too. */
    if (settings->weigh_by_alpha != FALSE)
        config.cw_a_weight = 2;
    astcenc_context *context = nullptr;
    check(allocate(astcenc_context_alloc, &config, &context));
    return context;
}

void
snug_astc_coder_free(SnugAstcCoder *coder)
{
    astcenc_context_free(coder);
}

static astcenc_image
wrap(void **slice, int width, int height)
{
    return {static_cast<unsigned>(width), static_cast<unsigned>(height), 1, ASTCENC_TYPE_U8, slice};
}

void
snug_astc_encode(SnugAstcCoder *coder, const guint8 *texels, int width, int height, guint8 block[16])
{
    void *slice = const_cast<guint8 *>(texels);
    astcenc_image image = wrap(&slice, width, height);
    check(astcenc_compress_image(coder, &image, &rgba, block, 16, 0));
}

void
snug_astc_decode(SnugAstcCoder *coder, const guint8 *blocks, gsize size, guint8 *texels, int width,
                 int height)
{
    void *slice = texels;
    astcenc_image image = wrap(&slice, width, height);
    check(astcenc_decompress_image(coder, blocks, size, &image, &rgba, 0));
}
