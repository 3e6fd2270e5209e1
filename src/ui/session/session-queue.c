/* Edits that read the disk or touch thousands of sprites. A worker makes them, in the order asked for. */
#include "ui/session/session-private.h"

typedef struct {
    const SnugSlowEdit *edit;
    gpointer data;
} Queued;

typedef struct {
    Queued *queued;
    SnugProject *base, *draft;
    GError *error;
} Attempt;

static void start_next(SnugSession *self);

static void
clear_queued(gpointer data)
{
    Queued *queued = data;
    queued->edit->free(queued->data);
}

static void
release_queued(gpointer queued)
{
    g_atomic_rc_box_release_full(queued, clear_queued);
}

static void
run_attempt(gpointer data, GCancellable *cancellable)
{
    Attempt *attempt = data;
    attempt->draft = snug_project_copy(attempt->base);
    attempt->queued->edit->apply(attempt->draft, attempt->queued->data, &attempt->error);
}

static void
attempt_ended(gpointer owner, gpointer data)
{
    SnugSession *self = owner;
    const Attempt *attempt = data;
    /* Otherwise the draft lacks whatever was edited meanwhile, and is made again. */
    if (attempt->base == snug_session_get_project(self)) {
        release_queued(g_queue_pop_head(&self->slow_edits));
        if (attempt->error) {
            snug_session_notify(self, attempt->error->message);
        } else {
            snug_session_commit(self, attempt->draft, NULL);
            if (attempt->queued->edit->done)
                attempt->queued->edit->done(self, attempt->queued->data);
        }
    }
    start_next(self);
}

static void
free_attempt(gpointer data)
{
    g_autofree Attempt *attempt = data;
    release_queued(attempt->queued);
    snug_project_unref(attempt->base);
    g_clear_pointer(&attempt->draft, snug_project_unref);
    g_clear_error(&attempt->error);
}

static void
start_next(SnugSession *self)
{
    static const SnugJob job = {run_attempt, attempt_ended, free_attempt};
    if (!self->editing && self->slow_edits.length > 0) {
        Queued *queued = g_queue_peek_head(&self->slow_edits);
        Attempt *attempt = g_new(Attempt, 1);
        *attempt =
            (Attempt){g_atomic_rc_box_acquire(queued), snug_project_ref(snug_session_get_project(self))};
        snug_job_start(&self->editing, &job, self, attempt);
    }
    g_signal_emit_by_name(self, "status-changed");
}

void
snug_session_queue_edit(SnugSession *self, const SnugSlowEdit *edit, gpointer data)
{
    Queued *queued = g_atomic_rc_box_new(Queued);
    *queued = (Queued){edit, data};
    g_queue_push_tail(&self->slow_edits, queued);
    start_next(self);
}

void
snug_session_stop_editing(SnugSession *self)
{
    snug_job_cancel(&self->editing);
    g_queue_clear_full(&self->slow_edits, release_queued);
}

gboolean
snug_check_plan_stands(const SnugPlan *plan, const SnugProject *project, GError **error)
{
    return plan->project->atlases->len == project->atlases->len ||
           snug_fail(error, SNUG_ERROR_REFUSED, _("The atlases changed meanwhile; try that again"));
}
