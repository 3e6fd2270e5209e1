/* Work off the main thread, where a newer request cancels the older. */
#pragma once

#include "base/base.h"

typedef struct {
    void (*run)(gpointer data, GCancellable *cancellable); /* on a worker thread */
    void (*done)(gpointer owner, gpointer data);           /* on the main thread, unless cancelled */
    GDestroyNotify free;                                   /* on a worker thread, whatever happened */
} SnugJob;

/* `slot` is a field of `owner` that is set while a job runs. The job that it holds now is cancelled. Jobs
 * keep no reference to their owner, which must therefore cancel them when it is disposed. */
void snug_job_start(GCancellable **slot, const SnugJob *job, gpointer owner, gpointer data);
void snug_job_cancel(GCancellable **slot);

/* Freeing an atlas takes longer than a frame lasts. `data` may be NULL. */
void snug_release_in_background(gpointer data, GDestroyNotify release);
