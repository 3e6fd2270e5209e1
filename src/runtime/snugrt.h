/* libsnugrt: what a game links to draw from Snugsheet's atlases.
 *
 * It needs only libc, keeps no global state and calls no graphics API. Coordinates start at the top left,
 * with y down. Text is UTF-8. An object that changes belongs to one thread at a time.
 *
 * SPDX-License-Identifier: MIT */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    SNUGRT_OK,
    SNUGRT_ERROR_KIND,    /* not a file of a kind that this call reads */
    SNUGRT_ERROR_VERSION, /* written in a later version of the format */
    SNUGRT_ERROR_DAMAGED,
    SNUGRT_ERROR_NO_ROOM,
    SNUGRT_ERROR_NO_MEMORY,
} SnugrtStatus;

/* A few English words, for a log. */
const char *snugrt_status_text(SnugrtStatus status);

/* The index that stands for "not found". */
#define SNUGRT_NONE UINT32_MAX

typedef struct {
    int width, height;
} SnugrtSize;

typedef struct {
    int x, y, width, height;
} SnugrtRect;

/* ---- Sheets: an .snb file, read in place. Nothing here allocates. ---- */

typedef enum { SNUGRT_SAMPLING_LINEAR, SNUGRT_SAMPLING_NEAREST } SnugrtSampling;
typedef enum { SNUGRT_WRAP_CLAMP, SNUGRT_WRAP_REPEAT, SNUGRT_WRAP_MIRROR } SnugrtWrap;
typedef enum { SNUGRT_TURN_NONE, SNUGRT_TURN_CLOCKWISE, SNUGRT_TURN_ANTICLOCKWISE } SnugrtTurn;
typedef enum { SNUGRT_PLAY_LOOP, SNUGRT_PLAY_ONCE, SNUGRT_PLAY_PING_PONG } SnugrtPlayback;

enum { SNUGRT_SCALE_FULL = 10000 };

typedef struct {
    const char *name; /* its file's, less the extension: "ui@2x" */
    uint32_t scale;   /* SNUGRT_SCALE_FULL is 100% */
    SnugrtSampling sampling;
    SnugrtWrap wrap;
    bool premultiplied;
    bool mipmaps;
    uint32_t page_count, frame_count, clip_count, emitter_count;
    struct {
        const uint8_t *records;
        uint32_t count, record_size;
    } sections[10]; /* private */
} SnugrtSheet;

typedef struct {
    const char *name;
    SnugrtSize size;
    uint32_t first_texture, texture_count; /* alternatives, best first */
} SnugrtPage;

/* File names are relative to the sheet's folder. */
typedef struct {
    const char *file;
    const char *alpha_file; /* a grey image that holds the alpha, or NULL */
    const char *format;     /* "astc-6x6", "png" */
    const char *container;  /* "ktx"; NULL if the format is a kind of file itself */
} SnugrtTexture;

typedef struct {
    const char *name;
    uint32_t page;
    SnugrtSize page_size;
    uint32_t scale;  /* its sheet's */
    SnugrtRect rect; /* x and y in the page, with the upright size */
    SnugrtTurn turn;
    int trim_x, trim_y; /* where the kept box lies in the source */
    SnugrtSize source;
    bool has_pivot, has_nine_slice;
    double pivot_x, pivot_y;      /* as shares of the source's size; its centre if it has none */
    int left, top, right, bottom; /* the nine-slice's borders */
    uint32_t glyph;               /* in a font, the character; else 0 */
} SnugrtFrame;

typedef struct {
    const char *name;
    double rate; /* ticks a second */
    SnugrtPlayback playback;
    uint32_t first_step, step_count;
} SnugrtClip;

typedef struct {
    const char *label, *event; /* or NULL */
    uint32_t frame;
    uint32_t hold; /* in ticks */
} SnugrtStep;

typedef struct {
    const char *name;
    uint32_t frame;
    uint32_t first_property, property_count;
} SnugrtEmitter;

typedef enum { SNUGRT_REAL, SNUGRT_INTEGER, SNUGRT_BOOLEAN, SNUGRT_TEXT } SnugrtPropertyType;

typedef struct {
    const char *key;
    const char *text;
    SnugrtPropertyType type;
    int64_t integer; /* of an integer or a boolean */
    double number;   /* of anything but text */
} SnugrtProperty;

/* Checks the whole file, so that no later call can fail. The bytes may have any alignment, and must outlive
 * the sheet and all text taken from it. */
SnugrtStatus snugrt_sheet_open(SnugrtSheet *sheet, const void *bytes, size_t size);

