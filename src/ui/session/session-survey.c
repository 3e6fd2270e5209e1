/* Once the picture is up, looks at every atlas of the project. */
#include "ui/session/session-private.h"

/* Time for the picture to be painted, and for the next edit of a burst to arrive. */
enum { SURVEY_DELAY_MS = 120 };

typedef struct {
    SnugCache *cache;
    SnugSurvey *earlier, *survey;
} Slice;

static void keep_surveying(SnugSession *self);

static void
run_slice(gpointer data, GCancellable *cancellable)
{
    Slice *slice = data;
    slice->survey = snug_survey_continue(slice->earlier, slice->cache, cancellable);
}

static void
show_slice(gpointer owner, gpointer data)
{
    SnugSession *self = owner;
    snug_survey_replace(&self->survey, ((Slice *)data)->survey);
    keep_surveying(self);
    g_signal_emit_by_name(self, "survey-changed");
}

static void
free_slice(gpointer data)
{
    g_autofree Slice *slice = data;
    g_clear_pointer(&slice->survey, snug_survey_unref);
    snug_survey_unref(slice->earlier);
    snug_cache_unref(slice->cache);
}

static void
keep_surveying(SnugSession *self)
{
    static const SnugJob job = {run_slice, show_slice, free_slice};
    if (snug_survey_is_complete(self->survey, self->weighs_all))
        return;
    Slice *slice = g_new(Slice, 1);
    *slice = (Slice){snug_cache_ref(self->cache), snug_survey_ref(self->survey)};
    snug_job_start(&self->surveying, &job, self, slice);
}

static void
delay_ended(gpointer data)
{
    SNUG_SESSION(data)->survey_timer = 0;
    keep_surveying(data);
}

void
snug_session_start_surveying(SnugSession *self)
{
    snug_session_stop_surveying(self);
    self->survey_timer = g_timeout_add_once(SURVEY_DELAY_MS, delay_ended, self);
}

void
snug_session_stop_surveying(SnugSession *self)
{
    snug_job_cancel(&self->surveying);
    g_clear_handle_id(&self->survey_timer, g_source_remove);
}

SnugSurvey *
snug_session_get_survey(SnugSession *self)
{
    return self->survey;
}

gboolean
snug_session_is_surveying(SnugSession *self)
{
    return self->surveying || self->survey_timer;
}

void
snug_session_set_weighs_all(SnugSession *self, gboolean weighs_all)
{
    self->weighs_all = weighs_all;
    if (self->survey && !self->previewing && !snug_session_is_surveying(self))
        keep_surveying(self);
}
