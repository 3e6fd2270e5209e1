/* The slow figures of the atlas that is shown: what its kept layout wastes, and its size on disk. */
#include "atlas/encode.h"
#include "ui/session/session-private.h"

/* Edits come in bursts, and encoding would take the processors from the next repack. */
enum { MEASURE_DELAY_MS = 300 };

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    guint64 bytes;
} Measurement;

static void
free_measurement(gpointer data)
{
    g_autofree Measurement *measurement = data;
    snug_atlas_unref(measurement->atlas);
    snug_cache_unref(measurement->cache);
}

static void
start(SnugSession *self, const SnugJob *job)
{
    Measurement *measurement = g_new(Measurement, 1);
    *measurement = (Measurement){snug_cache_ref(self->cache), snug_atlas_ref(self->preview->atlas)};
    snug_job_start(&self->measuring, job, self, measurement);
}

static void
measure_files(gpointer data, GCancellable *cancellable)
{
    Measurement *measurement = data;
    const SnugAtlas *atlas = measurement->atlas;
    guint64 bytes = snug_atlas_loose_file_bytes(measurement->cache, atlas, cancellable);
    for (guint i = 0; i < atlas->pages->len; i++) {
        g_autoptr(SnugEncodedPage) page = snug_atlas_encode(
            measurement->cache, atlas, i, atlas->textures.items[0], NULL, cancellable, NULL);
        if (!page || g_cancellable_is_cancelled(cancellable))
            return;
        bytes += snug_encoded_page_file_bytes(page);
    }
    measurement->bytes = bytes;
}

static void
files_measured(gpointer owner, gpointer data)
{
    SNUG_SESSION(owner)->file_bytes = ((Measurement *)data)->bytes;
    g_signal_emit_by_name(owner, "status-changed");
}

static const SnugJob file_job = {measure_files, files_measured, free_measurement};

static void
measure_waste(gpointer data, GCancellable *cancellable)
{
    Measurement *measurement = data;
    const SnugAtlas *kept = measurement->atlas;
    g_autoptr(SnugProject) draft = snug_project_copy(kept->plan->project);
    snug_ask_for_repack(draft, kept->plan->where);
    g_autoptr(GPtrArray) plans = snug_plan_project(draft, cancellable);
    SnugPlan *plan = plans ? snug_plans_find(plans, kept->plan->where) : NULL;
    g_autoptr(SnugAtlas) fresh =
        plan ? snug_atlas_build_at_once(measurement->cache, plan, kept->scale, &kept->textures, cancellable)
             : NULL;
    guint64 bytes = snug_atlas_gpu_bytes(kept);
    if (fresh)
        measurement->bytes = bytes - MIN(bytes, snug_atlas_gpu_bytes(fresh));
}

static void
waste_measured(gpointer owner, gpointer data)
{
    SNUG_SESSION(owner)->waste_bytes = (gint64)((Measurement *)data)->bytes;
    start(owner, &file_job);
    g_signal_emit_by_name(owner, "status-changed");
}

static void
delay_ended(gpointer data)
{
    static const SnugJob waste_job = {measure_waste, waste_measured, free_measurement};
    SnugSession *self = data;
    self->measure_timer = 0;
    start(self, self->preview->atlas->is_kept ? &waste_job : &file_job);
}

void
snug_session_start_measuring(SnugSession *self)
{
    self->measure_timer = g_timeout_add_once(MEASURE_DELAY_MS, delay_ended, self);
}

void
snug_session_stop_measuring(SnugSession *self)
{
    snug_job_cancel(&self->measuring);
    g_clear_handle_id(&self->measure_timer, g_source_remove);
}

guint64
snug_session_get_file_bytes(SnugSession *self)
{
    return self->preview ? self->file_bytes : 0;
}

gint64
snug_session_get_waste_bytes(SnugSession *self)
{
    return self->preview ? self->waste_bytes : -1;
}
