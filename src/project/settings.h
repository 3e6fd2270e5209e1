/* The table of settings. It drives the project file, the flags, --help and the inspector. */
#pragma once

#include "pack/pack.h"
#include "sheet/target.h"
#include "texture/texture.h"

enum { SNUG_MAX_LIST = 32, SNUG_AUTO = -1 };

typedef enum {
    SNUG_ALPHA_MODE_AUTO,
    SNUG_ALPHA_MODE_CLEAR,
    SNUG_ALPHA_MODE_BLEED,
    SNUG_ALPHA_MODE_PREMULTIPLY,
    SNUG_ALPHA_MODE_KEEP,
} SnugAlphaMode;

typedef enum { SNUG_LOOSE_NEVER, SNUG_LOOSE_OVERSIZED, SNUG_LOOSE_ALWAYS } SnugLoose;
typedef enum { SNUG_CUT_NONE, SNUG_CUT_GRID, SNUG_CUT_ISLANDS } SnugCut;

typedef struct {
    guint count;
    const SnugTarget *items[SNUG_MAX_LIST];
} SnugTargetList;

/* Best first. An empty list is `auto`. */
typedef struct {
    guint count;
    SnugTextureChoice items[SNUG_MAX_LIST];
} SnugTextureList;

/* In rising order. */
typedef struct {
    guint count;
    int items[SNUG_MAX_LIST];
} SnugScaleList;

/* Read it with snug_settings_max_size(). */
typedef struct {
    guint count;
    struct {
        int scale; /* 0 for any other */
        SnugSize size;
    } items[SNUG_MAX_LIST];
} SnugSizeLimits;

typedef struct {
    gboolean is_set;
    SnugPoint share;
} SnugPivot;

typedef struct {
    gboolean is_set;
    SnugInsets borders; /* in the source's pixels */
} SnugBorders;

/* Every setting's value at one place in a project. Strings are interned, so this copies by assignment. */
typedef struct {
    SnugTargetList targets;
    SnugTextureList textures;
    SnugScaleList scales;
    const char *name;

    gboolean trim, rotate, merge, square;
    int trim_threshold, trim_margin, padding, border, extrude;
    SnugSizeLimits max_size;
    SnugPageRule page_rule;
    SnugLayoutKind layout;
    SnugEffort effort;
    gboolean keep_layout;
    int repack_count;

    int source_scale;
    SnugFilter filter;
    SnugAlphaMode alpha;
    SnugDither dither;
    int quality;
    SnugSampling sampling;
    SnugWrap wrap;
    gboolean mipmaps;

    SnugPlatforms platforms;
    int quality_floor;
    guint64 memory_budget, download_budget; /* 0 for none */

    gboolean each_folder, exclude;
    const char *ignore, *join;
    SnugLoose loose;

    gboolean prefix_folder, name_folders, name_extension;
    const char *name_prefix, *frame_name, *path_pattern;

    const char *template_path, *egret_resources, *egret_skins;
    gboolean export_on_change;

    SnugPivot pivot;
    SnugBorders nine_slice;
    gboolean shrink;
    const char *glyph;

    gboolean auto_clips, clip_one_page, clip_shared_trim;
    int frame_rate;

    SnugCut cut;
    SnugSize cell;
    int cell_margin, cell_spacing;
    int colour_key; /* 0xRRGGBB, or -1 for none */
} SnugSettings;

/* Each is shown with the way its values are spelled. */
typedef enum {
    SNUG_TYPE_TOGGLE, /* true */
    SNUG_TYPE_NUMBER, /* 2, or auto if that is its default */
    SNUG_TYPE_CHOICE, /* one of its choices */
    SNUG_TYPE_FLAGS,  /* android,ios: some of its choices */
    SNUG_TYPE_TEXT,
    SNUG_TYPE_FILE,        /* an absolute path, or nothing */
    SNUG_TYPE_FOLDER,      /* the same */
    SNUG_TYPE_PERCENT,     /* 12.5 */
    SNUG_TYPE_SCALES,      /* 50,100,200 */
    SNUG_TYPE_TARGETS,     /* egret,cocos2d */
    SNUG_TYPE_TEXTURES,    /* astc-6x6:ktx,png, or auto */
    SNUG_TYPE_SIZE,        /* 32x16, or 32 */
    SNUG_TYPE_SIZE_LIMITS, /* 1024,200:4096x2048, or auto */
    SNUG_TYPE_BYTES,       /* 16MiB, 500kB, or none */
    SNUG_TYPE_PIVOT,       /* 0.5,1, or none */
    SNUG_TYPE_BORDERS,     /* left,top,right,bottom, or none */
    SNUG_TYPE_COLOUR,      /* #ff00ff, or none */
} SnugSettingType;

/* Where a setting may be given. A folder that is an atlas of its own counts as one. */
typedef enum {
    SNUG_AT_PROJECT = 1 << 0,
    SNUG_AT_ATLAS = 1 << 1,
    SNUG_AT_FOLDER = 1 << 2,
    SNUG_AT_SPRITE = 1 << 3,
} SnugScope;

typedef enum {
    SNUG_GROUP_MAIN,
    SNUG_GROUP_PACKING,
    SNUG_GROUP_PIXELS,
    SNUG_GROUP_BUDGETS,
    SNUG_GROUP_SOURCES,
    SNUG_GROUP_NAMES,
    SNUG_GROUP_ENGINE,
    SNUG_GROUP_SPRITE,
    SNUG_GROUP_CLIPS,
    SNUG_GROUP_CUTTING,
    SNUG_GROUP_HIDDEN, /* set by commands, and not listed */
} SnugSettingGroup;

typedef struct {
    const char *id;
    const char *label;
} SnugChoice;

/* Labels and help are to be translated. */
typedef struct {
    const char *key;
    SnugSettingType type;
    gsize offset; /* of its field in SnugSettings */
    SnugScope scope;
    SnugSettingGroup group;
    const char *fallback; /* the default */
    const char *label;
    const char *help;
    int minimum, maximum;
    const SnugChoice *choices; /* in their enum's order, ending with a NULL id */
    gboolean (*check)(const char *text, GError **error);
} SnugSetting;

guint snug_setting_count(void);
const SnugSetting *snug_setting_at(guint index);
const SnugSetting *snug_setting_find(const char *key);
const char *snug_setting_group_label(SnugSettingGroup group);

const SnugSettings *snug_settings_defaults(void);

/* Errors are SNUG_ERROR_USAGE, name the setting, and leave `settings` as it was. */
gboolean snug_settings_parse(SnugSettings *settings, const SnugSetting *setting, const char *text,
                             GError **error);

/* The one spelling of a setting's value. */
char *snug_settings_format(const SnugSettings *settings, const SnugSetting *setting);

/* "50", "12.5" */
char *snug_scale_to_text(int scale);

char *snug_texture_list_to_text(const SnugTextureList *list);
