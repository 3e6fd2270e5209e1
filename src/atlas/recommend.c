#include "atlas/recommend.h"

#include "atlas/cost.h"
#include "atlas/encode.h"
#include "atlas/fingerprint.h"
#include "atlas/measure.h"
#include "project/rules.h"

enum { SAMPLE_SIZE = 12 };

typedef struct {
    SnugAtlas *atlas;
    GArray *witnesses; /* guint: frames to try first, since one failure rules a format out */
} Scale;

typedef struct {
    SnugCache *cache;
    const SnugSettings *settings;
    GArray *scales;
    GCancellable *cancellable;
} Job;

static void
clear_scale(gpointer data)
{
    Scale *scale = data;
    snug_atlas_unref(scale->atlas);
    g_array_unref(scale->witnesses);
}

static gboolean
is_candidate(const Job *job, const SnugTextureFormat *format)
{
    /* Other image files take as much memory as PNG. */
    if (!(format->platforms & job->settings->platforms) || format->family == SNUG_FAMILY_IMAGE ||
        format->block_bytes == 4)
        return FALSE;
    /* An Egret resource file lists one texture, so no fallback could serve the other platforms. */
    if (*job->settings->egret_resources && snug_settings_has_target(job->settings, "egret") &&
        (format->platforms & job->settings->platforms) != job->settings->platforms)
        return FALSE;
    for (guint i = 0; i < job->settings->targets.count; i++) {
        const char *caveat = NULL;
        if (!snug_target_choose_container(job->settings->targets.items[i], &(SnugTextureChoice){format},
                                          job->settings->mipmaps, &caveat, NULL))
            return FALSE;
    }
    return TRUE;
}

static guint
count_faults(const SnugAtlas *atlas)
{
    guint count = 0;
    for (guint i = 0; i < atlas->problems->len; i++)
        count += snug_problem_blocks_export(atlas->problems->pdata[i]);
    return count;
}

/* With gpu_bytes summed over the scales. It does not fit if it would bring a problem that PNG does not. */
static SnugFormatCost
cost_of(const Job *job, const SnugTextureFormat *format)
{
    SnugFormatCost cost = {format, TRUE};
    for (guint i = 0; i < job->scales->len && cost.fits; i++) {
        SnugAtlas *plain = g_array_index(job->scales, Scale, i).atlas;
        g_autoptr(SnugAtlas) atlas = snug_atlas_for_format(job->cache, plain, format, job->cancellable);
        cost.fits = atlas && count_faults(atlas) <= count_faults(plain);
        cost.gpu_bytes += atlas ? snug_atlas_gpu_bytes(atlas) : 0;
    }
    return cost;
}

static int
compare_costs(gconstpointer first, gconstpointer second)
{
    const SnugFormatCost *a = first, *b = second;
    return (a->gpu_bytes > b->gpu_bytes) - (a->gpu_bytes < b->gpu_bytes);
}

/* The candidates that take less memory than `plain`, the cheapest first. */
static GArray *
list_candidates(const Job *job, const SnugTextureFormat *plain)
{
    GArray *costs = g_array_new(FALSE, FALSE, sizeof(SnugFormatCost));
    guint64 plain_bytes = cost_of(job, plain).gpu_bytes;
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        const SnugTextureFormat *format = snug_texture_format_at(i);
        SnugFormatCost cost = is_candidate(job, format) ? cost_of(job, format) : (SnugFormatCost){};
        if (cost.fits && cost.gpu_bytes < plain_bytes)
            g_array_append_val(costs, cost);
    }
    g_array_sort(costs, compare_costs);
    return costs;
}

/* Where a sprite has its blocks to itself, encoding it alone gives what encoding the page would. */
static gboolean
witnesses_pass(const Job *job, const SnugAtlas *atlas, const GArray *witnesses)
{
    const SnugTextureFormat *format = atlas->textures.items[0].format;
    for (guint i = 0; i < witnesses->len && format->block.width > 1; i++) {
        int region = snug_atlas_frame(atlas, g_array_index(witnesses, guint, i))->region;
        if (region >= 0 && snug_atlas_try_region(job->cache, atlas, snug_atlas_region(atlas, region),
                                                 job->cancellable) < job->settings->quality_floor)
            return FALSE;
    }
    return TRUE;
}

