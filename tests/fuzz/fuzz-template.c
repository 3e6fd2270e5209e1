/* Templates and their partials, filled in for a small sheet. */
#include "fuzz.h"

#include "sheet/target.h"

static SnugSheet *
small_sheet(void)
{
    SnugSheet *sheet = snug_sheet_new("ui");
    snug_sheet_page_add_texture(snug_sheet_add_page(sheet, "ui", (SnugSize){32, 32}), "ui.png")->texture =
        (SnugTextureChoice){snug_texture_format_find("png"), SNUG_CONTAINER_OWN};
    const char *names[] = {"a&b\".png", "按钮/1.png"};
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, "walk", 12);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        SnugSheetFrame *frame = snug_sheet_add_frame(sheet, names[i]);
        frame->rect = (SnugRect){8 * (int)i, 0, 6, 4};
        frame->source = (SnugSize){9, 7};
        frame->has_pivot = frame->has_nine_slice = i > 0;
        snug_sheet_clip_add_step(clip, i, 1);
    }
    return sheet;
}

void
fuzz_template(GBytes *input)
{
    g_autofree char *path = scratch_unfold(input);
    g_autoptr(SnugSheet) sheet = small_sheet();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) files =
        snug_target_write(snug_target_find("template"), sheet, &(SnugWriteOptions){path}, &error);
    require_result_or_error(files, error);
}
