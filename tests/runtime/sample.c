#include "sample.h"

void
sample_add_page(SnugSheet *sheet, const char *const *formats)
{
    g_autofree char *stem = g_strdup_printf("%s-%u", sheet->stem, sheet->pages->len);
    SnugSheetPage *page = snug_sheet_add_page(sheet, stem, (SnugSize){64, 64});
    for (; *formats; formats++) {
        g_autofree char *file = g_strconcat(stem, ".", *formats, NULL);
        const SnugTextureFormat *format = snug_texture_format_find(*formats);
        SnugSheetTexture *texture = snug_sheet_page_add_texture(page, file);
        texture->texture = (SnugTextureChoice){
            format, format->family == SNUG_FAMILY_IMAGE ? SNUG_CONTAINER_OWN : SNUG_CONTAINER_KTX};
        if (format->alpha == SNUG_ALPHA_PLANE)
            texture->alpha_file = g_strconcat(file, "@alpha", NULL);
    }
}

SnugSheetFrame *
sample_add_frame(SnugSheet *sheet, const char *name, guint page, SnugRect rect)
{
    SnugSheetFrame *frame = snug_sheet_add_frame(sheet, name);
    frame->page = page;
    frame->rect = rect;
    frame->source = (SnugSize){rect.width, rect.height};
    return frame;
}

SnugSheet *
sample_sheet(void)
{
    SnugSheet *sheet = snug_sheet_new("ui@2x");
    sheet->scale = 2 * SNUG_SCALE_FULL;
    sheet->sampling = SNUG_SAMPLING_NEAREST;
    sheet->wrap = SNUG_WRAP_MIRROR;
    sheet->premultiplied = sheet->mipmaps = TRUE;
    sample_add_page(sheet, (const char *[]){"astc-6x6", "etc1-alpha", "png", NULL});
    sample_add_page(sheet, (const char *[]){"png", NULL});

    SnugSheetFrame *frame = sample_add_frame(sheet, "hero/walk_2.png", 0, (SnugRect){1, 2, 30, 40});
    frame->turn = SNUG_TURN_CLOCKWISE;
    frame->trim_x = 3;
    frame->trim_y = 4;
    frame->source = (SnugSize){50, 60};
    frame->has_pivot = TRUE;
    frame->pivot = (SnugPoint){0.3, 1};
    sample_add_frame(sheet, "hero/walk_10.png", 1, (SnugRect){44, 0, 10, 20})->turn = SNUG_TURN_ANTICLOCKWISE;
    frame = sample_add_frame(sheet, "按钮 a&b\".png", 1, (SnugRect){0, 0, 24, 12});
    frame->has_nine_slice = TRUE;
    frame->nine_slice = (SnugInsets){5, 2, 6, 3};
    sample_add_frame(sheet, "smile.png", 0, (SnugRect){56, 56, 8, 8})->glyph = 0x1F600;

    snug_sheet_clip_add_step(snug_sheet_add_clip(sheet, "idle", 1), 3, 1);
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, "hero/walk", 12.5);
    clip->playback = SNUG_PLAY_PING_PONG;
    snug_sheet_clip_add_step(clip, 0, 1)->label = g_strdup("start");
    snug_sheet_clip_add_step(clip, 1, 3)->event = g_strdup("footstep");

    snug_sheet_add_emitter(sheet, "smoke", 0, g_variant_new_parsed("{'maxParticles': <int64 5>}"));
    snug_sheet_add_emitter(
        sheet, "sparks", 3,
        g_variant_new_parsed("{'maxParticles': <int64 250>, 'duration': <int64 -1>, "
                             "'speed': <0.1>, 'yCoordFlipped': <true>, 'configName': <'é'>}"));
    return sheet;
}

GBytes *
sample_write(const SnugSheet *sheet)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) files =
        snug_target_write(snug_target_find("binary"), sheet, &(SnugWriteOptions){}, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(files->len, ==, 1);
    return g_bytes_ref(((SnugDataFile *)files->pdata[0])->bytes);
}

SnugrtSheet
sample_open(GBytes *file)
{
    SnugrtSheet sheet;
    g_assert_cmpint(snugrt_sheet_open(&sheet, g_bytes_get_data(file, NULL), g_bytes_get_size(file)), ==,
                    SNUGRT_OK);
    return sheet;
}
