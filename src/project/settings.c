#include "project/settings.h"

#include "project/path-pattern.h"

#define FIELD(name) offsetof(SnugSettings, name)
#define CHOICES(...)                                                                                         \
    .choices = (const SnugChoice[])                                                                          \
    {                                                                                                        \
        __VA_ARGS__,                                                                                         \
        {                                                                                                    \
            NULL                                                                                             \
        }                                                                                                    \
    }
#define RANGE(low, high) .minimum = (low), .maximum = (high)

#define PER_ATLAS (SNUG_AT_PROJECT | SNUG_AT_ATLAS)
#define ANYWHERE (PER_ATLAS | SNUG_AT_FOLDER | SNUG_AT_SPRITE)
#define PER_SPRITE (SNUG_AT_FOLDER | SNUG_AT_SPRITE)

static gboolean
check_file_name(const char *text, GError **error)
{
    if (text[0] == '.' || strpbrk(text, "/\\:*?\"<>|"))
        return snug_fail(error, SNUG_ERROR_USAGE,
                         _("it must not start with a dot or hold any of / \\ : * ? \" < > |"));
    return TRUE;
}

static gboolean
check_one_character(const char *text, GError **error)
{
    return g_utf8_strlen(text, -1) <= 1 || snug_fail(error, SNUG_ERROR_USAGE, _("it must be one character"));
}

static gboolean
check_joins(const char *text, GError **error)
{
    g_auto(GStrv) rules = g_strsplit(text, ",", -1);
    for (char **rule = rules; *rule; rule++) {
        char *equals = strchr(g_strstrip(*rule), '=');
        if (!equals || equals == *rule)
            return snug_fail(error, SNUG_ERROR_USAGE, _("each rule must look like common=icons+shared*"));
        *equals = '\0';
        if (!check_file_name(*rule, error))
            return FALSE;
    }
    return TRUE;
}

