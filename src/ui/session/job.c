#include "ui/session/job.h"

typedef struct {
    const SnugJob *job;
    GCancellable **slot;
    gpointer owner, data;
} Running;

typedef struct {
    gpointer data;
    GDestroyNotify release;
} Garbage;

static void
collect(gpointer item, gpointer)
{
    g_autofree Garbage *garbage = item;
    garbage->release(garbage->data);
}

void
snug_release_in_background(gpointer data, GDestroyNotify release)
{
    static GThreadPool *collector;
    if (!data)
        return;
    if (!collector)
        collector = g_thread_pool_new(collect, NULL, 1, FALSE, NULL);
    g_thread_pool_push(collector, g_memdup2(&(Garbage){data, release}, sizeof(Garbage)), NULL);
}

static void
run(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    Running *running = data;
    if (!g_cancellable_is_cancelled(cancellable))
        running->job->run(running->data, cancellable);
    g_task_return_boolean(task, TRUE);
}

static void
finish(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree Running *running = data;
    if (g_task_propagate_boolean(G_TASK(result), NULL)) {
        g_clear_object(running->slot);
        running->job->done(running->owner, running->data);
    }
    snug_release_in_background(running->data, running->job->free);
}

void
snug_job_start(GCancellable **slot, const SnugJob *job, gpointer owner, gpointer data)
{
    snug_job_cancel(slot);
    *slot = g_cancellable_new();
    Running *running = g_memdup2(&(Running){job, slot, owner, data}, sizeof(Running));
    g_autoptr(GTask) task = g_task_new(NULL, *slot, finish, running);
    g_task_set_task_data(task, running, NULL);
    g_task_run_in_thread(task, run);
}

void
snug_job_cancel(GCancellable **slot)
{
    g_cancellable_cancel(*slot);
    g_clear_object(slot);
}
