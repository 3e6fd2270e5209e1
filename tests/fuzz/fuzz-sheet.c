/* Sheets of every format with their companions, and particle plists. */
#include "fuzz.h"

#include "base/names.h"
#include "sheet/emitter.h"
#include "sheet/read.h"

static void
check_frame(const SnugSheet *sheet, const SnugSheetFrame *frame)
{
    g_autofree char *file = snug_sheet_file_name(sheet, frame);
    g_assert_true(snug_name_is_contained(frame->name) && g_utf8_validate(file, -1, NULL));
    g_assert_cmpuint(frame->page, <, sheet->pages->len);
    g_assert_cmpuint(snug_sheet_page(sheet, frame->page)->textures->len, >, 0);
    g_assert_true(frame->trim_x >= 0 && frame->trim_x + frame->rect.width <= frame->source.width);
    g_assert_true(frame->trim_y >= 0 && frame->trim_y + frame->rect.height <= frame->source.height);
}

static void
check_clip(const SnugSheet *sheet, const SnugSheetClip *clip)
{
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++)
        g_assert_cmpuint(snug_sheet_clip_cycle_step(clip, i)->frame, <, sheet->frames->len);
}

static void
try_as_emitter(const char *path)
{
    g_autoptr(GBytes) file = snug_read_document(path, NULL);
    if (!snug_emitter_sniff(file))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugEmitterFile) emitter = snug_emitter_parse(file, &error);
    require_result_or_error(emitter, error);
    g_assert_true(!emitter || emitter->texture_file || emitter->image);
}

void
fuzz_sheet(GBytes *input)
{
    g_autofree char *path = scratch_unfold(input);
    if (!path)
        return;
    try_as_emitter(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugSheet) sheet = snug_sheet_load(path, &error);
    require_result_or_error(sheet, error);
    for (guint i = 0; sheet && i < sheet->frames->len; i++)
        check_frame(sheet, snug_sheet_frame(sheet, i));
    for (guint i = 0; sheet && i < sheet->clips->len; i++)
        check_clip(sheet, snug_sheet_clip(sheet, i));
}
