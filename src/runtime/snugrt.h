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

/* ---- Free space: places rectangles round those that are already there. ---- */

/* It knows every free rectangle, so it refuses only what fits nowhere. The same calls give the same places.
 */
typedef struct SnugrtSpace SnugrtSpace;

/* NULL if memory is short, as for every `_new` below. */
SnugrtSpace *snugrt_space_new(SnugrtSize size);
void snugrt_space_free(SnugrtSpace *space);

/* Takes exactly these rectangles, or none of them: SNUGRT_ERROR_NO_ROOM if one is empty, lies outside or
 * overlaps anything. Each call goes over all that is taken, so pass many at once. */
SnugrtStatus snugrt_space_reserve(SnugrtSpace *space, const SnugrtRect *rects, size_t count);

/* Takes the place that enlarges the extent least, and of those the snuggest. If `may_turn` let it turn the
 * rectangle, `place` has the width and height exchanged. */
SnugrtStatus snugrt_space_allocate(SnugrtSpace *space, SnugrtSize size, bool may_turn, SnugrtRect *place);

/* Gives back a rectangle that was reserved or allocated. */
void snugrt_space_release(SnugrtSpace *space, SnugrtRect rect);

/* From the origin to the furthest edges of what is taken. */
SnugrtSize snugrt_space_extent(const SnugrtSpace *space);

#ifdef __cplusplus
}
#endif