/* The defaults are part of the project format: changing one needs a new format version. */
/* clang-format off */
static const SnugSetting table[] = {
    {"target", SNUG_TYPE_TARGETS, FIELD(targets), PER_ATLAS, SNUG_GROUP_MAIN, "cocos2d",
     N_("Target"), N_("The engines that will load the atlas")},
    {"texture", SNUG_TYPE_TEXTURES, FIELD(textures), PER_ATLAS, SNUG_GROUP_MAIN, "png",
     N_("Texture"), N_("The formats of the pages, best first")},
    {"trim", SNUG_TYPE_TOGGLE, FIELD(trim), ANYWHERE, SNUG_GROUP_MAIN, "true",
     N_("Trim"), N_("Leave out each sprite’s clear margins; the game puts them back")},
    {"rotate", SNUG_TYPE_TOGGLE, FIELD(rotate), ANYWHERE, SNUG_GROUP_MAIN, "true",
     N_("Rotate"), N_("Turn sprites on their side where they fit better; the game turns them back")},
    {"padding", SNUG_TYPE_NUMBER, FIELD(padding), PER_ATLAS, SNUG_GROUP_MAIN, "2",
     N_("Padding"), N_("Pixels between two sprites"), RANGE(0, 256)},
    {"max-size", SNUG_TYPE_SIZE_LIMITS, FIELD(max_size), PER_ATLAS, SNUG_GROUP_MAIN, "auto",
     N_("Max size"), N_("The largest page; left automatic, it is 2048, or 4096 for scales above 100%")},
    {"scale", SNUG_TYPE_SCALES, FIELD(scales), PER_ATLAS, SNUG_GROUP_MAIN, "100",
     N_("Scales"), N_("The sizes to export, in percent")},

    {"merge", SNUG_TYPE_TOGGLE, FIELD(merge), PER_ATLAS, SNUG_GROUP_PACKING, "true",
     N_("Merge twins"), N_("Store sprites that look the same only once")},
    {"trim-threshold", SNUG_TYPE_NUMBER, FIELD(trim_threshold), ANYWHERE, SNUG_GROUP_PACKING, "0",
     N_("Trim threshold"), N_("Trimming also takes margins whose alpha is no more than this"), RANGE(0, 254)},
    {"trim-margin", SNUG_TYPE_NUMBER, FIELD(trim_margin), ANYWHERE, SNUG_GROUP_PACKING, "0",
     N_("Trim margin"), N_("Pixels of its margin that a trimmed sprite keeps"), RANGE(0, 256)},
    {"extrude", SNUG_TYPE_NUMBER, FIELD(extrude), ANYWHERE, SNUG_GROUP_PACKING, "auto",
     N_("Extrude"), N_("Repeat edge pixels into the padding to prevent seams; left automatic, it is 1 if there is room"),
     RANGE(0, 128)},
    {"border", SNUG_TYPE_NUMBER, FIELD(border), PER_ATLAS, SNUG_GROUP_PACKING, "0",
     N_("Border"), N_("Pixels between the sprites and the edge of the page"), RANGE(0, 256)},
    {"size", SNUG_TYPE_CHOICE, FIELD(page_rule), PER_ATLAS, SNUG_GROUP_PACKING, "any",
     N_("Page size"), N_("Which sizes a page may have"),
     CHOICES({"any", N_("Smallest")}, {"pot", N_("Power of two")}, {"fixed", N_("Always the max size")})},
    {"square", SNUG_TYPE_TOGGLE, FIELD(square), PER_ATLAS, SNUG_GROUP_PACKING, "false",
     N_("Square pages"), N_("Make every page as wide as it is high")},
    {"layout", SNUG_TYPE_CHOICE, FIELD(layout), PER_ATLAS, SNUG_GROUP_PACKING, "tight",
     N_("Layout"), N_("Pack tightly, or use equal cells in name order"),
     CHOICES({"tight", N_("Tight")}, {"grid", N_("Grid")})},
    {"effort", SNUG_TYPE_CHOICE, FIELD(effort), PER_ATLAS, SNUG_GROUP_PACKING, "normal",
     N_("Effort"), N_("How long to search for smaller pages and files"),
     CHOICES({"fast", N_("Fast")}, {"normal", N_("Normal")}, {"best", N_("Best")})},
    {"keep-layout", SNUG_TYPE_TOGGLE, FIELD(keep_layout), PER_ATLAS, SNUG_GROUP_PACKING, "false",
     N_("Keep layout"), N_("Unchanged sprites stay where the last export put them")},

    {"source-scale", SNUG_TYPE_PERCENT, FIELD(source_scale), ANYWHERE, SNUG_GROUP_PIXELS, "100",
     N_("Drawn at"), N_("The scale that the art was drawn at, in percent")},
    {"filter", SNUG_TYPE_CHOICE, FIELD(filter), ANYWHERE, SNUG_GROUP_PIXELS, "smooth",
     N_("Scaling"), N_("How sprites are resized; nearest keeps pixel art sharp"),
     CHOICES({"smooth", N_("Smooth")}, {"nearest", N_("Nearest")})},
    {"alpha", SNUG_TYPE_CHOICE, FIELD(alpha), PER_ATLAS, SNUG_GROUP_PIXELS, "auto",
     N_("Clear pixels"), N_("What becomes of the colour that transparency hides"),
     CHOICES({"auto", N_("Automatic")}, {"clear", N_("Clear")}, {"bleed", N_("Bleed")},
             {"premultiply", N_("Premultiply")}, {"keep", N_("Keep")})},
    {"dither", SNUG_TYPE_CHOICE, FIELD(dither), PER_ATLAS, SNUG_GROUP_PIXELS, "ordered",
     N_("Dithering"), N_("Hides the banding of textures that have few colours"),
     CHOICES({"none", N_("None")}, {"ordered", N_("Ordered")}, {"diffused", N_("Diffused")})},
    {"quality", SNUG_TYPE_NUMBER, FIELD(quality), PER_ATLAS, SNUG_GROUP_PIXELS, "auto",
     N_("Quality"), N_("For JPEG and WebP; left automatic, JPEG gets 90 and WebP loses nothing"), RANGE(1, 100)},
    {"sampling", SNUG_TYPE_CHOICE, FIELD(sampling), PER_ATLAS, SNUG_GROUP_PIXELS, "linear",
     N_("Sampling"), N_("How the game should filter the pages, for targets that store it"),
     CHOICES({"linear", N_("Linear")}, {"nearest", N_("Nearest")})},
    {"wrap", SNUG_TYPE_CHOICE, FIELD(wrap), PER_ATLAS, SNUG_GROUP_PIXELS, "clamp",
     N_("Wrap"), N_("What the game should draw past a page’s edge, for targets that store it"),
     CHOICES({"clamp", N_("Clamp")}, {"repeat", N_("Repeat")}, {"mirror", N_("Mirror")})},
    {"mipmaps", SNUG_TYPE_TOGGLE, FIELD(mipmaps), PER_ATLAS, SNUG_GROUP_PIXELS, "false",
     N_("Mipmaps"), N_("Smaller copies of each page, for sprites that the game draws small")},

    {"platforms", SNUG_TYPE_FLAGS, FIELD(platforms), PER_ATLAS, SNUG_GROUP_BUDGETS, "android,ios",
     N_("Platforms"), N_("Where the game runs, for recommending a texture"),
     CHOICES({"android", N_("Android")}, {"ios", N_("iOS")}, {"web", N_("Web")}, {"mini-game", N_("Mini-game")},
             {"desktop", N_("Desktop")})},
    {"quality-floor", SNUG_TYPE_NUMBER, FIELD(quality_floor), PER_ATLAS, SNUG_GROUP_BUDGETS, "32",
     N_("Quality floor"), N_("The quality, in dB, that every sprite must keep in a recommended texture"),
     RANGE(10, 99)},
    {"memory-budget", SNUG_TYPE_BYTES, FIELD(memory_budget), PER_ATLAS, SNUG_GROUP_BUDGETS, "none",
     N_("Memory budget"), N_("The most memory that an atlas may take at any one scale, such as 16MiB")},
    {"download-budget", SNUG_TYPE_BYTES, FIELD(download_budget), PER_ATLAS, SNUG_GROUP_BUDGETS, "none",
     N_("Download budget"), N_("The most that an atlas’s pages may weigh at any one scale, such as 500kB")},

    {"each-folder", SNUG_TYPE_TOGGLE, FIELD(each_folder), SNUG_AT_ATLAS, SNUG_GROUP_SOURCES, "false",
     N_("One atlas per subfolder"), N_("Every subfolder, also one added later, becomes an atlas of its own")},
    {"join", SNUG_TYPE_TEXT, FIELD(join), PER_ATLAS, SNUG_GROUP_SOURCES, "",
     N_("Join subfolders"), N_("Subfolders that share one atlas, such as common=icons+shared*"), .check = check_joins},
    {"ignore", SNUG_TYPE_TEXT, FIELD(ignore), PER_ATLAS, SNUG_GROUP_SOURCES, "",
     N_("Ignore"), N_("Files and folders to leave out, such as *_old.png,drafts")},
    {"loose", SNUG_TYPE_CHOICE, FIELD(loose), ANYWHERE, SNUG_GROUP_SOURCES, "never",
     N_("Loose file"), N_("When a sprite is exported as a file of its own, not packed"),
     CHOICES({"never", N_("Never")}, {"oversized", N_("If too large")}, {"always", N_("Always")})},

    {"name", SNUG_TYPE_TEXT, FIELD(name), SNUG_AT_ATLAS, SNUG_GROUP_NAMES, "",
     N_("Atlas name"), N_("The name of the exported files; at first, that of the first folder"),
     .check = check_file_name},
    {"prefix-folder", SNUG_TYPE_TOGGLE, FIELD(prefix_folder), PER_ATLAS | SNUG_AT_FOLDER, SNUG_GROUP_NAMES, "false",
     N_("Start with the folder"), N_("Frame names start with the name of the folder that was added")},
    {"name-prefix", SNUG_TYPE_TEXT, FIELD(name_prefix), ANYWHERE, SNUG_GROUP_NAMES, "",
     N_("Prefix"), N_("Text to put before frame names")},
    {"name-folders", SNUG_TYPE_TOGGLE, FIELD(name_folders), ANYWHERE, SNUG_GROUP_NAMES, "true",
     N_("Subfolders in names"), N_("Frame names include the subfolders that the sprite is in")},
    {"name-extension", SNUG_TYPE_TOGGLE, FIELD(name_extension), ANYWHERE, SNUG_GROUP_NAMES, "true",
     N_("Extension in names"), N_("Frame names end with the file’s extension")},
    {"path-pattern", SNUG_TYPE_TEXT, FIELD(path_pattern), PER_ATLAS, SNUG_GROUP_NAMES, "{name}{-page}{@scale}",
     N_("File names"), N_("Where files go, from {name}, {page}, {scale}, {target} and {texture}"),
     .check = snug_path_pattern_check},

    {"template", SNUG_TYPE_FILE, FIELD(template_path), PER_ATLAS, SNUG_GROUP_ENGINE, "",
     N_("Template"), N_("Your own Mustache file, for the template target")},
    {"egret-resources", SNUG_TYPE_FILE, FIELD(egret_resources), SNUG_AT_PROJECT, SNUG_GROUP_ENGINE, "",
     N_("Egret resource file"), N_("A default.res.json in which export lists the sheets")},
    {"egret-skins", SNUG_TYPE_FOLDER, FIELD(egret_skins), SNUG_AT_PROJECT, SNUG_GROUP_ENGINE, "",
     N_("Egret skins"), N_("A folder of .exml files whose images export points to the sheets")},
    {"export-on-change", SNUG_TYPE_TOGGLE, FIELD(export_on_change), SNUG_AT_PROJECT, SNUG_GROUP_ENGINE, "false",
     N_("Export on change"), N_("The window exports whenever the art changes on disk")},

    {"frame-name", SNUG_TYPE_TEXT, FIELD(frame_name), SNUG_AT_SPRITE, SNUG_GROUP_SPRITE, "",
     N_("Frame name"), N_("The name that the game uses, in place of the file’s")},
    {"pivot", SNUG_TYPE_PIVOT, FIELD(pivot), ANYWHERE, SNUG_GROUP_SPRITE, "none",
     N_("Pivot"), N_("The point that a sprite is placed by: 0,0 is its top left and 1,1 its bottom right")},
    {"nine-slice", SNUG_TYPE_BORDERS, FIELD(nine_slice), PER_SPRITE, SNUG_GROUP_SPRITE, "none",
     N_("Nine-slice"), N_("The borders that do not stretch: left, top, right, bottom")},
    {"shrink", SNUG_TYPE_TOGGLE, FIELD(shrink), ANYWHERE, SNUG_GROUP_SPRITE, "false",
     N_("Shrink nine-slices"), N_("Store only a few pixels of a plain middle; the game must give the sprite its size")},
    {"glyph", SNUG_TYPE_TEXT, FIELD(glyph), SNUG_AT_SPRITE, SNUG_GROUP_SPRITE, "",
     N_("Character"), N_("In a font, the character that this image draws, if its file name does not say"),
     .check = check_one_character},

    {"clips", SNUG_TYPE_TOGGLE, FIELD(auto_clips), PER_ATLAS | SNUG_AT_FOLDER, SNUG_GROUP_CLIPS, "true",
     N_("Find animations"), N_("Numbered files become clips by themselves")},
    {"frame-rate", SNUG_TYPE_NUMBER, FIELD(frame_rate), PER_ATLAS | SNUG_AT_FOLDER, SNUG_GROUP_CLIPS, "12",
     N_("Frame rate"), N_("Frames a second, for clips that were found"), RANGE(1, 240)},
    {"clip-one-page", SNUG_TYPE_TOGGLE, FIELD(clip_one_page), PER_ATLAS | SNUG_AT_FOLDER, SNUG_GROUP_CLIPS, "false",
     N_("Clips on one page"), N_("Keep each clip’s frames on the same page")},
    {"clip-shared-trim", SNUG_TYPE_TOGGLE, FIELD(clip_shared_trim), PER_ATLAS | SNUG_AT_FOLDER, SNUG_GROUP_CLIPS,
     "false", N_("Trim clips alike"), N_("Give all of a clip’s frames the same trimmed box")},

    {"cut", SNUG_TYPE_CHOICE, FIELD(cut), ANYWHERE, SNUG_GROUP_CUTTING, "none",
     N_("Cut into sprites"), N_("Treat the image as a strip or a tile sheet"),
     CHOICES({"none", N_("No")}, {"grid", N_("By a grid")}, {"islands", N_("By islands")})},
    {"cell", SNUG_TYPE_SIZE, FIELD(cell), ANYWHERE, SNUG_GROUP_CUTTING, "32",
     N_("Cell size"), N_("The size of one cell of the grid")},
    {"cell-margin", SNUG_TYPE_NUMBER, FIELD(cell_margin), ANYWHERE, SNUG_GROUP_CUTTING, "0",
     N_("Grid margin"), N_("Pixels between the image’s edge and the cells"), RANGE(0, 4096)},
    {"cell-spacing", SNUG_TYPE_NUMBER, FIELD(cell_spacing), ANYWHERE, SNUG_GROUP_CUTTING, "0",
     N_("Grid spacing"), N_("Pixels between two cells"), RANGE(0, 4096)},
    {"colour-key", SNUG_TYPE_COLOUR, FIELD(colour_key), ANYWHERE, SNUG_GROUP_CUTTING, "none",
     N_("Colour key"), N_("A colour that stands for transparency, such as #ff00ff")},

    {"exclude", SNUG_TYPE_TOGGLE, FIELD(exclude), PER_SPRITE, SNUG_GROUP_HIDDEN, "false",
     N_("Exclude"), N_("Leave this out of the atlas")},
    {"repack", SNUG_TYPE_NUMBER, FIELD(repack_count), PER_ATLAS, SNUG_GROUP_HIDDEN, "0",
     N_("Repack"), N_("Raising this makes a kept layout start afresh"), RANGE(0, 1000000000)},
};
/* clang-format on */

