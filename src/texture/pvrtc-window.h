/* A rectangle of PVRTC words that is fitted by itself: a tile, and a margin of words that its own blend with.
 */
#pragma once

#include "texture/lanes.h"
#include "texture/pvrtc.h"

enum {
    SNUG_PVRTC_TILE = 16,
    SNUG_PVRTC_MARGIN = 2,
    SNUG_PVRTC_SPAN = SNUG_PVRTC_TILE + 2 * SNUG_PVRTC_MARGIN,
    SNUG_PVRTC_WORDS = SNUG_PVRTC_SPAN * SNUG_PVRTC_SPAN,
    SNUG_PVRTC_TEXELS = SNUG_PVRTC_WORDS * 8 * 4,
};

/* All that a window's result depends on. Words and texels run row by row, without gaps. */
typedef struct {
    int columns, rows;
    SnugRect tile;  /* the words that are wanted */
    int word_width; /* in texels */
    gboolean premultiplied;
    int sweeps; /* none if only the weights are to be chosen */
    guint8 settled[SNUG_PVRTC_WORDS];
    guint32 colours[SNUG_PVRTC_WORDS]; /* the upper half of each settled word */
    guint8 texels[4 * SNUG_PVRTC_TEXELS];
} SnugPvrtcTask;

typedef float SnugPvrtcPlane[SNUG_PVRTC_TEXELS];

typedef struct {
    int columns, rows;
    int word_width, width, count; /* in texels */
    gboolean may_clear;
    float ends[SNUG_PVRTC_WORDS][2][4]; /* each word's A and B, from 0 to 255 */
    guint8 modes[SNUG_PVRTC_WORDS];     /* at 4 bits the mode flag, at 2 a SnugPvrtcFill */

    SnugPvrtcPlane wanted[4];
    SnugPvrtcPlane colour_matters, alpha_matters;
    SnugPvrtcPlane weight;      /* of B, from 0 to 1 */
    SnugPvrtcPlane cleared;     /* 1 where the word forces alpha to zero */
    SnugPvrtcPlane miss[4];     /* wanted, less what A, B and the weight give */
    SnugPvrtcPlane spread[4];   /* B less A */
    SnugPvrtcPlane curve, pull; /* a weight w costs (curve × w - 2 × pull) × w more than 0 does */
} SnugPvrtcWindow;

/* Writes the tile's words by rows: their colours after some sweeps or, with none, their weights too. */
void snug_pvrtc_fit(const SnugPvrtcTask *task, guint64 *words);

/* Chooses each word's mode and weights for the present colours, and brings the misses up to date. */
void snug_pvrtc_choose_weights(SnugPvrtcWindow *window);

/* The lower 33 bits of the word in that column and row. */
guint64 snug_pvrtc_pack_weights(const SnugPvrtcWindow *window, int column, int row);