/* An index must be below the sheet's count, or in the range that a page, clip or emitter gives. */
SnugrtPage snugrt_sheet_page(const SnugrtSheet *sheet, uint32_t index);
SnugrtTexture snugrt_sheet_texture(const SnugrtSheet *sheet, uint32_t index);
SnugrtFrame snugrt_sheet_frame(const SnugrtSheet *sheet, uint32_t index);
SnugrtClip snugrt_sheet_clip(const SnugrtSheet *sheet, uint32_t index);
SnugrtStep snugrt_sheet_step(const SnugrtSheet *sheet, uint32_t index);
SnugrtEmitter snugrt_sheet_emitter(const SnugrtSheet *sheet, uint32_t index);
SnugrtProperty snugrt_sheet_property(const SnugrtSheet *sheet, uint32_t index);

/* Each gives an index, or SNUGRT_NONE. */
uint32_t snugrt_sheet_find_frame(const SnugrtSheet *sheet, const char *name);
uint32_t snugrt_sheet_find_clip(const SnugrtSheet *sheet, const char *name);
uint32_t snugrt_sheet_find_emitter(const SnugrtSheet *sheet, const char *name);
uint32_t snugrt_sheet_find_property(const SnugrtSheet *sheet, uint32_t emitter, const char *key);

/* An emitter's setting, or `fallback` if it has no number under that key. */
double snugrt_sheet_emitter_number(const SnugrtSheet *sheet, uint32_t emitter, const char *key,
                                   double fallback);

/* ---- Quads: in pixels of the art at 100%, whatever the sheet's scale, with the pivot at the origin. ---- */

typedef struct {
    float x, y, u, v;
} SnugrtCorner;

typedef struct {
    SnugrtCorner corners[4]; /* top left, top right, bottom right, bottom left */
} SnugrtQuad;

SnugrtQuad snugrt_frame_quad(const SnugrtFrame *frame);

/* The frame stretched to a size, and how many quads that took. Borders keep their size while they fit. */
size_t snugrt_frame_nine_slice(const SnugrtFrame *frame, float width, float height, SnugrtQuad quads[9]);

/* ---- Playing clips ---- */

typedef struct {
    uint32_t frame; /* the one to draw */
    uint32_t step;  /* counted from the clip's first */
    bool finished;  /* only a clip that plays once finishes */
    /* private */
    const SnugrtSheet *sheet;
    SnugrtClip clip;
    uint64_t position;
    double ticks, lap_ticks;
    bool announced;
} SnugrtPlayer;

/* Starts at the step with that label, or at the first if `label` is NULL. False if no step has it. */
bool snugrt_player_start(SnugrtPlayer *player, const SnugrtSheet *sheet, uint32_t clip, const char *label);

/* Moves on, and gives the event of each step reached, in order, to `on_event`, which may be NULL. Whole laps
 * that a long pause skips are silent. */
void snugrt_player_advance(SnugrtPlayer *player, double seconds,
                           void (*on_event)(void *user, const char *event), void *user);

/* ---- Texture files: astc, pkm, pvr, pvr2, ktx and dds, read in place. ---- */

typedef struct {
    const char *id; /* "etc2-rgba" */
    int block_width, block_height, block_bytes;
    uint32_t gl_internal_format;
    uint32_t gl_format, gl_type; /* 0 if it is compressed */
} SnugrtFormat;

/* NULL for a kind of image file, such as "png". "etc1-alpha" gives "etc1", the format of both its planes. */
const SnugrtFormat *snugrt_format_find(const char *id);

enum { SNUGRT_MAX_LEVELS = 16 };

typedef struct {
    SnugrtSize size;
    const uint8_t *bytes;
    size_t byte_count;
} SnugrtLevel;

typedef struct {
    const SnugrtFormat *format;
    int row_alignment; /* for GL_UNPACK_ALIGNMENT */
    uint32_t level_count;
    SnugrtLevel levels[SNUGRT_MAX_LEVELS]; /* largest first */
} SnugrtImage;

SnugrtStatus snugrt_image_open(SnugrtImage *image, const void *bytes, size_t size);

/* ---- The library: all loaded sheets, and their textures' lifetimes. ---- */

/* A page in the GPU's memory. The handles mean whatever the game likes. */
typedef struct {
    uintptr_t colour, alpha; /* `alpha` is for a separate plane */
    bool premultiplied;
    size_t bytes;
} SnugrtGpuTexture;

