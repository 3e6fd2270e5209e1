/* Times the runtime library, in processor time.
 *
 *     bench-runtime [SHEET.snb EGRET.json...]
 *
 * The files are one export with `--target binary,egret`. Without them, only free space is timed. */
#include "base/base.h"
#include "runtime/snugrt.h"

#include <json-glib/json-glib.h>
#include <time.h>

static double
now(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool
pretend_to_load(void *user, const SnugrtLoad *request, SnugrtGpuTexture *loaded)
{
    return true;
}

static void
pretend_to_unload(void *user, const SnugrtGpuTexture *loaded)
{
}

static void
open_and_find(GBytes *file, const GPtrArray *names)
{
    SnugrtDevice device = {.load = pretend_to_load, .unload = pretend_to_unload};
    SnugrtLibrary *library = snugrt_library_new(&device, (SnugrtPolicy){});
    snugrt_library_add(library, g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, NULL);
    for (guint i = 0; i < names->len; i++) {
        SnugrtSprite sprite;
        SnugrtFrame frame;
        SnugrtGpuTexture texture;
        if (!snugrt_library_find(library, names->pdata[i], &sprite) ||
            !snugrt_sprite_use(sprite, &frame, &texture))
            g_error("%s was not found", (const char *)names->pdata[i]);
    }
    snugrt_library_free(library);
}

/* Only the parsing is timed: no frame is looked up, and freeing is left out. */
static double
time_parsing(const GPtrArray *files)
{
    double seconds = 0;
    for (guint i = 1; i < files->len; i++) {
        g_autoptr(JsonParser) parser = json_parser_new();
        double start = now();
        if (!json_parser_load_from_data(parser, g_bytes_get_data(files->pdata[i], NULL),
                                        (gssize)g_bytes_get_size(files->pdata[i]), NULL))
            g_error("File %u is not JSON", i + 1);
        seconds += now() - start;
    }
    return seconds;
}

static void
bench_loading(char **paths)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (g_autoptr(GError) error = NULL; *paths; paths++) {
        g_ptr_array_add(files, snug_read_document(*paths, &error));
        if (error)
            g_error("%s", error->message);
    }
    SnugrtSheet sheet;
    SnugrtStatus status =
        snugrt_sheet_open(&sheet, g_bytes_get_data(files->pdata[0], NULL), g_bytes_get_size(files->pdata[0]));
    if (status != SNUGRT_OK)
        g_error("The sheet is %s", snugrt_status_text(status));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sheet.frame_count; i++)
        g_ptr_array_add(names, g_strdup(snugrt_sheet_frame(&sheet, i).name));

    double binary = G_MAXDOUBLE, json = G_MAXDOUBLE;
    for (int round = 0; round < 15; round++) {
        double parsing = time_parsing(files), start = now();
        open_and_find(files->pdata[0], names);
        double opening = now() - start;
        binary = MIN(binary, opening);
        json = MIN(json, parsing);
    }
    g_print("Opening and finding %u frames: %.2f ms. Parsing their JSON: %.1f ms, %.0f times as long.\n\n",
            sheet.frame_count, binary * 1e3, json * 1e3, json / binary);
}

static SnugrtSize
label_in_five_sizes(GRand *random)
{
    static const int heights[] = {16, 20, 24, 32, 40};
    int height = heights[g_rand_int_range(random, 0, G_N_ELEMENTS(heights))];
    return (SnugrtSize){g_rand_int_range(random, height, 9 * height), height};
}

static SnugrtSize
label_of_any_height(GRand *random)
{
    int height = g_rand_int_range(random, 12, 49);
    return (SnugrtSize){g_rand_int_range(random, 16, 257), height};
}

static SnugrtSize
label_or_avatar(GRand *random)
{
    int side = 32 * g_rand_int_range(random, 2, 5);
    return g_rand_int_range(random, 0, 20) == 0 ? (SnugrtSize){side, side} : label_in_five_sizes(random);
}

enum { PADDING = 1, CHURN_ADDS = 100000, CHURN_PERCENT = 70, SEEDS = 5 };

typedef struct {
    char key[12];
    SnugrtSize size;
} Label;

