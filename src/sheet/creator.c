/* The texture string of Cocos Creator 2.4. Its sheets are plists. */
#include "sheet/write.h"

/* The index of the file's extension and, after the @, the engine's number for the pixel format. */
static const char *
texture_code(const SnugTextureFormat *format)
{
    static const char *const codes[][2] = {
        {"jpeg", "1"},          {"webp", "4"},          {"pvrtc-2", "5@6"},
        {"pvrtc-4", "5@8"},     {"etc1", "6@4"},        {"etc1-alpha", "6@1026"},
        {"etc2-rgb", "6@28"},   {"etc2-rgba", "6@29"},  {"astc-4x4", "7@30"},
        {"astc-5x4", "7@31"},   {"astc-5x5", "7@32"},   {"astc-6x5", "7@33"},
        {"astc-6x6", "7@34"},   {"astc-8x5", "7@35"},   {"astc-8x6", "7@36"},
        {"astc-8x8", "7@37"},   {"astc-10x5", "7@38"},  {"astc-10x6", "7@39"},
        {"astc-10x8", "7@40"},  {"astc-10x10", "7@41"}, {"astc-12x10", "7@42"},
        {"astc-12x12", "7@43"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(codes); i++)
        if (g_str_equal(codes[i][0], format->id))
            return codes[i][1];
    return "0"; /* PNG */
}

char *
snug_creator_texture_string(const SnugTextureChoice *textures, guint count, SnugSampling sampling,
                            SnugWrap wrap, gboolean premultiplied, gboolean mipmaps)
{
    static const int gl_filters[] = {[SNUG_SAMPLING_LINEAR] = 9729, [SNUG_SAMPLING_NEAREST] = 9728};
    static const int gl_wraps[] = {
        [SNUG_WRAP_CLAMP] = 33071, [SNUG_WRAP_REPEAT] = 10497, [SNUG_WRAP_MIRROR] = 33648};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        snug_append(text, "%s%s", i > 0 ? "_" : "", texture_code(textures[i].format));
    snug_append(text, ",%d,%d,%d,%d,%d,%d,1", gl_filters[sampling], gl_filters[sampling], gl_wraps[wrap],
                gl_wraps[wrap], premultiplied != FALSE, mipmaps != FALSE);
    return g_string_free(text, FALSE);
}
