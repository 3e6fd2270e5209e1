/* What one atlas costs at each of its scales, and what is wrong with it. A worker makes it, and it never
 * changes. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    int scale;
    guint page_count;
    guint64 gpu_bytes, download_bytes;
} SnugFigures;

typedef struct {
    SnugHash inputs;
    SnugAtlas *atlas;         /* at the largest scale */
    const SnugFrame *largest; /* or NULL */
    GArray *figures;          /* SnugFigures, in rising order of scale */
    gboolean has_textures;    /* FALSE while `auto` is yet to be chosen, so that its memory is unknown */
    gboolean is_weighed;      /* it has its textures and its download sizes */
    GPtrArray *problems;      /* apart from its plan's */
    GPtrArray *advice;
} SnugSummary;

/* Gives `earlier`, which may be NULL, if that still holds. These two return NULL only if cancelled. */
SnugSummary *snug_summary_update(SnugCache *cache, SnugPlan *plan, SnugSummary *earlier,
                                 GCancellable *cancellable);

/* This encodes every page, so it blocks for long. */
SnugSummary *snug_summary_weigh(SnugCache *cache, SnugSummary *summary, GCancellable *cancellable);

SnugSummary *snug_summary_ref(SnugSummary *summary);
void snug_summary_unref(SnugSummary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugSummary, snug_summary_unref)

/* Those of its nearest scale. */
const SnugFigures *snug_summary_figures(const SnugSummary *summary, int scale);

/* As snug_atlas_build(), but with the texture `auto` it takes `guess`, or PNG if that is NULL. */
SnugAtlas *snug_atlas_build_at_once(SnugCache *cache, SnugPlan *plan, int scale, const SnugTextureList *guess,
                                    GCancellable *cancellable);
