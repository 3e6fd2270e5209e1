/* What an atlas costs in memory. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    const SnugTextureFormat *format;
    gboolean fits; /* FALSE if its size rules leave some frame without a page */
    guint page_count;
    guint64 gpu_bytes, gpu_bytes_with_mipmaps;
} SnugFormatCost;

typedef struct {
    guint64 bytes;     /* every frame as an RGBA8888 texture of its own, untrimmed */
    guint64 pot_bytes; /* the same, each padded to powers of two */
} SnugLooseCost;

SnugLooseCost snug_atlas_loose_cost(const SnugAtlas *atlas);

/* As it is laid out, in its first texture, with mipmaps if they are on. */
guint64 snug_atlas_gpu_bytes(const SnugAtlas *atlas);

/* The frames, laid out for `format` alone, in the container that the settings give it. NULL only if
 * cancelled. */
SnugAtlas *snug_atlas_for_format(SnugCache *cache, SnugAtlas *atlas, const SnugTextureFormat *format,
                                 GCancellable *cancellable);

/* Of its first texture. */
SnugFormatCost snug_atlas_format_cost(const SnugAtlas *atlas);

/* A SnugFormatCost for every row of the formats table, each on the layout that choosing it would give. This
 * packs once for each set of size rules, so it blocks for a while. NULL only if cancelled. */
GArray *snug_atlas_costs(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable);

/* Adds a problem for each of the plan's budgets that these figures, for one scale, go over. */
void snug_check_budgets(const SnugPlan *plan, int scale, guint64 gpu_bytes, guint64 download_bytes,
                        GPtrArray *problems);
