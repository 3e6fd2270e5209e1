#include "base/parallel.h"

typedef struct Loop Loop;
struct Loop {
    SnugParallelFunc func;
    gpointer data;
    guint count, started, finished;
    const Loop *parent; /* the loop whose step started this one */
};

static GMutex lock;
static GCond changed;
static GQueue open_loops = G_QUEUE_INIT; /* those with steps left to start, oldest first */
static guint wanted_jobs, worker_count;
static thread_local const Loop *current_loop;

static guint
jobs_locked(void)
{
    if (wanted_jobs == 0)
        wanted_jobs = g_get_num_processors();
    return wanted_jobs;
}

/* Runs the loop's next step, dropping the lock meanwhile. */
static void
run_step(Loop *loop)
{
    guint index = loop->started++;
    if (loop->started == loop->count)
        g_queue_remove(&open_loops, loop);
    g_mutex_unlock(&lock);

    const Loop *outer = current_loop;
    current_loop = loop;
    loop->func(index, loop->data);
    current_loop = outer;

    g_mutex_lock(&lock);
    if (++loop->finished == loop->count)
        g_cond_broadcast(&changed);
}

/* A waiting caller helps only its own work, so that it is never held up by somebody else's. */
static Loop *
find_work_within(const Loop *loop)
{
    for (GList *link = open_loops.head; link; link = link->next)
        for (const Loop *ancestor = link->data; ancestor; ancestor = ancestor->parent)
            if (ancestor == loop)
                return link->data;
    return NULL;
}

static gpointer
work(gpointer number)
{
    g_mutex_lock(&lock);
    for (;;) {
        if (open_loops.head && GPOINTER_TO_UINT(number) < jobs_locked())
            run_step(open_loops.head->data);
        else
            g_cond_wait(&changed, &lock);
    }
    return NULL;
}

void
snug_parallel_for(guint count, SnugParallelFunc func, gpointer data)
{
    if (count <= 1) {
        if (count == 1)
            func(0, data);
        return;
    }
    Loop loop = {.func = func, .data = data, .count = count, .parent = current_loop};

    g_mutex_lock(&lock);
    while (worker_count + 1 < jobs_locked())
        g_thread_unref(g_thread_new("snug-worker", work, GUINT_TO_POINTER(++worker_count)));
    g_queue_push_tail(&open_loops, &loop);
    g_cond_broadcast(&changed);
    while (loop.finished < count) {
        Loop *next = find_work_within(&loop);
        if (next)
            run_step(next);
        else
            g_cond_wait(&changed, &lock);
    }
    g_mutex_unlock(&lock);
}

void
snug_parallel_set_jobs(guint jobs)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    wanted_jobs = jobs;
}

guint
snug_parallel_get_jobs(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    return jobs_locked();
}
