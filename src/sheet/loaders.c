#include "sheet/loaders.h"

#include "base/names.h"

static const char cocos_advice[] = N_("The targets axmol and creator also load ETC2 and ASTC.");
static const char needs_cocos_2_1[] = N_("Cocos2d-x loads this from version 2.1.");

/* The PVR loader of Cocos2d-x and Axmol takes each level for at least 2×2 blocks, as PVRTC's are, and so
 * misreads the small mipmaps of ETC. In an uncompressed format a block is a pixel, so there it misreads what
 * follows a level of 2×1 or the like, which a square page does not have. */
const SnugLoader snug_loader_cocos2d = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"rgb*", SNUG_CONTAINER_PVR_CCZ, TRUE},
        {"rgb*", SNUG_CONTAINER_PVR, TRUE},
        {"pvrtc-*", SNUG_CONTAINER_PVR, TRUE},
        {"pvrtc-*", SNUG_CONTAINER_PVR_CCZ, TRUE},
        {"*", SNUG_CONTAINER_PVR2, TRUE},
        {"etc1", SNUG_CONTAINER_PKM, FALSE},
        {"etc1", SNUG_CONTAINER_PVR, FALSE},
        {"etc1", SNUG_CONTAINER_PVR_CCZ, FALSE},
        {"etc1-alpha", SNUG_CONTAINER_PKM, FALSE,
         N_("Cocos2d-x 3.17 and 4.0 load the alpha file, but early versions do not.")},
        {"bc?", SNUG_CONTAINER_DDS, TRUE},
        {NULL},
    },
    cocos_advice,
    .alpha_after_extension = TRUE,
    .square_raw_mipmaps = TRUE,
};

const SnugLoader snug_loader_cocos2d_2 = {
    (const SnugLoadRule[]){
        {"webp", SNUG_CONTAINER_OWN, TRUE, needs_cocos_2_1},
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"*", SNUG_CONTAINER_PVR2, TRUE},
        {"rgb*", SNUG_CONTAINER_PVR, TRUE, needs_cocos_2_1},
        {"rgb*", SNUG_CONTAINER_PVR_CCZ, TRUE, needs_cocos_2_1},
        {"pvrtc-*", SNUG_CONTAINER_PVR, TRUE, needs_cocos_2_1},
        {"pvrtc-*", SNUG_CONTAINER_PVR_CCZ, TRUE, needs_cocos_2_1},
        {"etc1", SNUG_CONTAINER_PKM, FALSE, N_("Cocos2d-x loads this from version 2.1.4.")},
        {NULL},
    },
    cocos_advice,
    .square_raw_mipmaps = TRUE,
};

const SnugLoader snug_loader_axmol = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"*", SNUG_CONTAINER_ASTC, FALSE},
        {"*", SNUG_CONTAINER_PKM, FALSE},
        {"bc?", SNUG_CONTAINER_DDS, TRUE},
        {"rgb*", SNUG_CONTAINER_PVR_CCZ, TRUE},
        {"rgb*", SNUG_CONTAINER_PVR, TRUE},
        {"pvrtc-*", SNUG_CONTAINER_PVR, TRUE},
        {"pvrtc-*", SNUG_CONTAINER_PVR_CCZ, TRUE},
        {"etc1", SNUG_CONTAINER_PVR, FALSE},
        {"etc1", SNUG_CONTAINER_PVR_CCZ, FALSE},
        {"etc1", SNUG_CONTAINER_KTX, FALSE},
        {"etc2-*", SNUG_CONTAINER_PVR, FALSE},
        {"etc2-*", SNUG_CONTAINER_PVR_CCZ, FALSE},
        {"etc2-*", SNUG_CONTAINER_KTX, FALSE},
        {"astc-*", SNUG_CONTAINER_PVR, TRUE},
        {"astc-*", SNUG_CONTAINER_PVR_CCZ, TRUE},
        {"*", SNUG_CONTAINER_PVR2, TRUE},
        {NULL},
    },
    .alpha_after_extension = TRUE,
    .square_raw_mipmaps = TRUE,
};

const SnugLoader snug_loader_creator = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"*", SNUG_CONTAINER_ASTC, FALSE, N_("Cocos Creator loads ASTC from version 2.4.11.")},
        {"*", SNUG_CONTAINER_PKM, FALSE},
        {"pvrtc-*", SNUG_CONTAINER_PVR, FALSE},
        {"pvrtc-*", SNUG_CONTAINER_PVR2, FALSE, N_("Cocos Creator 3 loads this, but version 2.4 does not.")},
        {NULL},
    },
};

static const char needs_assets_manager[] =
    N_("Egret loads this from version 5.2.20, and only with the assetsmanager module.");

const SnugLoader snug_loader_egret = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"etc1*", SNUG_CONTAINER_KTX, FALSE, needs_assets_manager},
        {"pvrtc-*", SNUG_CONTAINER_KTX, FALSE, needs_assets_manager},
        {NULL},
    },
    N_("Egret loads ordinary images, and ETC1 or PVRTC in KTX files."),
};

static const char needs_pixi_loader[] =
    N_("PixiJS loads this once the game imports pixi.js/ktx or pixi.js/dds.");

const SnugLoader snug_loader_pixi = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"bc?", SNUG_CONTAINER_DDS, TRUE, needs_pixi_loader},
        {"bc?", SNUG_CONTAINER_KTX, TRUE, needs_pixi_loader},
        {"etc2-*", SNUG_CONTAINER_KTX, TRUE, needs_pixi_loader},
        {"astc-4x4", SNUG_CONTAINER_KTX, TRUE, needs_pixi_loader}, /* it takes every block for 4×4 */
        {NULL},
    },
    N_("PixiJS loads ordinary images, ETC2, ASTC 4×4, BC1 and BC3."),
};

