#include "support.h"

#include "sheet/write.h"

static gboolean
is(const SnugTarget *target, const char *id)
{
    return g_str_equal(target->id, id);
}

/* Unity keeps where the kept box lies from the pivot, but not the source around it. */
static void
crop_to_kept_box(SnugSheetFrame *frame)
{
    SnugPoint pivot = frame->has_pivot ? snug_pivot_pixels(frame)
                                       : (SnugPoint){frame->source.width / 2.0, frame->source.height / 2.0};
    pivot = (SnugPoint){pivot.x - frame->trim_x, pivot.y - frame->trim_y};
    frame->source = (SnugSize){frame->rect.width, frame->rect.height};
    frame->trim_x = frame->trim_y = 0;
    frame->pivot = (SnugPoint){pivot.x / frame->source.width, pivot.y / frame->source.height};
    frame->has_pivot = ABS(frame->pivot.x - 0.5) + ABS(frame->pivot.y - 0.5) > 1e-6;
}

/* For engines with no ping-pong, labels or events. */
static void
flatten_clip(SnugSheetClip *clip)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(SnugSheetStep));
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++) {
        const SnugSheetStep *step = snug_sheet_clip_cycle_step(clip, i);
        g_array_append_vals(steps, &(SnugSheetStep){step->frame, step->hold}, 1);
    }
    g_array_set_size(clip->steps, 0);
    g_array_append_vals(clip->steps, steps->data, steps->len);
    if (clip->playback == SNUG_PLAY_PING_PONG)
        clip->playback = SNUG_PLAY_LOOP;
}

/* Removes from a sheet what its target has no place for. */
static void
drop_what_is_lost(SnugSheet *sheet, const SnugTarget *target)
{
    int tallest = 0;
    for (guint i = 0; i < sheet->frames->len; i++)
        tallest = MAX(tallest, snug_sheet_frame(sheet, i)->source.height);
    for (guint i = 0; i < sheet->frames->len; i++) {
        SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        if (frame->glyph) {
            g_free(frame->name);
            frame->name = g_strdup_printf("U+%04X.png", frame->glyph);
        }
        if (is(target, "bmfont"))
            frame->source.height = tallest;
        if (is(target, "unity"))
            crop_to_kept_box(frame);
    }
    for (guint i = 0; i < sheet->clips->len; i++) {
        SnugSheetClip *clip = snug_sheet_clip(sheet, i);
        if (is(target, "pixi") || is(target, "godot"))
            flatten_clip(clip);
        if (is(target, "pixi"))
            *clip = (SnugSheetClip){clip->name, 12, SNUG_PLAY_LOOP, clip->steps};
    }
}

static void
test_round_trip(gconstpointer data)
{
    const SnugTarget *target = data;
    for (guint32 seed = 0; seed < 9; seed++) {
        g_autofree char *folder = g_strdup_printf("%s/%u", scratch_folder(), seed);
        g_autofree char *path = g_strconcat(folder, "/ui", target->extension, NULL);
        g_autoptr(SnugSheet) sheet = random_sheet(target, seed, 33);
        sheet->scale = seed % 2 ? SNUG_SCALE_FULL : SNUG_SCALE_FULL * (1 + (int)seed) / 2;
        g_ptr_array_unref(save_sheet(target, sheet, folder));

        g_autoptr(GError) error = NULL;
        g_autoptr(SnugSheet) loaded = snug_sheet_load(path, &error);
        g_assert_no_error(error);
        drop_what_is_lost(sheet, target);
        g_autofree char *expected = describe_sheet(sheet), *actual = describe_sheet(loaded);
        g_assert_cmpstr(actual, ==, expected);
    }
}

/* Whatever is left loads or is refused by name, and the sanitizers see no fault. */
static void
load_damaged(const char *name, const guint8 *data, gsize size)
{
    const char *path = put_bytes(name, data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugSheet) sheet = snug_sheet_load(path, &error);
    if (!sheet)
        assert_contains(error->message, scratch_folder());
    else
        g_free(describe_sheet(sheet));
}

static void
test_damage(gconstpointer data)
{
    static const char noise[] = "-9e.\"<>{}[],:;=\n\\\xFF";
    const SnugTarget *target = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(SnugSheet) sheet = random_sheet(target, 0, 11);
    g_autoptr(GPtrArray) files = save_sheet(target, sheet, scratch_folder());
    for (guint round = 0; round < (g_test_thorough() ? 5000 : 60); round++) {
        const SnugDataFile *file = files->pdata[round / 4 % MIN(files->len, 2)];
        gsize size = g_bytes_get_size(file->bytes);
        g_autofree guint8 *copy = g_memdup2(g_bytes_get_data(file->bytes, NULL), size);
        for (guint changes = round % 4; changes > 0; changes--)
            copy[g_rand_int(random) % size] = noise[g_rand_int(random) % sizeof noise];
        load_damaged(file->name, copy, round % 4 == 0 ? g_rand_int(random) % size : size);
        put_bytes(file->name, g_bytes_get_data(file->bytes, NULL), size);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < snug_target_count(); i++) {
        const SnugTarget *target = snug_target_at(i);
        if (is(target, "c-header") || is(target, "template"))
            continue;
        g_autofree char *round_trip = g_strconcat("/round-trip/", target->id, NULL);
        g_autofree char *damage = g_strconcat("/damage/", target->id, NULL);
        g_test_add_data_func(round_trip, target, test_round_trip);
        g_test_add_data_func(damage, target, test_damage);
    }
    return run_tests();
}
