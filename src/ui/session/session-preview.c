/* Keeps the preview up with the project: first a few sprites, then all of them, then an automatic texture. */
#include "ui/session/session-private.h"

enum { FIRST_SPRITES = 24 };

typedef struct {
    SnugCache *cache;
    SnugProject *project;
    int atlas;
    char *atlas_key;
    int scale;
    gboolean wants_rule;
    gboolean continues; /* it completes `earlier`, with the same plans */
    SnugPreview *earlier, *preview;
    SnugSurvey *earlier_survey, *survey;
} Request;

static void request_preview(SnugSession *self, gboolean continues);

/* The one that was asked for, else the first of its spec. A rule with no sprites gives way to its atlases. */
static SnugPlan *
pick_plan(const GPtrArray *plans, const Request *request)
{
    SnugPlan *plan = snug_plans_find(plans, (SnugWhere){request->atlas, request->atlas_key});
    if (!plan)
        plan = snug_plans_find(plans, (SnugWhere){request->atlas});
    for (guint i = 0; i < plans->len && !snug_plan_is_atlas(plan) && !request->wants_rule; i++) {
        SnugPlan *other = plans->pdata[i];
        if (other->where.atlas == request->atlas)
            plan = other;
    }
    return plan;
}

static gboolean
needs_first_picture(const SnugPlan *plan, const SnugPreview *earlier)
{
    guint known = 0;
    for (guint i = 0; earlier && i < earlier->plans->len; i++)
        known += ((const SnugPlan *)earlier->plans->pdata[i])->sources->len;
    return known < FIRST_SPRITES && plan->sources->len > 2 * FIRST_SPRITES;
}

static void
make_preview(gpointer data, GCancellable *cancellable)
{
    Request *request = data;
    const SnugPreview *earlier = request->earlier;
    g_autoptr(GPtrArray) plans = request->continues ? g_ptr_array_ref(earlier->plans)
                                                    : snug_plan_project(request->project, cancellable);
    if (!plans)
        return;
    if (!request->continues)
        snug_plans_arrange(plans);
    SnugPlan *plan = pick_plan(plans, request);
    g_autoptr(SnugPlan) part =
        needs_first_picture(plan, earlier) ? snug_plan_head(plan, FIRST_SPRITES) : snug_plan_ref(plan);
    /* What was chosen last time is likely to be chosen again, and then the picture will not jump. */
    gboolean has_guess = earlier && earlier->plan->settings.textures.count == 0;
    gboolean chooses = request->continues && !earlier->is_partial;
    g_autoptr(SnugAtlas) atlas =
        chooses ? snug_atlas_build(request->cache, part, request->scale, cancellable)
                : snug_atlas_build_at_once(request->cache, part, request->scale,
                                           has_guess ? &earlier->atlas->textures : NULL, cancellable);
    request->preview = atlas ? snug_preview_new(plans, plan, atlas, earlier, cancellable) : NULL;
    if (!request->preview)
        return;
    request->preview->is_choosing = plan->settings.textures.count == 0 && !chooses;
    request->survey = snug_survey_new(plans, plan, atlas, request->earlier_survey);
}

void
snug_session_set_preview(SnugSession *self, SnugPreview *preview)
{
    snug_preview_replace(&self->preview, preview);
    g_clear_pointer(&self->selected_frames, g_array_unref);
}

static void
show_preview(gpointer owner, gpointer data)
{
    SnugSession *self = owner;
    SnugPreview *preview = ((Request *)data)->preview;
    snug_session_set_preview(self, preview);
    snug_survey_replace(&self->survey, ((Request *)data)->survey);
    snug_session_stop_surveying(self);
    self->file_bytes = 0;
    self->waste_bytes = -1;

    gboolean is_another_atlas = g_strcmp0(preview->plan->where.key, self->atlas_key) != 0;
    g_free(self->atlas_key);
    self->atlas_key = g_strdup(preview->plan->where.key);

    gboolean has_scale = preview->atlas->scale == snug_session_get_scale(self);
    if (preview->is_partial || preview->is_choosing || !has_scale)
        request_preview(self, has_scale);
    else
        snug_session_start_measuring(self);
    if (!preview->is_partial)
        snug_session_start_surveying(self);
    snug_session_prune_selection(self);
    if (is_another_atlas)
        g_signal_emit_by_name(self, "project-changed");
    g_signal_emit_by_name(self, "preview-changed");
    g_signal_emit_by_name(self, "survey-changed");
    g_signal_emit_by_name(self, "status-changed");
}

static void
free_request(gpointer data)
{
    g_autofree Request *request = data;
    g_clear_pointer(&request->preview, snug_preview_unref);
    g_clear_pointer(&request->earlier, snug_preview_unref);
    g_clear_pointer(&request->survey, snug_survey_unref);
    g_clear_pointer(&request->earlier_survey, snug_survey_unref);
    g_free(request->atlas_key);
    snug_project_unref(request->project);
    snug_cache_unref(request->cache);
}

static void
request_preview(SnugSession *self, gboolean continues)
{
    static const SnugJob job = {make_preview, show_preview, free_request};
    Request *request = g_new(Request, 1);
    *request = (Request){
        .cache = snug_cache_ref(self->cache),
        .project = snug_project_ref(snug_session_get_project(self)),
        .atlas = self->atlas,
        .atlas_key = g_strdup(self->atlas_key),
        .scale = snug_session_get_scale(self),
        .wants_rule = self->wants_rule,
        .continues = continues,
        .earlier_survey = self->survey ? snug_survey_ref(self->survey) : NULL,
        .earlier = self->preview ? snug_preview_ref(self->preview) : NULL,
    };
    snug_job_start(&self->previewing, &job, self, request);
}

void
snug_session_stop_previewing(SnugSession *self)
{
    snug_job_cancel(&self->previewing);
    snug_session_stop_measuring(self);
    snug_session_stop_surveying(self);
}

void
snug_session_refresh(SnugSession *self)
{
    snug_session_stop_previewing(self);
    request_preview(self, FALSE);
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
    return self->previewing || self->editing;
}
