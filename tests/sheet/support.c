#include "support.h"

#include "files/manifest.h"
#include "sheet/write.h"
#include "tests/support/remove-tree.h"

#include <glib/gstdio.h>

static void
add_page(SnugSheet *sheet, int side)
{
    g_autofree char *stem =
        sheet->pages->len > 0 ? g_strdup_printf("ui-%u", sheet->pages->len) : g_strdup("ui");
    g_autofree char *image = g_strconcat(stem, ".png", NULL);
    SnugSheetPage *page = snug_sheet_add_page(sheet, stem, (SnugSize){side, side});
    snug_sheet_page_add_texture(page, image)->texture =
        (SnugTextureChoice){snug_texture_format_find("png"), SNUG_CONTAINER_OWN};
}

SnugSheet *
new_sheet(guint pages)
{
    SnugSheet *sheet = snug_sheet_new("ui");
    while (sheet->pages->len < pages)
        add_page(sheet, 32);
    return sheet;
}

SnugSheetFrame *
add_sprite(SnugSheet *sheet, const SnugTarget *target, const char *name)
{
    g_autofree char *spelled = target->spell(name);
    SnugSheetFrame *frame = snug_sheet_add_frame(sheet, spelled);
    gboolean trims = target->flags & SNUG_TARGET_TRIMS;
    frame->rect = (SnugRect){12, 2, 6, 4};
    frame->turn = target->turn;
    frame->trim_x = trims ? 2 : 0;
    frame->trim_y = trims ? 1 : 0;
    frame->source = trims ? (SnugSize){13, 10} : (SnugSize){6, 4};
    return frame;
}

static int
up_to(GRand *random, int most)
{
    return g_rand_int_range(random, 0, most + 1);
}

static void
shape_frame(SnugSheetFrame *frame, const SnugTarget *target, GRand *random)
{
    frame->rect.x = up_to(random, 200);
    frame->rect.y = up_to(random, 200);
    frame->rect.width = 3 + up_to(random, 40);
    frame->rect.height = 3 + up_to(random, 40);
    frame->source = (SnugSize){frame->rect.width, frame->rect.height};
    if ((target->flags & SNUG_TARGET_STORES_NINE_SLICE) && up_to(random, 3) == 0) {
        frame->has_nine_slice = TRUE;
        frame->nine_slice.left = up_to(random, frame->rect.width / 3);
        frame->nine_slice.top = up_to(random, frame->rect.height / 3);
        frame->nine_slice.right = up_to(random, frame->rect.width / 3);
        frame->nine_slice.bottom = 1 + up_to(random, frame->rect.height / 3);
        return;
    }
    frame->turn = up_to(random, 1) ? target->turn : SNUG_TURN_NONE;
    if ((target->flags & SNUG_TARGET_TRIMS) && up_to(random, 3) > 0) {
        frame->trim_x = up_to(random, 9);
        frame->trim_y = up_to(random, 9);
        frame->source.width += frame->trim_x + up_to(random, 9);
        frame->source.height += frame->trim_y + up_to(random, 9);
    }
}

/* On a pixel's corner, which is all that a MovieClip can store. */
static void
place_pivot(SnugSheetFrame *frame, GRand *random)
{
    frame->has_pivot = TRUE;
    frame->pivot.x = (1.0 + up_to(random, frame->source.width)) / frame->source.width;
    frame->pivot.y = (up_to(random, frame->source.height) - 2.0) / frame->source.height;
}

/* Its frames are one number of pages apart, so they share a page. */
static void
add_clip(SnugSheet *sheet, GRand *random)
{
    static const double rates[] = {12, 7.5, 29.97, 60};
    g_autofree char *name = g_strdup_printf("跑 <%u> & \"run\"", sheet->clips->len);
    guint first = sheet->clips->len;
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, name, rates[up_to(random, 3)]);
    clip->playback = up_to(random, SNUG_PLAY_PING_PONG);
    for (guint i = 0, count = 1 + up_to(random, 4); i < count; i++) {
        SnugSheetStep *step =
            snug_sheet_clip_add_step(clip, first + i * sheet->pages->len, 1 + up_to(random, 2));
        step->label = up_to(random, 2) == 0 ? g_strdup_printf("label <%u>", i) : NULL;
        step->event = up_to(random, 2) == 0 ? g_strdup("@step \"left\"") : NULL;
    }
}

