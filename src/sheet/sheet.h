/* What a data file says about an atlas, in no engine's terms. */
#pragma once

#include "texture/format.h"

typedef enum { SNUG_SAMPLING_LINEAR, SNUG_SAMPLING_NEAREST } SnugSampling;
typedef enum { SNUG_WRAP_CLAMP, SNUG_WRAP_REPEAT, SNUG_WRAP_MIRROR } SnugWrap;

/* File names are relative to the folder of the data files. */
typedef struct {
    char *file;
    char *alpha_file;          /* a separate alpha plane, or NULL */
    SnugTextureChoice texture; /* its format is NULL if a sheet that was read does not say */
} SnugSheetTexture;

typedef struct {
    char *stem;       /* the name of the page's data file, less the extension: "ui-1@2x" */
    SnugSize size;    /* zero if a sheet that was read does not say */
    GArray *textures; /* SnugSheetTexture: alternatives, best first */
} SnugSheetPage;

typedef struct {
    char *name; /* as the target spells it */
    guint page;
    SnugRect rect; /* x and y in the page, with the upright size */
    SnugTurn turn;
    int trim_x, trim_y; /* where the kept box lies in the source */
    SnugSize source;
    gboolean has_pivot;
    SnugPoint pivot; /* as a share of the source's size, y down */
    gboolean has_nine_slice;
    SnugInsets nine_slice; /* the borders' widths */
    gunichar glyph;        /* in a font, the character; else 0 */
    GArray *triangles;     /* SnugPoint, three each, in the source; only for a polygon that was read */
} SnugSheetFrame;

typedef enum { SNUG_PLAY_LOOP, SNUG_PLAY_ONCE, SNUG_PLAY_PING_PONG } SnugPlayback;

typedef struct {
    guint frame; /* an index into the sheet's frames */
    int hold;    /* in ticks, at least 1 */
    char *label; /* or NULL */
    char *event; /* or NULL */
} SnugSheetStep;

typedef struct {
    char *name;
    double rate; /* ticks a second */
    SnugPlayback playback;
    GArray *steps; /* SnugSheetStep */
} SnugSheetClip;

typedef struct {
    char *name; /* of its plist, less the extension */
    guint frame;
    GVariant *properties; /* a{sv} of numbers, booleans and strings, without the embedded image */
} SnugSheetEmitter;

typedef struct {
    char *stem; /* the name of a data file that covers every page, less the extension: "ui@2x" */
    int scale;  /* SNUG_SCALE_FULL is 100% */
    SnugSampling sampling;
    SnugWrap wrap;
    gboolean premultiplied;
    gboolean mipmaps;
    GArray *pages;       /* SnugSheetPage */
    GArray *frames;      /* SnugSheetFrame, in natural order */
    GArray *clips;       /* SnugSheetClip */
    GArray *emitters;    /* SnugSheetEmitter */
    const char *target;  /* of a sheet that was loaded, the id of a target that spells names as it does */
    char *doubtful_page; /* of the same, a file left out though it is named like a further page; or NULL */
} SnugSheet;

/* A sheet owns everything that its elements point to. */
SnugSheet *snug_sheet_new(const char *stem);
void snug_sheet_free(SnugSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugSheet, snug_sheet_free)

/* Each appends an element, otherwise zeroed, that stays in place until the next of its kind is added.
 * Strings are copied, and `properties` is referenced or, if it floats, taken. */
SnugSheetPage *snug_sheet_add_page(SnugSheet *sheet, const char *stem, SnugSize size);
SnugSheetTexture *snug_sheet_page_add_texture(SnugSheetPage *page, const char *file);
SnugSheetFrame *snug_sheet_add_frame(SnugSheet *sheet, const char *name);
SnugSheetClip *snug_sheet_add_clip(SnugSheet *sheet, const char *name, double rate);
SnugSheetStep *snug_sheet_clip_add_step(SnugSheetClip *clip, guint frame, int hold);
SnugSheetEmitter *snug_sheet_add_emitter(SnugSheet *sheet, const char *name, guint frame,
                                         GVariant *properties);

static inline SnugSheetPage *
snug_sheet_page(const SnugSheet *sheet, guint index)
{
    return &g_array_index(sheet->pages, SnugSheetPage, index);
}

static inline SnugSheetFrame *
snug_sheet_frame(const SnugSheet *sheet, guint index)
{
    return &g_array_index(sheet->frames, SnugSheetFrame, index);
}

static inline SnugSheetClip *
snug_sheet_clip(const SnugSheet *sheet, guint index)
{
    return &g_array_index(sheet->clips, SnugSheetClip, index);
}

/* The page pixels that a frame covers: its rectangle, with the sides swapped if it is turned. */
SnugRect snug_sheet_frame_footprint(const SnugSheetFrame *frame);
gboolean snug_sheet_frame_is_trimmed(const SnugSheetFrame *frame);

/* "loop", "once" or "ping-pong". */
const char *snug_playback_name(SnugPlayback playback);

/* One cycle of a clip, with the way back of a ping-pong spelled out: 1 2 3 2. */
guint snug_sheet_clip_cycle_length(const SnugSheetClip *clip);
const SnugSheetStep *snug_sheet_clip_cycle_step(const SnugSheetClip *clip, guint index);
