/* One pool of threads for every stage. */
#pragma once

#include "base/base.h"

typedef void (*SnugParallelFunc)(guint index, gpointer data);

/* Calls `func` for each index below `count`, starting them in order, and returns when all have finished.
 * The caller works too, so loops may nest, and any number of threads may start one. */
void snug_parallel_for(guint count, SnugParallelFunc func, gpointer data);

/* How many threads may work on a loop; 0, the default, is one for each processor. */
void snug_parallel_set_jobs(guint jobs);
guint snug_parallel_get_jobs(void);