typedef struct {
    const SnugrtSheet *sheet;
    void *sheet_user; /* as given to snugrt_library_add: its folder, say */
    uint32_t page;
    SnugrtTexture texture;
} SnugrtLoad;

/* These must not call the library. */
typedef struct {
    void *user;
    bool (*supports)(void *user, const SnugrtTexture *texture); /* NULL: every one */
    /* If it fails, the next alternative is tried. `loaded->premultiplied` comes filled in. */
    bool (*load)(void *user, const SnugrtLoad *request, SnugrtGpuTexture *loaded);
    void (*unload)(void *user, const SnugrtGpuTexture *loaded);
} SnugrtDevice;

/* A page that is held, protected or drawn since the last collection is kept, whatever these say. */
typedef struct {
    uint32_t idle_frames;   /* any other is released once this many game frames have not drawn it */
    size_t budget;          /* or sooner, least recently drawn first, to keep within these bytes; 0: none */
    bool keep_until_budget; /* only the budget releases pages: for the web, where loading is a download */
} SnugrtPolicy;

typedef struct SnugrtLibrary SnugrtLibrary;
typedef struct SnugrtAtlas SnugrtAtlas; /* a sheet in a library */

typedef struct {
    SnugrtAtlas *atlas;
    uint32_t frame;
} SnugrtSprite;

/* NULL if memory is short, as for every `_new` below. */
SnugrtLibrary *snugrt_library_new(const SnugrtDevice *device, SnugrtPolicy policy);
void snugrt_library_free(SnugrtLibrary *library);
void snugrt_library_set_policy(SnugrtLibrary *library, SnugrtPolicy policy);

/* Opens an .snb file, whose bytes must stay until it is removed. Loads no texture. `atlas` may be NULL. */
SnugrtStatus snugrt_library_add(SnugrtLibrary *library, const void *bytes, size_t size, void *sheet_user,
                                SnugrtAtlas **atlas);

/* Unloads its pages and ends its sprites. False, with nothing done, while it is held or protected. */
bool snugrt_library_remove(SnugrtLibrary *library, SnugrtAtlas *atlas);

/* Finds `name`, `sheet.name` or `sheet#name`, the sheet being named without its scale: "ui" for "ui@2x". The
 * sheet added last wins, and a frame's whole name wins over a reading as sheet and name. */
bool snugrt_library_find(const SnugrtLibrary *library, const char *name, SnugrtSprite *sprite);

/* The same for clips and emitters: the atlas that has it, or NULL. */
SnugrtAtlas *snugrt_library_find_clip(const SnugrtLibrary *library, const char *name, uint32_t *clip);
SnugrtAtlas *snugrt_library_find_emitter(const SnugrtLibrary *library, const char *name, uint32_t *emitter);

/* Ends a game frame and releases what the policy says. Call it after the last batch is flushed. */
void snugrt_library_collect(SnugrtLibrary *library);

/* The bytes of all loaded pages. */
size_t snugrt_library_bytes(const SnugrtLibrary *library);

const SnugrtSheet *snugrt_atlas_sheet(const SnugrtAtlas *atlas);

/* Loads every page now; false if one failed. */
bool snugrt_atlas_preload(SnugrtAtlas *atlas);

/* Keeps its pages, once loaded, until called again with false. */
void snugrt_atlas_protect(SnugrtAtlas *atlas, bool protect);

/* Holds are counted. They keep a page that is loaded, and do not load it. */
void snugrt_sprite_hold(SnugrtSprite sprite);
void snugrt_sprite_release(SnugrtSprite sprite);

/* Gives what drawing takes, loads the page if need be, and counts it as drawn. False if no alternative loads;
 * they are tried again after `idle_frames`, or by preloading. */
bool snugrt_sprite_use(SnugrtSprite sprite, SnugrtFrame *frame, SnugrtGpuTexture *texture);

/* Where the game has copied a frame's pixels, as they lay in its page. */
typedef struct {
    SnugrtGpuTexture texture;
    SnugrtSize page_size;
    int x, y;
} SnugrtCopy;

/* From now on the sprite is drawn from the copy, and neither holding nor drawing it keeps its own page. NULL
 * sends it back. False if memory is short. */
bool snugrt_sprite_set_copy(SnugrtSprite sprite, const SnugrtCopy *copy);

/* ---- Batching: one draw call for each run of quads that share a texture. ---- */

typedef struct {
    float x, y, u, v;
    uint8_t colour[4];
} SnugrtVertex;