guint
snug_setting_count(void)
{
    return G_N_ELEMENTS(table);
}

const SnugSetting *
snug_setting_at(guint index)
{
    return &table[index];
}

const SnugSetting *
snug_setting_find(const char *key)
{
    for (guint i = 0; i < G_N_ELEMENTS(table); i++)
        if (g_str_equal(table[i].key, key))
            return &table[i];
    return NULL;
}

const char *
snug_setting_group_label(SnugSettingGroup group)
{
    static const char *const labels[] = {
        [SNUG_GROUP_MAIN] = N_("Atlas"),          [SNUG_GROUP_PACKING] = N_("Packing"),
        [SNUG_GROUP_PIXELS] = N_("Pixels"),       [SNUG_GROUP_BUDGETS] = N_("Budgets"),
        [SNUG_GROUP_SOURCES] = N_("Sources"),     [SNUG_GROUP_NAMES] = N_("Names"),
        [SNUG_GROUP_ENGINE] = N_("Game project"), [SNUG_GROUP_SPRITE] = N_("Sprite"),
        [SNUG_GROUP_CLIPS] = N_("Animations"),    [SNUG_GROUP_CUTTING] = N_("Strips and tile sheets"),
        [SNUG_GROUP_HIDDEN] = N_("Other"),
    };
    return _(labels[group]);
}

const SnugSettings *
snug_settings_defaults(void)
{
    static SnugSettings defaults;
    static gsize is_ready;
    if (g_once_init_enter(&is_ready)) {
        for (guint i = 0; i < G_N_ELEMENTS(table); i++)
            if (!snug_settings_parse(&defaults, &table[i], table[i].fallback, NULL))
                g_error("The default of %s does not parse", table[i].key);
        g_once_init_leave(&is_ready, 1);
    }
    return &defaults;
}
