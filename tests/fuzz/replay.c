/* Gives each harness an empty input, and every input in `findings` whose name starts with the harness's own.
 */
#include "fuzz.h"

typedef struct {
    const Harness *harness;
    GBytes *input;
} Replay;

static void
replay(gconstpointer data)
{
    const Replay *item = data;
    item->harness->run(item->input);
}

static void
free_replay(gpointer data)
{
    g_bytes_unref(((Replay *)data)->input);
    g_free(data);
}

static void
add_replay(const Harness *harness, const char *name, GBytes *input)
{
    g_autofree char *path = g_strconcat("/", harness->name, "/", name, NULL);
    g_test_add_data_func_full(path, g_memdup2(&(Replay){harness, input}, sizeof(Replay)), replay,
                              free_replay);
}

static void
add_finding(const char *folder, const char *name)
{
    const Harness *harness = harnesses;
    while (harness->name && !g_str_has_prefix(name, harness->name))
        harness++;
    g_assert_nonnull(harness->name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    add_replay(harness, name, snug_read_document(path, NULL));
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const Harness *harness = harnesses; harness->name; harness++)
        add_replay(harness, "empty", g_bytes_new(NULL, 0));
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "fuzz", "findings", NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_assert_nonnull(dir);
    for (const char *name = NULL; (name = g_dir_read_name(dir));)
        add_finding(folder, name);
    return g_test_run();
}
