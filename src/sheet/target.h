/* The table of targets: what each engine can draw and load, and how its data files are written. */
#pragma once

#include "sheet/sheet.h"

typedef enum {
    SNUG_TARGET_TRIMS = 1 << 0,
    SNUG_TARGET_NEEDS_SQUARE = 1 << 1,
    SNUG_TARGET_PREMULTIPLIES = 1 << 2,     /* at load, so invisible colour never shows */
    SNUG_TARGET_LOADS_REDUCED_PNG = 1 << 3, /* an RGB, grey or palette PNG draws as its RGBA twin does */
    SNUG_TARGET_LISTS_TEXTURES = 1 << 4,    /* one data file serves every alternative texture */
    SNUG_TARGET_STACKS_ALPHA = 1 << 5,      /* an alpha plane goes below the colour */
    SNUG_TARGET_STORES_SAMPLER = 1 << 6,
    SNUG_TARGET_STORES_PIVOT = 1 << 7,
    SNUG_TARGET_STORES_NINE_SLICE = 1 << 8,
    SNUG_TARGET_READS_MARKERS = 1 << 9, /* it finds nine-slices only in the pixels of a `.9.png` frame */
    SNUG_TARGET_STORES_CLIPS = 1 << 10,
    SNUG_TARGET_CLIP_ON_ONE_PAGE = 1 << 11,
    SNUG_TARGET_STORES_EMITTERS = 1 << 12,
    SNUG_TARGET_IS_FONT = 1 << 13,          /* one page of glyphs */
    SNUG_TARGET_NAMES_ARE_GLOBAL = 1 << 14, /* frames are looked up across all sheets */
} SnugTargetFlags;

typedef struct {
    char *name; /* relative to the folder of the data files */
    GBytes *bytes;
} SnugDataFile;

typedef struct {
    const char *template_path; /* the user's own, for the `template` target */
} SnugWriteOptions;

/* One way in which an engine loads textures. */
typedef struct {
    const char *formats; /* a pattern for their ids, such as "astc-*" */
    SnugContainer container;
    gboolean mipmaps;   /* whether the engine has mipmaps this way, from the file or of its own making */
    const char *caveat; /* to be translated; NULL if every version of the engine can */
} SnugLoadRule;

typedef struct {
    const SnugLoadRule *rules;      /* the usual container first; ends with an empty rule */
    const char *advice;             /* follows a refusal; to be translated, or NULL */
    gboolean alpha_after_extension; /* "ui.pkm@alpha" rather than "ui_alpha.ktx" */
    gboolean
        square_raw_mipmaps; /* it reads an uncompressed page's mipmaps rightly only if the page is square */
} SnugLoader;

typedef struct {
    const char *id;
    const char *label; /* these two are to be translated */
    const char *help;
    const char *extension; /* of its main data file, with the dot */
    SnugTurn turn;         /* the way of turning that it can draw */
    SnugTargetFlags flags;
    char *(*spell)(const char *name); /* "icons/gem.png" as this engine names it */
    gboolean (*write)(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                      GError **error);
    const SnugLoader *loader;
    char *(*fold)(const char *spelled);    /* what the engine makes of a spelled name, if it changes it */
    char *(*unspell)(const char *spelled); /* undoes `spell` as far as it can; or NULL */
} SnugTarget;

guint snug_target_count(void);
const SnugTarget *snug_target_at(guint index);
const SnugTarget *snug_target_find(const char *id);

/* The key under which the engine finds the frame that is spelled so. Two frames with one key clash. */
char *snug_target_frame_key(const SnugTarget *target, const char *spelled);

/* The data files (SnugDataFile) for a sheet. Unless the target lists textures, each page has just one. */
GPtrArray *snug_target_write(const SnugTarget *target, const SnugSheet *sheet,
                             const SnugWriteOptions *options, GError **error);

/* For writers: appends a file named `stem` + `suffix`, taking `bytes`. */
void snug_data_files_add(GPtrArray *files, const char *stem, const char *suffix, GBytes *bytes);

/* Fills in the target's usual container where none is chosen, or says why its engine cannot load the pair.
 * `caveat` gets a translated sentence if only some of the engine's versions can, else NULL. */
gboolean snug_target_choose_container(const SnugTarget *target, SnugTextureChoice *texture, gboolean mipmaps,
                                      const char **caveat, GError **error);

/* Where the engine looks for the alpha plane of `file`. */
char *snug_target_alpha_file(const SnugTarget *target, const char *file);

/* The extension of the files that a template writes: ".lua" for "sheet.lua.mst", else ".txt". */
char *snug_template_extension(const char *template_path);

/* The string in which Cocos Creator 2.4 describes a texture with these alternatives. */
char *snug_creator_texture_string(const SnugTextureChoice *textures, guint count, SnugSampling sampling,
                                  SnugWrap wrap, gboolean premultiplied, gboolean mipmaps);