static int
padded_area(const Label *label)
{
    return (label->size.width + PADDING) * (label->size.height + PADDING);
}

typedef struct {
    double seconds, fill, least_fill;
    guint calls, early_refusals;
} Tally;

/* Replaces labels at random in a page that is kept 70% full, then adds labels until one is refused. */
static void
churn(int side, SnugrtSize (*next_size)(GRand *), guint seed, Tally *tally)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree Label *labels = g_new(Label, 2 * CHURN_ADDS);
    for (guint i = 0; i < 2 * CHURN_ADDS; i++) {
        g_snprintf(labels[i].key, sizeof labels[i].key, "text %u", i);
        labels[i].size = next_size(random);
    }
    SnugrtDynamic *atlas = snugrt_dynamic_new((SnugrtSize){side, side}, PADDING, 1);
    int live = 0, area = 0; /* the labels in the atlas move to the front */
    double start = now();
    for (guint i = 0; i < 2 * CHURN_ADDS; i++) {
        SnugrtPlace place;
        tally->calls++;
        if (snugrt_dynamic_add(atlas, labels[i].key, labels[i].size, &place) == SNUGRT_OK) {
            labels[live++] = labels[i];
            area += padded_area(&labels[i]);
        } else if (i < CHURN_ADDS) {
            tally->early_refusals++;
        } else {
            break;
        }
        for (; i < CHURN_ADDS && area > side * side / 100 * CHURN_PERCENT; tally->calls++) {
            Label *leaving = &labels[g_rand_int_range(random, 0, live)];
            snugrt_dynamic_remove(atlas, leaving->key);
            area -= padded_area(leaving);
            *leaving = labels[--live];
        }
    }
    tally->seconds += now() - start;
    double fill = 100.0 * area / side / side;
    tally->fill += fill / SEEDS;
    tally->least_fill = MIN(tally->least_fill, fill);
    snugrt_dynamic_free(atlas);
}

static void
bench_dynamic(const char *name, int side, SnugrtSize (*next_size)(GRand *))
{
    Tally tally = {.least_fill = 100};
    for (guint seed = 0; seed < SEEDS; seed++)
        churn(side, next_size, seed, &tally);
    g_print("| %-20s | %4d | %.2f | %.1f%% | %.1f%% | %u |\n", name, side, tally.calls / tally.seconds / 1e6,
            tally.fill, tally.least_fill, tally.early_refusals);
}

static void
bench_reserving(int count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree SnugrtRect *rects = g_new(SnugrtRect, count);
    for (int i = 0, x = 0, y = 0; i < count; i++) {
        rects[i] = (SnugrtRect){x, y, g_rand_int_range(random, 8, 33), 0};
        rects[i].height = g_rand_int_range(random, 24, 33);
        x = x < 16000 ? x + rects[i].width : 0;
        y += x == 0 ? 32 : 0;
    }
    SnugrtSpace *space = snugrt_space_new((SnugrtSize){SNUG_MAX_SIDE, SNUG_MAX_SIDE});
    double start = now();
    if (snugrt_space_reserve(space, rects, count) != SNUGRT_OK)
        g_error("The rectangles overlap");
    double reserved = now();
    for (int i = 0; i < 100; i++)
        snugrt_space_allocate(space, (SnugrtSize){20, 20}, true, &rects[i]);
    g_print("Reserving %d places: %.1f ms. Finding each new one: %.3f ms.\n", count, (reserved - start) * 1e3,
            (now() - reserved) * 10);
    snugrt_space_free(space);
}

int
main(int argc, char **argv)
{
    if (argc > 2)
        bench_loading(argv + 1);
    g_print("| Dynamic atlas | Page | Million adds and removes a second | Full at the refusal, with padding "
            "| Worst of %d | Refused in the churn |\n|---|---|---|---|---|---|\n",
            SEEDS);
    for (int side = 2048; side >= 1024; side /= 2) {
        bench_dynamic("labels in five sizes", side, label_in_five_sizes);
        bench_dynamic("labels of any height", side, label_of_any_height);
        bench_dynamic("labels and avatars", side, label_or_avatar);
    }
    g_print("\n");
    bench_reserving(5000);
    bench_reserving(SNUG_MAX_SPRITES);
    return 0;
}
