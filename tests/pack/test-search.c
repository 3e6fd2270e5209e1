/* The search is tight, repeatable, kind to compression, and stops when told. */
#include "base/parallel.h"
#include "check.h"

/* The share of the pages that the items leave empty, both grown by the padding, in percent. */
static double
waste(const SnugPackItem *items, guint count, const SnugPackOptions *options)
{
    g_autoptr(SnugPacking) packing = pack_checked(items, count, options);
    int gap = options->padding;
    double filled = 0;
    double whole = 0;
    for (guint i = 0; i < count; i++)
        filled += (items[i].width + gap) * (items[i].height + gap);
    for (guint i = 0; i < packing->page_count; i++)
        whole += (packing->pages[i].width + gap) * (packing->pages[i].height + gap);
    return 100 * (1 - filled / whole);
}

static void
test_waste_ceilings(void)
{
    static const struct {
        guint count;
        int least, most, max_side;
        gboolean square;
        SnugEffort effort;
        double ceiling;
    } sets[] = {
        {20, 10, 100, 2048, FALSE, SNUG_EFFORT_NORMAL, 5},
        {12, 10, 100, 2048, FALSE, SNUG_EFFORT_BEST, 5},
        {300, 8, 128, 2048, FALSE, SNUG_EFFORT_FAST, 4},
        {300, 8, 128, 2048, FALSE, SNUG_EFFORT_NORMAL, 1},
        {300, 8, 128, 2048, TRUE, SNUG_EFFORT_NORMAL, 1.5},
        {400, 20, 100, 700, FALSE, SNUG_EFFORT_NORMAL, 1},
        {100, 60, 130, 512, FALSE, SNUG_EFFORT_NORMAL, 2},
        {3000, 6, 32, 2048, FALSE, SNUG_EFFORT_NORMAL, 0.15},
        {6000, 4, 40, 256, FALSE, SNUG_EFFORT_NORMAL, 0.5},
    };
    for (guint i = 0; i < G_N_ELEMENTS(sets); i++) {
        g_autofree SnugPackItem *items = random_items(i, sets[i].count, sets[i].least, sets[i].most);
        SnugPackOptions options = {
            .max_size = {sets[i].max_side, sets[i].max_side},
            .square = sets[i].square,
            .padding = 2,
            .effort = sets[i].effort,
        };
        double found = waste(items, sets[i].count, &options);
        g_test_message("set %u wastes %.2f%%", i, found);
        g_assert_cmpfloat(found, <=, sets[i].ceiling);
    }
}

/* A published set, which fills 93% of one such page. */
static void
test_published_case(void)
{
    static const int kinds[][3] = {{15, 85, 121}, {1, 52, 139}, {1, 52, 200}, {1, 56, 138},
                                   {6, 125, 42},  {2, 79, 46},  {2, 79, 47},  {3, 37, 37},
                                   {1, 49, 47},   {1, 49, 48},  {1, 16, 16}};
    SnugPackItem items[34];
    guint count = 0;
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        for (int j = 0; j < kinds[i][0]; j++)
            items[count++] = (SnugPackItem){kinds[i][1], kinds[i][2], TRUE};
    SnugPackOptions options = {
        .max_size = {2048, 2048}, .page_rule = SNUG_PAGE_POT, .padding = 2, .effort = SNUG_EFFORT_NORMAL};
    g_autoptr(SnugPacking) packing = pack_checked(items, count, &options);
    g_assert_cmpuint(packing->page_count, ==, 1);
    g_assert_cmpint(packing->pages[0].width, ==, 512);
    g_assert_cmpint(packing->pages[0].height, ==, 512);
}

static void
test_like_items_form_rows(void)
{
    enum { FRAMES = 24, COUNT = 200 };
    g_autofree SnugPackItem *items = random_items(3, COUNT, 8, 60);
    for (guint i = 0; i < FRAMES; i++)
        items[i] = (SnugPackItem){150, 110, TRUE};
    SnugPackOptions options = {.max_size = {2048, 2048}, .padding = 2, .effort = SNUG_EFFORT_NORMAL};
    g_autoptr(SnugPacking) packing = pack_checked(items, COUNT, &options);
    guint row_breaks = 0;
    for (const SnugPlace *place = packing->places + 1; place < packing->places + FRAMES; place++) {
        g_assert_true(place->y > place[-1].y || (place->y == place[-1].y && place->x > place[-1].x));
        row_breaks += place->y != place[-1].y || place->rotated != place[-1].rotated;
    }
    g_assert_cmpuint(row_breaks, <=, FRAMES / 3);
}

/* On one page, on a few, and on so many that they are packed in batches. */
static void
test_same_with_any_jobs(void)
{
    static const int max_sides[] = {2048, 400, 96};
    static const guint jobs[] = {2, 8};
    enum { COUNT = 700 };
    g_autofree SnugPackItem *items = random_items(7, COUNT, 4, 50);
    for (guint i = 0; i < G_N_ELEMENTS(max_sides); i++) {
        SnugPackOptions options = {.max_size = {max_sides[i], max_sides[i]}, .effort = SNUG_EFFORT_NORMAL};
        snug_parallel_set_jobs(1);
        g_autoptr(SnugPacking) alone = pack_checked(items, COUNT, &options);
        for (guint j = 0; j < G_N_ELEMENTS(jobs); j++) {
            snug_parallel_set_jobs(jobs[j]);
            g_autoptr(SnugPacking) shared = snug_pack(items, COUNT, &options, NULL);
            g_assert_cmpmem(shared->places, COUNT * sizeof(SnugPlace), alone->places,
                            COUNT * sizeof(SnugPlace));
        }
    }
    snug_parallel_set_jobs(0);
}

typedef struct {
    GCancellable *cancellable;
    gulong microseconds;
} Delay;

static gpointer
cancel_later(gpointer data)
{
    const Delay *delay = data;
    g_usleep(delay->microseconds);
    g_cancellable_cancel(delay->cancellable);
    return NULL;
}

/* Left alone, each of these searches would take many seconds. */
static void
test_cancel(void)
{
    enum { COUNT = 3000 };
    g_autofree SnugPackItem *items = random_items(5, COUNT, 20, 120);
    for (guint round = 0; round < 12; round++) {
        for (guint i = 0; i < COUNT; i++)
            items[i].group = round % 2 * (i / 5);
        int side = round % 3 == 0 ? 400 : 2048;
        SnugPackOptions options = {.max_size = {side, side}, .effort = SNUG_EFFORT_BEST};
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        Delay delay = {cancellable, round * 1000};
        GThread *thread = g_thread_new("cancel", cancel_later, &delay);
        g_assert_null(snug_pack(items, COUNT, &options, cancellable));
        g_thread_join(thread);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pack/waste-ceilings", test_waste_ceilings);
    g_test_add_func("/pack/published-case", test_published_case);
    g_test_add_func("/pack/like-items-form-rows", test_like_items_form_rows);
    g_test_add_func("/pack/same-with-any-jobs", test_same_with_any_jobs);
    g_test_add_func("/pack/cancel", test_cancel);
    return g_test_run();
}
