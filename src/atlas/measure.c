#include "atlas/measure.h"

#include "atlas/encode.h"
#include "base/parallel.h"
#include "project/rules.h"

SnugImage *
snug_atlas_decode(SnugCache *cache, const SnugAtlas *atlas, guint page, SnugTextureChoice texture,
                  GCancellable *cancellable, GError **error)
{
    g_autoptr(SnugEncodedPage) encoded =
        snug_atlas_encode(cache, atlas, page, texture, NULL, cancellable, error);
    return encoded ? snug_texture_decode(encoded->texture, error) : NULL;
}

void
snug_measure_add(SnugMeasure *sum, const SnugMeasure *more)
{
    sum->file_bytes += more->file_bytes;
    sum->download_bytes += more->download_bytes;
    sum->squared_error += more->squared_error;
    sum->pixel_count += more->pixel_count;
    if (more->worst_psnr < sum->worst_psnr) {
        sum->worst_psnr = more->worst_psnr;
        sum->worst_frame = more->worst_frame;
    }
}

double
snug_measure_psnr(const SnugMeasure *measure)
{
    return snug_texture_psnr(measure->squared_error, measure->pixel_count);
}

/* Its `worst_frame` counts the page's own regions, so that it holds for any atlas with such a page. */
static gboolean
measure_damage(const SnugAtlas *atlas, guint page, const SnugEncodedPage *encoded, SnugMeasure *measure,
               GError **error)
{
    gboolean is_exact = encoded->format->lossless && encoded->format->alpha == SNUG_ALPHA_FULL;
    g_autoptr(SnugImage) decoded = is_exact ? NULL : snug_texture_decode(encoded->texture, error);
    if (!decoded && !is_exact)
        return FALSE;
    SnugAlphaMode alpha = encoded->premultiplied ? SNUG_ALPHA_MODE_PREMULTIPLY : SNUG_ALPHA_MODE_CLEAR;
    g_autoptr(SnugImage) original = decoded ? snug_atlas_compose(atlas, page, alpha) : NULL;
    const GArray *regions = snug_atlas_page(atlas, page)->regions;
    for (guint i = 0; i < regions->len; i++) {
        SnugRect rect = snug_atlas_region(atlas, g_array_index(regions, guint, i))->rect;
        SnugMeasure sprite = {.pixel_count = (guint64)rect.width * (guint64)rect.height,
                              .worst_frame = (int)i};
        sprite.squared_error =
            decoded ? snug_texture_squared_error(original, decoded, rect, encoded->premultiplied) : 0;
        sprite.worst_psnr = snug_measure_psnr(&sprite);
        snug_measure_add(measure, &sprite);
    }
    return TRUE;
}

static SnugMeasure *
measure_page(SnugCache *cache, SnugCache *page_cache, const SnugAtlas *atlas, guint page,
             SnugTextureChoice texture, GCancellable *cancellable, GError **error)
{
    const SnugTarget *target = atlas->plan->settings.targets.items[0];
    SnugHash key =
        snug_hash_more(snug_atlas_encoding_key(atlas, page, texture, target), target->id, strlen(target->id));
    SnugMeasure *known = snug_cache_get(cache, key);
    if (known)
        return known;
    g_autoptr(SnugEncodedPage) encoded =
        snug_atlas_encode(page_cache, atlas, page, texture, target, cancellable, error);
    SnugMeasure measure = SNUG_MEASURE_NONE;
    if (!encoded || g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !measure_damage(atlas, page, encoded, &measure, error))
        return NULL;
    measure.file_bytes = snug_encoded_page_file_bytes(encoded);
    measure.download_bytes = snug_encoded_page_download_bytes(encoded);
    known = g_atomic_rc_box_dup(sizeof measure, &measure);
    snug_cache_put(cache, key, known, sizeof measure, g_atomic_rc_box_release);
    return known;
}

static gboolean
add_page(SnugCache *cache, SnugCache *page_cache, const SnugAtlas *atlas, guint page,
         SnugTextureChoice texture, SnugMeasure *measure, GCancellable *cancellable, GError **error)
{
    SnugMeasure *known = measure_page(cache, page_cache, atlas, page, texture, cancellable, error);
    if (!known)
        return FALSE;
    SnugMeasure more = *known;
    g_atomic_rc_box_release(known);
    if (more.worst_frame >= 0) {
        guint region = g_array_index(snug_atlas_page(atlas, page)->regions, guint, more.worst_frame);
        more.worst_frame = (int)snug_atlas_region(atlas, region)->frame;
    }
    snug_measure_add(measure, &more);
    return TRUE;
}

gboolean
snug_measure_add_page(SnugCache *cache, const SnugAtlas *atlas, guint page, SnugTextureChoice texture,
                      SnugMeasure *measure, GCancellable *cancellable, GError **error)
{
    return add_page(cache, cache, atlas, page, texture, measure, cancellable, error);
}

typedef struct {
    SnugMeasure measure;
    GError *error;
} PageResult;

typedef struct {
    SnugCache *cache, *page_cache;
    const SnugAtlas *atlas;
    GCancellable *cancellable;
    PageResult *results;
} Job;

static void
measure_one(guint page, gpointer data)
{
    const Job *job = data;
    PageResult *result = &job->results[page];
    *result = (PageResult){SNUG_MEASURE_NONE};
    add_page(job->cache, job->page_cache, job->atlas, page, job->atlas->textures.items[0], &result->measure,
             job->cancellable, &result->error);
}

gboolean
snug_measure_atlas(SnugCache *cache, SnugCache *page_cache, const SnugAtlas *atlas, SnugMeasure *measure,
                   GCancellable *cancellable, GError **error)
{
    *measure = SNUG_MEASURE_NONE;
    measure->file_bytes = measure->download_bytes = snug_atlas_loose_file_bytes(cache, atlas, cancellable);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;

    /* PNG-8, WebP, JPEG and gzip keep to one thread a page. */
    g_autofree PageResult *results = g_new(PageResult, atlas->pages->len + 1);
    snug_parallel_for(atlas->pages->len, measure_one, &(Job){cache, page_cache, atlas, cancellable, results});
    gboolean is_whole = TRUE;
    for (guint page = 0; page < atlas->pages->len; page++) {
        snug_measure_add(measure, &results[page].measure);
        if (results[page].error && is_whole) {
            g_propagate_error(error, g_steal_pointer(&results[page].error));
            is_whole = FALSE;
        }
        g_clear_error(&results[page].error);
    }
    return is_whole;
}
