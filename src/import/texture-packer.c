/* TexturePacker's settings, as ours. */
#include "import/texture-packer.h"

#include "import/readers.h"

/* A pattern for TexturePacker's word, and ours. A table ends with an empty pair. */
typedef struct {
    const char *theirs, *ours;
} Word;

/* clang-format off */
static const Word targets[] = {
    {"cocos2d", "cocos2d"}, {"cocos2d-x", "cocos2d"}, {"cocos2d-*", "cocos2d-2"}, {"egret*", "egret"},
    {"json", "pixi"}, {"pixijs*", "pixi"}, {"phaser-json-hash", "pixi"}, {"phaser", "phaser"},
    {"json-array", "json-array"}, {"phaser-json-array", "json-array"}, {"libgdx", "libgdx"}, {"spine", "spine"},
    {"sparrow", "starling"}, {"unity-texture2d", "unity"}, {"css*", "css"}, {NULL},
};

/* These exporters drop the extension from frame names whatever the project says. */
static const char *const bare_targets[] = {"libgdx", "spine", "unity", "css", NULL};

static const Word image_files[] = {{"png", "png"}, {"png8", "png8"}, {"jpg", "jpeg"}, {"webp", "webp"}, {NULL}};

static const Word containers[] = {
    {"pvr2", "pvr2"}, {"pvr3", "pvr"}, {"pvr?ccz", "pvr.ccz"}, {"pkm", "pkm"}, {"ktx", "ktx"}, {"astc", "astc"},
    {"dds", "dds"}, {NULL},
};

/* Any other is spelled as ours is, but in capitals. */
static const Word pixel_formats[] = {
    {"ETC1_RGB_A", "etc1-alpha"}, {"ETC1_RGB", "etc1"}, {"PVRTC2*", "pvrtc-2"}, {"PVRTCI_2BPP*", "pvrtc-2"},
    {"PVRTC4*", "pvrtc-4"}, {"PVRTCI_4BPP*", "pvrtc-4"}, {"DXT1", "bc1"}, {"DXT5", "bc3"}, {NULL},
};

static const Word dithers[] = {{"NearestNeighbour", "none"}, {"Linear", "none"}, {"FloydSteinberg*", "diffused"},
                               {"Atkinson*", "diffused"}, {"PngQuant*", "diffused"}, {NULL}};
static const Word alpha_modes[] = {{"KeepTransparentPixels", "keep"}, {"ClearTransparentPixels", "clear"},
                                   {"ReduceBorderArtifacts", "bleed"}, {"PremultiplyAlpha", "premultiply"}, {NULL}};
static const Word size_rules[] = {{"POT", "pot"}, {"AnySize", "any"}, {"NPOT", "any"}, {NULL}};
static const Word layouts[] = {{"Grid", "grid"}, {"MaxRects", "tight"}, {"Basic", "tight"}, {NULL}};
static const Word trim_modes[] = {{"None", "false"}, {"Trim", "true"}, {NULL}};
static const Word filters[] = {{"Smooth", "smooth"}, {"Fast", "nearest"}, {NULL}};
static const Word samplings[] = {{"Linear", "linear"}, {"Nearest", "nearest"}, {NULL}};

/* Facts about the file, TexturePacker's own defaults, and the tuning of its own packer and encoders. */
static const char *const harmless[] = {
    "fileFormatVersion=*", "texturePackerVersion=*", "fileName=*", "variation=*", "verbose=*", "quiet=*",
    "ignoredWarnings=*", "dpi=72", "multiPack=*", "autodetectNormalMaps=*", "commonDivisor?=1",
    "mipMapMinSize=32768", "andEngine.*", "libGdx.filtering.y=*", "*Quality*", "dxtCompressionMode=*", "jxr*",
    "pngOptimizationLevel=*", "algorithmSettings.freeSizeMode=*", "algorithmSettings.maxRects.*",
    "algorithmSettings.basic.*", "algorithmSettings.polygon.*", "globalSpriteSettings.tracerTolerance=*",
    "globalSpriteSettings.pivotPoint=Center", NULL,
};
/* clang-format on */

static const char *
translate(const Word *words, const char *theirs)
{
    while (words->theirs && !g_pattern_match_simple(words->theirs, theirs))
        words++;
    return words->ours;
}

static void
carry_choice(SnugDraft *draft, JsonObject *options, const char *key, const Word *words, const char *setting)
{
    const char *theirs = snug_draft_take_text(draft, options, key, NULL);
    if (theirs && translate(words, theirs))
        snug_draft_set(draft, setting, translate(words, theirs));
    else if (theirs)
        snug_draft_note(draft, _("The setting %s was %s, which has no counterpart."), key, theirs);
}

static void
read_texture(SnugDraft *draft, JsonObject *settings)
{
    const char *file = snug_draft_take_text(draft, settings, "textureFormat", "png");
    const char *pixels = snug_draft_take_text(draft, settings, "outputFormat", "RGBA8888");
    const char *image_file = translate(image_files, file), *container = translate(containers, file);
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(pixels, -1), "_", '-');
    const char *format = translate(pixel_formats, pixels);
    g_autofree char *choice = container ? g_strconcat(format ? format : plain, ":", container, NULL) : NULL;
    g_autofree char *described = g_strdup_printf("%s (%s)", file, pixels);
    if (g_str_equal(pixels, "INDEXED"))
        image_file = "png8";
    snug_draft_set_texture(draft, image_file ? image_file : choice, described);
    if (image_file && !g_str_equal(pixels, "INDEXED") && !g_str_has_suffix(pixels, "888"))
        snug_draft_note_option(draft, "outputFormat");
    if (g_str_equal(file, "pvr2ccz"))
        snug_draft_note(draft, "%s",
                        _("The pages will be PVR version 3, which Cocos2d-x loads from version 2.1."));

    gboolean is_jpeg = g_str_equal(file, "jpg");
    double quality =
        snug_draft_take_number(draft, settings, is_jpeg ? "jpgQuality" : "webpQualityLevel", 100);
    if (is_jpeg || g_str_equal(file, "webp"))
        snug_draft_set_number(draft, "quality", CLAMP(quality, 1, 100));
}

