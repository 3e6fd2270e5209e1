/* The step that the ETC modes with four colours share. It works on eight candidates at once: one in each
 * lane, each with its own table of offsets. */
#pragma once

#include "texture/etc.h"

/* A half has one centre for its four colours. The T and H modes have two. */
typedef struct {
    SnugLanes channels[2][3];
} SnugEtcCentres;

typedef struct {
    SnugEtcCentres centres;
    SnugLanes error;
    SnugEtcCentres better; /* where the centres should move, if every texel keeps its colour */
} SnugEtcFit;

/* The first `split` colours lie round the first centre, and the rest round the second. */
typedef struct {
    const SnugLanes *offsets;
    int split;
} SnugEtcShape;

/* Sets the rest of `fit` from its centres. */
void snug_etc_measure(const SnugEtcTexels *texels, SnugEtcShape shape, SnugEtcFit *fit);

/* Measures the nearest centres that have `bits` bits a channel. `wanted` may be part of `fit`. */
void snug_etc_measure_rounded(const SnugEtcTexels *texels, SnugEtcShape shape, const SnugEtcCentres *wanted,
                              int bits, SnugEtcFit *fit);

/* The same, but changes only the lanes that it improves. */
void snug_etc_improve(const SnugEtcTexels *texels, SnugEtcShape shape, const SnugEtcCentres *wanted, int bits,
                      SnugEtcFit *fit);

static inline void
snug_etc_clear_texels(SnugEtcTexels *texels)
{
    texels->count = 0;
    texels->total_weight = texels->sums[0] = texels->sums[1] = texels->sums[2] = 0;
}

static inline void
snug_etc_add_texel(SnugEtcTexels *texels, const float colour[3], float weight)
{
    for (int c = 0; c < 3; c++) {
        texels->colours[texels->count][c] = colour[c];
        texels->sums[c] += weight * colour[c];
    }
    texels->weights[texels->count++] = weight;
    texels->total_weight += weight;
}