/* (x, y) goes to (xx x + xy y + x0, yx x + yy y + y0). */
typedef struct {
    float xx, yx, xy, yy, x0, y0;
    uint8_t colour[4]; /* red, green, blue and straight alpha; premultiplied for a texture that is */
} SnugrtPose;

/* Upright, at full size and untinted. */
SnugrtPose snugrt_pose_at(float x, float y);

/* Fill in the first four members and zero the rest. */
typedef struct {
    SnugrtVertex *vertices; /* the game's own buffer, of four for each quad */
    size_t capacity;        /* in quads, at least 1 */
    void (*draw)(void *user, const SnugrtGpuTexture *texture, const SnugrtVertex *vertices,
                 size_t quad_count);
    void *user;
    size_t draw_calls; /* so far; the game may reset it */
    size_t quad_count; /* waiting to be drawn */
    SnugrtGpuTexture texture;
} SnugrtBatch;

void snugrt_batch_add(SnugrtBatch *batch, const SnugrtGpuTexture *texture, const SnugrtQuad *quads,
                      size_t count, const SnugrtPose *pose);

/* These use the sprite, and fail if that does. */
bool snugrt_batch_add_sprite(SnugrtBatch *batch, SnugrtSprite sprite, const SnugrtPose *pose);
bool snugrt_batch_add_nine_slice(SnugrtBatch *batch, SnugrtSprite sprite, float width, float height,
                                 const SnugrtPose *pose);

/* Draws what is waiting: at the end of a game frame, and before changing any other state of the GPU. */
void snugrt_batch_flush(SnugrtBatch *batch);

/* ---- Free space: places rectangles round those that are already there. ---- */

/* It refuses only what fits nowhere, and the same calls give the same places. */
typedef struct SnugrtSpace SnugrtSpace;

enum { SNUGRT_MAX_SPACE = 32767 };

/* NULL also if a side is above SNUGRT_MAX_SPACE. */
SnugrtSpace *snugrt_space_new(SnugrtSize size);
void snugrt_space_free(SnugrtSpace *space);

/* Takes exactly these rectangles, or none of them: SNUGRT_ERROR_NO_ROOM if one is empty, lies outside or
 * overlaps anything. Many at once are quicker than one by one. */
SnugrtStatus snugrt_space_reserve(SnugrtSpace *space, const SnugrtRect *rects, size_t count);

/* Takes the place that enlarges the extent least, and of those the snuggest. If `may_turn` let it turn the
 * rectangle, `place` has the width and height exchanged. */
SnugrtStatus snugrt_space_allocate(SnugrtSpace *space, SnugrtSize size, bool may_turn, SnugrtRect *place);

/* Takes the smallest gap that will do, whatever the extent. A strip no thicker than `slack` that would be
 * left beside or below it becomes part of `place`. */
SnugrtStatus snugrt_space_allocate_quickly(SnugrtSpace *space, SnugrtSize size, SnugrtSize slack,
                                           SnugrtRect *place);

/* False, with nothing done, unless all of `rect` is taken. */
bool snugrt_space_release(SnugrtSpace *space, SnugrtRect rect);

/* From the origin to the furthest edges of what is taken. */
SnugrtSize snugrt_space_extent(const SnugrtSpace *space);

/* ---- A dynamic atlas, for text labels and downloaded images. The game keeps the textures. ---- */

typedef struct SnugrtDynamic SnugrtDynamic;

/* A place never moves. */
typedef struct {
    uint32_t page;     /* pages open in order, from 0 */
    SnugrtRect rect;   /* the image */
    SnugrtRect upload; /* the image with its padding, which may hold old pixels and must be sent clear */
} SnugrtPlace;

/* `padding` is the least distance between two images. With it, a side is at most SNUGRT_MAX_SPACE. */
SnugrtDynamic *snugrt_dynamic_new(SnugrtSize page_size, int padding, uint32_t max_pages);
void snugrt_dynamic_free(SnugrtDynamic *atlas);

/* Finds room for an image, which the game then uploads. The key is copied. An image that has the key already
 * is removed first, even if the new one then finds no room. */
SnugrtStatus snugrt_dynamic_add(SnugrtDynamic *atlas, const char *key, SnugrtSize size, SnugrtPlace *place);
bool snugrt_dynamic_find(const SnugrtDynamic *atlas, const char *key, SnugrtPlace *place);
bool snugrt_dynamic_remove(SnugrtDynamic *atlas, const char *key);

/* A frame to make quads from, with its pivot at the top left. */
SnugrtFrame snugrt_dynamic_frame(const SnugrtDynamic *atlas, const SnugrtPlace *place);

#ifdef __cplusplus
}
#endif
