/* What a texture format does to an atlas. These block, are cached, and may run on any thread. */
#pragma once

#include "atlas/atlas.h"

#include <math.h>

/* Start from SNUG_MEASURE_NONE, and add pages to it. */
typedef struct {
    guint64 file_bytes, download_bytes;
    double squared_error; /* over the sprites' own pixels */
    guint64 pixel_count;
    double worst_psnr; /* infinite while nothing is damaged */
    int worst_frame;   /* -1 likewise */
} SnugMeasure;

#define SNUG_MEASURE_NONE ((SnugMeasure){.worst_psnr = INFINITY, .worst_frame = -1})

gboolean snug_measure_add_page(SnugCache *cache, const SnugAtlas *atlas, guint page,
                               SnugTextureChoice texture, SnugMeasure *measure, GCancellable *cancellable,
                               GError **error);

/* Every page, in the first texture, and the loose files. The figures are kept in `cache`, and the far larger
 * encoded pages and blocks in `page_cache`, which may be the same. */
gboolean snug_measure_atlas(SnugCache *cache, SnugCache *page_cache, const SnugAtlas *atlas,
                            SnugMeasure *measure, GCancellable *cancellable, GError **error);

void snug_measure_add(SnugMeasure *sum, const SnugMeasure *more);

/* In dB; infinite if nothing is lost. */
double snug_measure_psnr(const SnugMeasure *measure);

/* The page as the GPU will see it. It is premultiplied if the `alpha` setting says so. */
SnugImage *snug_atlas_decode(SnugCache *cache, const SnugAtlas *atlas, guint page, SnugTextureChoice texture,
                             GCancellable *cancellable, GError **error);