SnugSheet *
random_sheet(const SnugTarget *target, guint32 seed, guint frames)
{
    static const char *const patterns[] = {
        "icons/gem%u.png", "按钮/é%u.png",   "a&b\"<'>%u.png", "a.b.c%u.jpg",
        "%u.png",          "run_%03u.png",   "jump_%u.png",    " x:y;#%%%u .png",
        "{{a}}*/,=%u.png", "bell\a\n%u.png", "[x]]>(-%u).png",
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    gboolean is_font = target->flags & SNUG_TARGET_IS_FONT;
    SnugSheet *sheet = snug_sheet_new("ui");
    for (guint pages = is_font ? 1 : 1 + seed % 3 + frames / 4000; pages > 0; pages--)
        add_page(sheet, 256);
    for (guint i = 0; i < frames; i++) {
        g_autofree char *name = g_strdup_printf(patterns[i % G_N_ELEMENTS(patterns)], i);
        g_autofree char *spelled = target->spell(name);
        SnugSheetFrame *frame = snug_sheet_add_frame(sheet, spelled);
        frame->page = i % sheet->pages->len;
        if (is_font)
            frame->glyph = i < 20 ? ' ' + i : 0x4E00 + i;
        shape_frame(frame, target, random);
        if ((target->flags & SNUG_TARGET_STORES_PIVOT) && up_to(random, 1))
            place_pivot(frame, random);
    }
    while ((target->flags & SNUG_TARGET_STORES_CLIPS) && sheet->clips->len < 3)
        add_clip(sheet, random);
    return sheet;
}

static char *
describe_frame(const SnugSheetFrame *frame)
{
    static const char *const turns[] = {"", " clockwise", " anticlockwise"};
    GString *text = g_string_new(NULL);
    snug_append(text, "%s: page %u at %d,%d %dx%d%s, %d,%d in %dx%d", frame->name, frame->page, frame->rect.x,
                frame->rect.y, frame->rect.width, frame->rect.height, turns[frame->turn], frame->trim_x,
                frame->trim_y, frame->source.width, frame->source.height);
    SnugPoint pivot = snug_pivot_pixels(frame);
    if (frame->has_pivot)
        snug_append(text, ", pivot %g,%g", (int)(pivot.x * 100 + 1000.5) / 100.0 - 10,
                    (int)(pivot.y * 100 + 1000.5) / 100.0 - 10);
    SnugInsets border = frame->nine_slice;
    if (frame->has_nine_slice)
        snug_append(text, ", borders %d,%d,%d,%d", border.left, border.top, border.right, border.bottom);
    if (frame->glyph)
        snug_append(text, ", glyph %u", frame->glyph);
    for (guint i = 0; frame->triangles && i < frame->triangles->len; i++)
        snug_append(text, "%s %g,%g", i % 3 == 0 ? ", triangle" : "",
                    g_array_index(frame->triangles, SnugPoint, i).x,
                    g_array_index(frame->triangles, SnugPoint, i).y);
    return g_string_free(text, FALSE);
}

static void
describe_clip(GString *text, const SnugSheet *sheet, const SnugSheetClip *clip)
{
    snug_append(text, "clip %s at %g, %s:", clip->name, (int)(clip->rate * 1000 + 0.5) / 1000.0,
                snug_playback_name(clip->playback));
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, i);
        snug_append(text, " %s*%d", snug_sheet_frame(sheet, step->frame)->name, step->hold);
        if (step->label)
            snug_append(text, "[%s]", step->label);
        if (step->event)
            snug_append(text, "(%s)", step->event);
    }
    g_string_append_c(text, '\n');
}

static int
compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void
append_sorted(GString *text, GPtrArray *lines, const char *ending)
{
    g_ptr_array_sort(lines, compare_lines);
    for (guint i = 0; i < lines->len; i++)
        snug_append(text, "%s%s", (char *)lines->pdata[i], ending);
    g_ptr_array_set_size(lines, 0);
}

char *
describe_sheet(const SnugSheet *sheet)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sheet->pages->len; i++)
        snug_append(text, "%s\n", snug_named_texture(snug_sheet_page(sheet, i))->file);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sheet->frames->len; i++)
        g_ptr_array_add(lines, describe_frame(snug_sheet_frame(sheet, i)));
    append_sorted(text, lines, "\n");
    for (guint i = 0; i < sheet->clips->len; i++) {
        GString *line = g_string_new(NULL);
        describe_clip(line, sheet, snug_sheet_clip(sheet, i));
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    append_sorted(text, lines, "");
    return g_string_free(text, FALSE);
}

static char *
save_file(const char *folder, const char *name, const void *data, gsize size)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_assert_cmpint(g_mkdir_with_parents(parent, 0700), ==, 0);
    g_remove(path); /* g_file_set_contents() would wait for the disk, and this way does not truncate */
    g_assert_true(g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}

void
save_manifest(const char *folder, const char *atlas, const char *const *names)
{
    g_autoptr(SnugManifest) manifest = snug_manifest_new();
    for (; *names; names++)
        snug_manifest_put(manifest, *names, &(SnugRecord){.content = "", .owners = ""});
    g_autoptr(GBytes) bytes = snug_manifest_to_bytes(manifest);
    g_autofree char *name = snug_manifest_file_name(atlas);
    g_free(save_file(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)));
}

GPtrArray *
save_sheet(const SnugTarget *target, const SnugSheet *sheet, const char *folder)
{
    g_autoptr(GError) error = NULL;
    GPtrArray *files = snug_target_write(target, sheet, &(SnugWriteOptions){}, &error);
    g_assert_no_error(error);
    g_autofree const char **names = g_new0(const char *, files->len + 1);
    for (guint i = 0; i < files->len; i++) {
        const SnugDataFile *file = files->pdata[i];
        names[i] = file->name;
        g_free(save_file(folder, file->name, g_bytes_get_data(file->bytes, NULL),
                         g_bytes_get_size(file->bytes)));
    }
    save_manifest(folder, sheet->stem, names);
    return files;
}

char *
file_text(GPtrArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++) {
        const SnugDataFile *file = files->pdata[i];
        if (g_str_equal(file->name, name))
            return g_strndup(g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes));
    }
    return NULL;
}

static char *scratch_root;

int
run_tests(void)
{
    scratch_root = g_dir_make_tmp("snugsheet-XXXXXX", NULL);
    int status = g_test_run();
    remove_tree(scratch_root);
    return status;
}

const char *
scratch_folder(void)
{
    g_autofree char *path = g_build_filename(scratch_root, g_test_get_path(), NULL);
    return g_intern_string(path);
}

const char *
put_bytes(const char *name, const void *data, gsize size)
{
    g_autofree char *path = save_file(scratch_folder(), name, data, size);
    return g_intern_string(path);
}

const char *
put_text(const char *name, const char *text)
{
    return put_bytes(name, text, strlen(text));
}