static gboolean
pages_pass(const Job *job, const SnugAtlas *atlas, SnugTextureChoice texture, GArray *witnesses)
{
    SnugMeasure measure = SNUG_MEASURE_NONE;
    for (guint page = 0; page < atlas->pages->len && !texture.format->lossless; page++) {
        if (!snug_measure_add_page(job->cache, atlas, page, texture, &measure, job->cancellable, NULL))
            return FALSE;
        if (measure.worst_psnr < job->settings->quality_floor) {
            g_array_prepend_vals(witnesses, &(guint){(guint)measure.worst_frame}, 1);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean
meets_floor(const Job *job, const SnugTextureList *textures)
{
    for (guint i = 0; i < job->scales->len; i++) {
        const Scale *scale = &g_array_index(job->scales, Scale, i);
        g_autoptr(SnugAtlas) atlas =
            snug_atlas_rearrange(job->cache, scale->atlas, textures, job->cancellable);
        if (!atlas || count_faults(atlas) > count_faults(scale->atlas) ||
            !witnesses_pass(job, atlas, scale->witnesses))
            return FALSE;
        for (guint j = textures->count; j-- > 0;)
            if (!pages_pass(job, atlas, textures->items[j], scale->witnesses))
                return FALSE;
    }
    return TRUE;
}

static SnugTextureList
choose(const Job *job, const SnugTextureFormat *plain)
{
    g_autoptr(GArray) costs = list_candidates(job, plain);
    for (guint i = 0; i < costs->len; i++) {
        const SnugTextureFormat *best = g_array_index(costs, SnugFormatCost, i).format;
        SnugTextureList safe = {2, {{best}, {plain}}};
        if (!meets_floor(job, &safe))
            continue;
        for (guint j = i + 1; j < costs->len; j++) {
            const SnugTextureFormat *fallback = g_array_index(costs, SnugFormatCost, j).format;
            SnugTextureList pair = {2, {{best}, {fallback}}};
            /* One that needs square pages would make the first format's pages larger too. */
            if (fallback->family != best->family && !fallback->pot_square &&
                (fallback->platforms & job->settings->platforms) == job->settings->platforms &&
                meets_floor(job, &pair))
                return pair;
        }
        return safe;
    }
    return (SnugTextureList){1, {{plain}}};
}

static gboolean
load_scales(const Job *job, SnugPlan *plan, const SnugTextureFormat *plain)
{
    for (guint i = 0; i < plan->settings.scales.count; i++) {
        g_autoptr(SnugAtlas) loaded =
            snug_atlas_load(job->cache, plan, plan->settings.scales.items[i], job->cancellable);
        Scale scale = {loaded ? snug_atlas_for_format(job->cache, loaded, plain, job->cancellable) : NULL};
        if (!scale.atlas)
            return FALSE;
        scale.witnesses = g_array_new(FALSE, FALSE, sizeof(guint));
        for (guint frame = 0; frame < loaded->frames->len; frame += loaded->frames->len / SAMPLE_SIZE + 1)
            g_array_append_val(scale.witnesses, frame);
        g_array_append_val(job->scales, scale);
    }
    return TRUE;
}

gboolean
snug_recommend(SnugCache *cache, SnugPlan *plan, SnugTextureList *textures, GCancellable *cancellable)
{
    SnugHash inputs = snug_plan_inputs(cache, plan);
    SnugHash key =
        SNUG_STAGE_KEY("recommend", snug_hash_more(snug_plan_settings_hash(plan), &inputs, sizeof inputs), 0);
    SnugTextureList *known = snug_cache_get(cache, key);
    if (!known) {
        const SnugTextureFormat *plain = snug_settings_defaults()->textures.items[0].format;
        g_autoptr(GArray) scales = g_array_new(FALSE, FALSE, sizeof(Scale));
        g_array_set_clear_func(scales, clear_scale);
        Job job = {cache, &plan->settings, scales, cancellable};
        SnugTextureList chosen = load_scales(&job, plan, plain) ? choose(&job, plain) : (SnugTextureList){};
        if (g_cancellable_is_cancelled(cancellable))
            return FALSE;
        known = g_atomic_rc_box_dup(sizeof chosen, &chosen);
        snug_cache_put(cache, key, known, sizeof chosen, g_atomic_rc_box_release);
    }
    *textures = *known;
    g_atomic_rc_box_release(known);
    return TRUE;
}
