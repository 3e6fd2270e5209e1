/* What libFuzzer calls. SNUG_HARNESS names the harness. */
#include "fuzz.h"

#include "base/parallel.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const guint8 *data, gsize size);

static const Harness *harness = harnesses;

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
    while (harness->name && g_strcmp0(harness->name, g_getenv("SNUG_HARNESS")) != 0)
        harness++;
    if (!harness->name)
        g_error("SNUG_HARNESS names no harness");
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    snug_parallel_set_jobs(1);
    return 0;
}

int
LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(GBytes) input = g_bytes_new(data, size);
    harness->run(input);
    return 0;
}
