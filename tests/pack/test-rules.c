/* Every option is kept, whatever the others are. */
#include "check.h"

static SnugPackOptions
random_options(GRand *random)
{
    static const SnugSize blocks[] = {{0, 0}, {1, 1}, {4, 4}, {8, 4}, {6, 5}, {12, 10}};
    SnugPackOptions options = {
        .max_size = {g_rand_int_range(random, 70, 300), g_rand_int_range(random, 70, 300)},
        .page_rule = g_rand_int_range(random, SNUG_PAGE_ANY, SNUG_PAGE_FIXED + 1),
        .square = g_rand_int_range(random, 0, 4) == 0,
        .multiple = blocks[g_rand_int_range(random, 0, G_N_ELEMENTS(blocks))],
        .padding = g_rand_int_range(random, 0, 7),
        .border = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, 7),
        .block = blocks[g_rand_int_range(random, 0, G_N_ELEMENTS(blocks))],
        .layout = g_rand_int_range(random, 0, 5) == 0 ? SNUG_LAYOUT_GRID : SNUG_LAYOUT_TIGHT,
        .effort = g_rand_int_range(random, 0, 8) == 0 ? SNUG_EFFORT_NORMAL : SNUG_EFFORT_FAST,
    };
    options.halo = g_rand_int_range(random, 0, options.padding / 2 + 1);
    return options;
}

static void
test_random_options(void)
{
    for (guint32 seed = 0; seed < 600; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        SnugPackOptions options = random_options(random);
        guint offered = g_rand_int_range(random, 1, 90);
        g_autofree SnugPackItem *items = random_items(seed, offered, 1, 4 << seed % 7);
        guint count = 0;
        for (guint i = 0; i < offered; i++) {
            items[i].may_rotate = g_rand_int_range(random, 0, 4) > 0;
            items[i].group = seed % 3 == 0 ? g_rand_int_range(random, 0, 6) : 0;
            if (snug_pack_fits(&items[i], &options))
                items[count++] = items[i];
        }
        snug_packing_free(pack_checked(items, count, &options));
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/random-options", test_random_options);
    return g_test_run();
}