static void
read_pixels(SnugDraft *draft, JsonObject *settings)
{
    static const Word older_alpha_modes[] = {{"cleanTransparentPixels", "clear"},
                                             {"reduceBorderArtifacts", "bleed"},
                                             {"premultiplyAlpha", "premultiply"}};
    for (gsize i = 0; i < G_N_ELEMENTS(older_alpha_modes); i++)
        if (snug_draft_take_toggle(draft, settings, older_alpha_modes[i].theirs, FALSE))
            snug_draft_set(draft, "alpha", older_alpha_modes[i].ours);
    carry_choice(draft, settings, "alphaHandling", alpha_modes, "alpha");
    carry_choice(draft, settings, "ditherType", dithers, "dither");
    carry_choice(draft, snug_json_get_object(snug_json_get_object(settings, "libGdx"), "filtering"), "x",
                 samplings, "sampling");
}

static void
read_page_size(SnugDraft *draft, JsonObject *settings, JsonObject *algorithm)
{
    JsonObject *most = snug_json_get_object(settings, "maxTextureSize");
    JsonObject *fixed = snug_json_get_object(settings, "fixedTextureSize");
    double most_width = snug_draft_take_number(draft, most, "width", 2048);
    double most_height = snug_draft_take_number(draft, most, "height", 2048);
    double width = snug_draft_take_number(draft, fixed, "width", -1);
    double height = snug_draft_take_number(draft, fixed, "height", -1);
    snug_draft_set_max_size(draft, width > 0 ? width : most_width, height > 0 ? height : most_height);
    carry_choice(draft, algorithm, "sizeConstraints", size_rules, "size");
    snug_draft_set_toggle(draft, "square", snug_draft_take_toggle(draft, algorithm, "forceSquared", FALSE));
    if (width > 0 && height > 0)
        snug_draft_set(draft, "size", "fixed");
    else if (width > 0 || height > 0)
        snug_draft_note_option(draft, "fixedTextureSize");
}

static void
read_layout(SnugDraft *draft, JsonObject *settings, JsonObject *general)
{
    JsonObject *algorithm = snug_json_get_object(settings, "algorithmSettings");
    read_page_size(draft, settings, algorithm);
    carry_choice(draft, algorithm, "algorithm", layouts, "layout");
    snug_draft_set_toggle(draft, "merge", snug_draft_take_toggle(draft, settings, "autoAliasEnabled", TRUE));
    snug_draft_set_spacing(draft, snug_draft_take_number(draft, settings, "shapePadding", 0),
                           snug_draft_take_number(draft, settings, "borderPadding", 0),
                           snug_draft_take_number(draft, general, "extrude", 0));
    carry_choice(draft, general, "trimMode", trim_modes, "trim");
    carry_choice(draft, general, "scaleMode", filters, "filter");
    /* Its threshold is the least alpha that stays, and ours the most that goes. */
    double least_kept = snug_draft_take_number(draft, general, "trimThreshold", 1);
    snug_draft_set_number(draft, "trim-threshold", MAX(least_kept - 1, 0));
    snug_draft_set_number(draft, "trim-margin", snug_draft_take_number(draft, general, "trimMargin", 0));
}

static void
read_target(SnugDraft *draft, JsonObject *settings)
{
    const char *format = snug_draft_take_text(draft, settings, "dataFormat", "cocos2d");
    snug_draft_set_target(draft, translate(targets, format), format);
    gboolean is_bare = snug_draft_take_toggle(draft, settings, "trimSpriteNames", FALSE);
    snug_draft_set_extension(draft, !is_bare && !g_strv_contains(bare_targets, snug_draft_target(draft)->id));
    snug_draft_set_toggle(draft, "prefix-folder",
                          snug_draft_take_toggle(draft, settings, "prependSmartFolderName", FALSE));
    snug_draft_set_toggle(draft, "clips",
                          snug_draft_take_toggle(draft, settings, "autodetectAnimations", TRUE));
    /* Phaser draws turned frames wrongly, whichever of the JSON forms they come in. */
    snug_draft_set_toggle(draft, "rotate",
                          snug_draft_take_toggle(draft, settings, "allowRotation", TRUE) &&
                              !g_str_has_prefix(format, "phaser"));
}

gboolean
snug_read_texture_packer(SnugDraft *draft, GError **error)
{
    g_autoptr(JsonObject) settings = snug_tps_load(draft->path, error);
    if (!settings)
        return FALSE;
    JsonObject *general = snug_json_get_object(settings, "globalSpriteSettings");
    read_target(draft, settings);
    read_texture(draft, settings);
    read_pixels(draft, settings);
    read_layout(draft, settings, general);
    snug_draft_set_factor(draft, snug_draft_take_number(draft, general, "scale", 1));
    g_autoptr(GPtrArray) sheets = snug_tps_read_sprites(draft, settings, error);
    if (!sheets)
        return FALSE;
    snug_tps_read_files(draft, settings, sheets);
    snug_draft_note_rest(draft, settings, harmless);
    return TRUE;
}
