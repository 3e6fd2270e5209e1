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
carry_choice(SnugConversion *conversion, JsonObject *options, const char *key, const Word *words,
             const char *setting)
{
    const char *theirs = snug_conversion_take_text(conversion, options, key, NULL);
    if (theirs && translate(words, theirs))
        snug_conversion_set(conversion, setting, translate(words, theirs));
    else if (theirs)
        snug_conversion_note(conversion, _("The setting %s was %s, which has no counterpart."), key, theirs);
}

static void
read_texture(SnugConversion *conversion, JsonObject *settings)
{
    const char *file = snug_conversion_take_text(conversion, settings, "textureFormat", "png");
    const char *pixels = snug_conversion_take_text(conversion, settings, "outputFormat", "RGBA8888");
    const char *image_file = translate(image_files, file), *container = translate(containers, file);
    g_autofree char *plain = g_strdelimit(g_ascii_strdown(pixels, -1), "_", '-');
    const char *format = translate(pixel_formats, pixels);
    g_autofree char *choice = container ? g_strconcat(format ? format : plain, ":", container, NULL) : NULL;
    g_autofree char *described = g_strdup_printf("%s (%s)", file, pixels);
    if (g_str_equal(pixels, "INDEXED"))
        image_file = "png8";
    snug_conversion_set_texture(conversion, image_file ? image_file : choice, described);
    if (image_file && !g_str_equal(pixels, "INDEXED") && !g_str_has_suffix(pixels, "888"))
        snug_conversion_note_option(conversion, "outputFormat");
    if (g_str_equal(file, "pvr2ccz"))
        snug_conversion_note(conversion, "%s",
                             _("The pages will be PVR version 3, which Cocos2d-x loads from version 2.1."));

    gboolean is_jpeg = g_str_equal(file, "jpg");
    double quality =
        snug_conversion_take_number(conversion, settings, is_jpeg ? "jpgQuality" : "webpQualityLevel", 100);
    if (is_jpeg || g_str_equal(file, "webp"))
        snug_conversion_set_number(conversion, "quality", CLAMP(quality, 1, 100));
}

static void
read_pixels(SnugConversion *conversion, JsonObject *settings)
{
    static const Word older_alpha_modes[] = {{"cleanTransparentPixels", "clear"},
                                             {"reduceBorderArtifacts", "bleed"},
                                             {"premultiplyAlpha", "premultiply"}};
    for (gsize i = 0; i < G_N_ELEMENTS(older_alpha_modes); i++)
        if (snug_conversion_take_toggle(conversion, settings, older_alpha_modes[i].theirs, FALSE))
            snug_conversion_set(conversion, "alpha", older_alpha_modes[i].ours);
    carry_choice(conversion, settings, "alphaHandling", alpha_modes, "alpha");
    carry_choice(conversion, settings, "ditherType", dithers, "dither");
    carry_choice(conversion, snug_json_get_object(snug_json_get_object(settings, "libGdx"), "filtering"), "x",
                 samplings, "sampling");
}

static void
read_page_size(SnugConversion *conversion, JsonObject *settings, JsonObject *algorithm)
{
    JsonObject *most = snug_json_get_object(settings, "maxTextureSize");
    JsonObject *fixed = snug_json_get_object(settings, "fixedTextureSize");
    double most_width = snug_conversion_take_number(conversion, most, "width", 2048);
    double most_height = snug_conversion_take_number(conversion, most, "height", 2048);
    double width = snug_conversion_take_number(conversion, fixed, "width", -1);
    double height = snug_conversion_take_number(conversion, fixed, "height", -1);
    snug_conversion_set_max_size(conversion, width > 0 ? width : most_width,
                                 height > 0 ? height : most_height);
    carry_choice(conversion, algorithm, "sizeConstraints", size_rules, "size");
    snug_conversion_set_toggle(conversion, "square",
                               snug_conversion_take_toggle(conversion, algorithm, "forceSquared", FALSE));
    if (width > 0 && height > 0)
        snug_conversion_set(conversion, "size", "fixed");
    else if (width > 0 || height > 0)
        snug_conversion_note_option(conversion, "fixedTextureSize");
}

static void
read_layout(SnugConversion *conversion, JsonObject *settings, JsonObject *general)
{
    JsonObject *algorithm = snug_json_get_object(settings, "algorithmSettings");
    read_page_size(conversion, settings, algorithm);
    carry_choice(conversion, algorithm, "algorithm", layouts, "layout");
    snug_conversion_set_toggle(conversion, "merge",
                               snug_conversion_take_toggle(conversion, settings, "autoAliasEnabled", TRUE));
    snug_conversion_set_spacing(conversion,
                                snug_conversion_take_number(conversion, settings, "shapePadding", 0),
                                snug_conversion_take_number(conversion, settings, "borderPadding", 0),
                                snug_conversion_take_number(conversion, general, "extrude", 0));
    carry_choice(conversion, general, "trimMode", trim_modes, "trim");
    carry_choice(conversion, general, "scaleMode", filters, "filter");
    /* Its threshold is the least alpha that stays, and ours the most that goes. */
    double least_kept = snug_conversion_take_number(conversion, general, "trimThreshold", 1);
    snug_conversion_set_number(conversion, "trim-threshold", MAX(least_kept - 1, 0));
    snug_conversion_set_number(conversion, "trim-margin",
                               snug_conversion_take_number(conversion, general, "trimMargin", 0));
}

static void
read_target(SnugConversion *conversion, JsonObject *settings)
{
    const char *format = snug_conversion_take_text(conversion, settings, "dataFormat", "cocos2d");
    snug_conversion_set_target(conversion, translate(targets, format), format);
    gboolean is_bare = snug_conversion_take_toggle(conversion, settings, "trimSpriteNames", FALSE);
    snug_conversion_set_extension(
        conversion, !is_bare && !g_strv_contains(bare_targets, snug_conversion_target(conversion)->id));
    snug_conversion_set_toggle(
        conversion, "prefix-folder",
        snug_conversion_take_toggle(conversion, settings, "prependSmartFolderName", FALSE));
    snug_conversion_set_toggle(
        conversion, "clips", snug_conversion_take_toggle(conversion, settings, "autodetectAnimations", TRUE));
    /* Phaser draws turned frames wrongly, whichever of the JSON forms they come in. */
    snug_conversion_set_toggle(conversion, "rotate",
                               snug_conversion_take_toggle(conversion, settings, "allowRotation", TRUE) &&
                                   !g_str_has_prefix(format, "phaser"));
}

gboolean
snug_read_texture_packer(SnugConversion *conversion, GError **error)
{
    g_autoptr(JsonObject) settings = snug_tps_load(conversion->path, error);
    if (!settings)
        return FALSE;
    JsonObject *general = snug_json_get_object(settings, "globalSpriteSettings");
    read_target(conversion, settings);
    read_texture(conversion, settings);
    read_pixels(conversion, settings);
    read_layout(conversion, settings, general);
    snug_conversion_set_factor(conversion, snug_conversion_take_number(conversion, general, "scale", 1));
    g_autoptr(GPtrArray) sheets = snug_tps_read_sprites(conversion, settings, error);
    if (!sheets)
        return FALSE;
    snug_tps_read_files(conversion, settings, sheets);
    snug_conversion_note_rest(conversion, settings, harmless);
    return TRUE;
}