static const char needs_phaser_loader[] = N_("Phaser loads this from version 3.60, through load.texture.");

const SnugLoader snug_loader_phaser = {
    (const SnugLoadRule[]){
        {"*", SNUG_CONTAINER_OWN, TRUE},
        {"etc1", SNUG_CONTAINER_KTX, TRUE, needs_phaser_loader},
        {"etc2-*", SNUG_CONTAINER_KTX, TRUE, needs_phaser_loader},
        {"astc-*", SNUG_CONTAINER_KTX, TRUE, needs_phaser_loader},
        {"pvrtc-*", SNUG_CONTAINER_KTX, TRUE, needs_phaser_loader},
        {"bc?", SNUG_CONTAINER_KTX, TRUE, needs_phaser_loader},
        {NULL},
    },
};

const SnugLoader snug_loader_libgdx = {
    (const SnugLoadRule[]){
        {"png*", SNUG_CONTAINER_OWN, TRUE},
        {"jpeg", SNUG_CONTAINER_OWN, TRUE},
        {"etc1", SNUG_CONTAINER_KTX, TRUE},
        {"etc2-*", SNUG_CONTAINER_KTX, TRUE},
        {"astc-*", SNUG_CONTAINER_KTX, TRUE},
        {"pvrtc-*", SNUG_CONTAINER_KTX, TRUE},
        {"bc?", SNUG_CONTAINER_KTX, TRUE},
        {NULL},
    },
};

const SnugLoader snug_loader_web_images = {
    (const SnugLoadRule[]){{"*", SNUG_CONTAINER_OWN, TRUE}, {NULL}},
    N_("It loads PNG, JPEG and WebP."),
};

const SnugLoader snug_loader_png_and_jpeg = {
    (const SnugLoadRule[]){{"png*", SNUG_CONTAINER_OWN, TRUE}, {"jpeg", SNUG_CONTAINER_OWN, TRUE}, {NULL}},
    N_("It loads PNG and JPEG."),
};

/* The runtime has no inflater, so it cannot unwrap a CCZ. */
#define UNWRAPPED_CONTAINERS                                                                                 \
    {"*", SNUG_CONTAINER_OWN, TRUE}, {"*", SNUG_CONTAINER_KTX, TRUE}, {"*", SNUG_CONTAINER_PVR, TRUE},       \
        {"*", SNUG_CONTAINER_PVR2, TRUE}, {"*", SNUG_CONTAINER_DDS, TRUE},                                   \
        {"*", SNUG_CONTAINER_ASTC, FALSE}, {"*", SNUG_CONTAINER_PKM, FALSE},

const SnugLoader snug_loader_runtime = {(const SnugLoadRule[]){UNWRAPPED_CONTAINERS{NULL}}};

const SnugLoader snug_loader_anything = {
    (const SnugLoadRule[]){UNWRAPPED_CONTAINERS{"*", SNUG_CONTAINER_PVR_CCZ, TRUE}, {NULL}}};

static const SnugLoadRule *
find_rule(const SnugLoader *loader, SnugTextureChoice texture, gboolean mipmaps)
{
    for (const SnugLoadRule *rule = loader->rules; rule->formats; rule++)
        if ((texture.container == SNUG_CONTAINER_USUAL || texture.container == rule->container) &&
            (rule->mipmaps || !mipmaps) && snug_container_holds(rule->container, texture.format) &&
            g_pattern_match_simple(rule->formats, texture.format->id))
            return rule;
    return NULL;
}

static char *
explain_refusal(const SnugTarget *target, SnugTextureChoice texture)
{
    const char *engine = _(target->label);
    g_autofree char *asked = snug_texture_choice_to_text(texture);
    if (find_rule(target->loader, texture, FALSE))
        return g_strdup_printf(_("%s cannot load mipmaps from %s. Turn them off, or choose another texture."),
                               engine, asked);
    const SnugLoadRule *usual = find_rule(target->loader, (SnugTextureChoice){texture.format}, FALSE);
    if (usual) {
        g_autofree char *offer =
            snug_texture_choice_to_text((SnugTextureChoice){texture.format, usual->container});
        return g_strdup_printf(_("%s cannot load %s, but it can load %s."), engine, asked, offer);
    }
    g_autofree char *refusal = g_strdup_printf(_("%s cannot load %s."), engine, texture.format->id);
    return g_strjoin(" ", refusal, target->loader->advice ? _(target->loader->advice) : NULL, NULL);
}

gboolean
snug_target_choose_container(const SnugTarget *target, SnugTextureChoice *texture, gboolean mipmaps,
                             const char **caveat, GError **error)
{
    const SnugLoadRule *rule = find_rule(target->loader, *texture, mipmaps);
    if (caveat)
        *caveat = rule && rule->caveat ? _(rule->caveat) : NULL;
    if (!rule) {
        g_autofree char *reason = explain_refusal(target, *texture);
        return snug_fail(error, SNUG_ERROR_REFUSED, "%s", reason);
    }
    texture->container = rule->container;
    return TRUE;
}

char *
snug_target_alpha_file(const SnugTarget *target, const char *file)
{
    if (target->loader->alpha_after_extension)
        return g_strconcat(file, "@alpha", NULL);
    const char *extension = snug_name_extension(file);
    if (g_str_has_suffix(file, ".pvr.ccz"))
        extension -= strlen(".pvr");
    return g_strdup_printf("%.*s_alpha%s", (int)(extension - file), file, extension);
}
