#include "ui/session/summary.h"

#include "atlas/advice.h"
#include "atlas/cost.h"
#include "atlas/encode.h"
#include "atlas/fingerprint.h"

SnugAtlas *
snug_atlas_build_at_once(SnugCache *cache, SnugPlan *plan, int scale, const SnugTextureList *guess,
                         GCancellable *cancellable)
{
    const SnugTextureList *textures = &plan->settings.textures;
    if (textures->count == 0)
        textures = guess ? guess : &snug_settings_defaults()->textures;
    g_autoptr(SnugAtlas) loaded = snug_atlas_load(cache, plan, scale, cancellable);
    return loaded ? snug_atlas_rearrange(cache, loaded, textures, cancellable) : NULL;
}

/* Problems name files, so unlike an export's fingerprint this takes in where they are. */
static SnugHash
hash_inputs(SnugCache *cache, const SnugPlan *plan)
{
    SnugHash settings = snug_plan_settings_hash(plan);
    SnugHash hash = snug_hash_more(snug_plan_inputs(cache, plan), &settings, sizeof settings);
    for (guint i = 0; i < plan->sources->len; i++) {
        const char *path = ((const SnugSource *)plan->sources->pdata[i])->path;
        hash = snug_hash_more(hash, path, strlen(path));
    }
    return SNUG_STAGE_KEY("summary", hash, plan->project->path != NULL);
}

static guint64
weigh_files(SnugCache *cache, const SnugAtlas *atlas, GCancellable *cancellable)
{
    guint64 bytes = snug_atlas_loose_file_bytes(cache, atlas, cancellable);
    for (guint i = 0; i < atlas->pages->len && !g_cancellable_is_cancelled(cancellable); i++) {
        g_autoptr(SnugEncodedPage) page =
            snug_atlas_encode(cache, atlas, i, atlas->textures.items[0], NULL, cancellable, NULL);
        bytes += page ? snug_encoded_page_download_bytes(page) : 0;
    }
    return bytes;
}

static const SnugFrame *
find_largest(const SnugAtlas *atlas)
{
    const SnugFrame *largest = NULL;
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        if (frame->image && (!largest || snug_image_area(frame->image) > snug_image_area(largest->image)))
            largest = frame;
    }
    return largest;
}

static SnugSummary *
summarise(SnugCache *cache, SnugPlan *plan, SnugHash inputs, gboolean weighs, GCancellable *cancellable)
{
    g_autoptr(SnugSummary) summary = g_atomic_rc_box_new(SnugSummary);
    *summary = (SnugSummary){
        .inputs = inputs,
        .figures = g_array_new(FALSE, FALSE, sizeof(SnugFigures)),
        .has_textures = weighs || plan->settings.textures.count > 0,
        .is_weighed = weighs,
        .problems = snug_problems_new(),
    };
    snug_problems_append(summary->problems, plan->problems);
    guint plan_problem_count = summary->problems->len;
    for (guint i = 0; i < plan->settings.scales.count; i++) {
        int scale = plan->settings.scales.items[i];
        g_clear_pointer(&summary->atlas, snug_atlas_unref);
        summary->atlas = weighs ? snug_atlas_build(cache, plan, scale, cancellable)
                                : snug_atlas_build_at_once(cache, plan, scale, NULL, cancellable);
        const SnugAtlas *atlas = summary->atlas;
        if (!atlas)
            return NULL;
        SnugFigures figures = {scale, atlas->pages->len, snug_atlas_gpu_bytes(atlas),
                               weighs ? weigh_files(cache, atlas, cancellable) : 0};
        g_array_append_val(summary->figures, figures);
        snug_problems_append(summary->problems, atlas->problems);
        if (summary->has_textures)
            snug_check_budgets(plan, scale, figures.gpu_bytes, figures.download_bytes, summary->problems);
    }
    g_ptr_array_remove_range(summary->problems, 0, plan_problem_count);
    summary->largest = summary->atlas ? find_largest(summary->atlas) : NULL;
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&summary);
}

SnugSummary *
snug_summary_update(SnugCache *cache, SnugPlan *plan, SnugSummary *earlier, GCancellable *cancellable)
{
    SnugHash inputs = hash_inputs(cache, plan);
    /* A kept layout also follows its file. */
    if (earlier && !earlier->atlas->is_kept && snug_hash_equal(&inputs, &earlier->inputs))
        return snug_summary_ref(earlier);
    g_autoptr(SnugSummary) summary = summarise(cache, plan, inputs, FALSE, cancellable);
    if (!summary)
        return NULL;
    summary->advice = snug_problems_new();
    snug_advise(cache, summary->atlas, summary->advice, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&summary);
}

SnugSummary *
snug_summary_weigh(SnugCache *cache, SnugSummary *summary, GCancellable *cancellable)
{
    if (summary->is_weighed)
        return snug_summary_ref(summary);
    SnugSummary *weighed = summarise(cache, summary->atlas->plan, summary->inputs, TRUE, cancellable);
    if (weighed)
        weighed->advice = g_ptr_array_ref(summary->advice);
    return weighed;
}

SnugSummary *
snug_summary_ref(SnugSummary *summary)
{
    return g_atomic_rc_box_acquire(summary);
}

static void
clear_summary(gpointer data)
{
    SnugSummary *summary = data;
    g_clear_pointer(&summary->atlas, snug_atlas_unref);
    g_clear_pointer(&summary->advice, g_ptr_array_unref);
    g_array_unref(summary->figures);
    g_ptr_array_unref(summary->problems);
}

void
snug_summary_unref(SnugSummary *summary)
{
    g_atomic_rc_box_release_full(summary, clear_summary);
}

const SnugFigures *
snug_summary_figures(const SnugSummary *summary, int scale)
{
    const SnugFigures *nearest = &g_array_index(summary->figures, SnugFigures, 0);
    for (guint i = 1; i < summary->figures->len; i++) {
        const SnugFigures *figures = &g_array_index(summary->figures, SnugFigures, i);
        if (ABS(figures->scale - scale) < ABS(nearest->scale - scale))
            nearest = figures;
    }
    return nearest;
}
