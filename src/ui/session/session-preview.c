/* Keeps the preview up with the project: first a few sprites, then all of them, then their size on disk. */
#include "atlas/encode.h"
#include "ui/session/session-private.h"

enum {
    FIRST_SPRITES = 24,
    /* Edits come in bursts, and encoding would take the processors from the next repack. */
    MEASURE_DELAY_MS = 300,
};

typedef struct {
    SnugCache *cache;
    SnugProject *project;
    int atlas;
    char *atlas_key;
    int scale;
    SnugPreview *earlier, *preview;
} Request;

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    guint64 bytes;
} Measurement;

static void request_preview(SnugSession *self);

static void
measure(gpointer data, GCancellable *cancellable)
{
    Measurement *measurement = data;
    const SnugAtlas *atlas = measurement->atlas;
    guint64 bytes = 0;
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
measured(gpointer owner, gpointer data)
{
    SNUG_SESSION(owner)->file_bytes = ((Measurement *)data)->bytes;
    g_signal_emit_by_name(owner, "status-changed");
}

static void
free_measurement(gpointer data)
{
    g_autofree Measurement *measurement = data;
    snug_atlas_unref(measurement->atlas);
    snug_cache_unref(measurement->cache);
}

static void
start_measuring(gpointer data)
{
    static const SnugJob job = {measure, measured, free_measurement};
    SnugSession *self = data;
    Measurement *measurement = g_new0(Measurement, 1);
    measurement->cache = snug_cache_ref(self->cache);
    measurement->atlas = snug_atlas_ref(self->preview->atlas);
    self->measure_timer = 0;
    snug_job_start(&self->measuring, &job, self, measurement);
}

/* The one that was asked for, else the first of its spec. */
static SnugPlan *
pick_plan(const GPtrArray *plans, const Request *request)
{
    SnugPlan *picked = NULL;
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        if (plan->where.atlas == request->atlas &&
            (!picked || g_strcmp0(plan->where.key, request->atlas_key) == 0))
            picked = plan;
    }
    return picked;
}

static gboolean
needs_first_picture(const SnugPlan *plan, const SnugPreview *earlier)
{
    guint shown = earlier ? earlier->plan->sources->len : 0;
    return shown < FIRST_SPRITES && plan->sources->len > 2 * FIRST_SPRITES;
}

static void
make_preview(gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    const SnugPreview *earlier = request->earlier;
    gboolean continues = earlier && earlier->is_partial && earlier->plan->project == request->project;
    g_autoptr(GPtrArray) plans =
        continues ? g_ptr_array_ref(earlier->plans) : snug_plan_project(request->project, cancellable);
    if (!plans)
        return;
    SnugPlan *plan = pick_plan(plans, request);
    g_autoptr(SnugPlan) part =
        needs_first_picture(plan, earlier) ? snug_plan_head(plan, FIRST_SPRITES) : snug_plan_ref(plan);
    g_autoptr(SnugAtlas) atlas = snug_atlas_build(request->cache, part, request->scale, cancellable);
    if (atlas)
        request->preview = snug_preview_new(plans, plan, atlas, earlier, cancellable);
}

static void
show_preview(gpointer owner, gpointer data)
{
    SnugSession *self = owner;
    SnugPreview *preview = ((Request *)data)->preview;
    snug_preview_replace(&self->preview, preview);
    self->file_bytes = 0;

    gboolean is_another_atlas = g_strcmp0(preview->plan->where.key, self->atlas_key) != 0;
    g_free(self->atlas_key);
    self->atlas_key = g_strdup(preview->plan->where.key);

    if (preview->is_partial || preview->atlas->scale != snug_session_get_scale(self))
        request_preview(self);
    else
        self->measure_timer = g_timeout_add_once(MEASURE_DELAY_MS, start_measuring, self);
    snug_session_prune_selection(self);
    if (is_another_atlas)
        g_signal_emit_by_name(self, "project-changed");
    g_signal_emit_by_name(self, "preview-changed");
    g_signal_emit_by_name(self, "status-changed");
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    g_clear_pointer(&request->preview, snug_preview_unref);
    g_clear_pointer(&request->earlier, snug_preview_unref);
    g_free(request->atlas_key);
    snug_project_unref(request->project);
    snug_cache_unref(request->cache);
}

static void
request_preview(SnugSession *self)
{
    static const SnugJob job = {make_preview, show_preview, free_request};
    Request *request = g_new(Request, 1);
    *request = (Request){
        .cache = snug_cache_ref(self->cache),
        .project = snug_project_ref(snug_session_get_project(self)),
        .atlas = self->atlas,
        .atlas_key = g_strdup(self->atlas_key),
        .scale = snug_session_get_scale(self),
        .earlier = self->preview ? snug_preview_ref(self->preview) : NULL,
    };
    snug_job_start(&self->previewing, &job, self, request);
}

void
snug_session_stop_previewing(SnugSession *self)
{
    snug_job_cancel(&self->previewing);
    snug_job_cancel(&self->measuring);
    g_clear_handle_id(&self->measure_timer, g_source_remove);
}

void
snug_session_refresh(SnugSession *self)
{
    snug_session_stop_previewing(self);
    request_preview(self);
    g_signal_emit_by_name(self, "status-changed");
}

SnugPreview *
snug_session_get_preview(SnugSession *self)
{
    return self->preview;
}

gboolean
snug_session_is_busy(SnugSession *self)
{
    return self->previewing || self->adding;
}

guint64
snug_session_get_file_bytes(SnugSession *self)
{
    return self->preview ? self->file_bytes : 0;
}
