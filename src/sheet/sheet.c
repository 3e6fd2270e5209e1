#include "sheet/sheet.h"

static void
clear_texture(gpointer element)
{
    SnugSheetTexture *texture = element;
    g_free(texture->file);
    g_free(texture->alpha_file);
}

static void
clear_page(gpointer element)
{
    SnugSheetPage *page = element;
    g_free(page->stem);
    g_array_unref(page->textures);
}

static void
clear_frame(gpointer element)
{
    SnugSheetFrame *frame = element;
    g_free(frame->name);
    g_clear_pointer(&frame->triangles, g_array_unref);
}

static void
clear_step(gpointer element)
{
    SnugSheetStep *step = element;
    g_free(step->label);
    g_free(step->event);
}

static void
clear_clip(gpointer element)
{
    SnugSheetClip *clip = element;
    g_free(clip->name);
    g_array_unref(clip->steps);
}

static void
clear_emitter(gpointer element)
{
    SnugSheetEmitter *emitter = element;
    g_free(emitter->name);
    g_variant_unref(emitter->properties);
}

static GArray *
new_list(guint element_size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(list, clear);
    return list;
}

static gpointer
append_zeroed(GArray *list)
{
    g_array_set_size(list, list->len + 1);
    return list->data + (gsize)(list->len - 1) * g_array_get_element_size(list);
}

SnugSheet *
snug_sheet_new(const char *stem)
{
    SnugSheet *sheet = g_new(SnugSheet, 1);
    *sheet = (SnugSheet){
        .stem = g_strdup(stem),
        .scale = SNUG_SCALE_FULL,
        .pages = new_list(sizeof(SnugSheetPage), clear_page),
        .frames = new_list(sizeof(SnugSheetFrame), clear_frame),
        .clips = new_list(sizeof(SnugSheetClip), clear_clip),
        .emitters = new_list(sizeof(SnugSheetEmitter), clear_emitter),
    };
    return sheet;
}

void
snug_sheet_free(SnugSheet *sheet)
{
    if (!sheet)
        return;
    g_free(sheet->stem);
    g_free(sheet->doubtful_page);
    g_array_unref(sheet->pages);
    g_array_unref(sheet->frames);
    g_array_unref(sheet->clips);
    g_array_unref(sheet->emitters);
    g_free(sheet);
}

SnugSheetPage *
snug_sheet_add_page(SnugSheet *sheet, const char *stem, SnugSize size)
{
    SnugSheetPage *page = append_zeroed(sheet->pages);
    *page = (SnugSheetPage){g_strdup(stem), size, new_list(sizeof(SnugSheetTexture), clear_texture)};
    return page;
}

SnugSheetTexture *
snug_sheet_page_add_texture(SnugSheetPage *page, const char *file)
{
    SnugSheetTexture *texture = append_zeroed(page->textures);
    texture->file = g_strdup(file);
    return texture;
}

SnugSheetFrame *
snug_sheet_add_frame(SnugSheet *sheet, const char *name)
{
    SnugSheetFrame *frame = append_zeroed(sheet->frames);
    frame->name = g_strdup(name);
    return frame;
}

SnugSheetClip *
snug_sheet_add_clip(SnugSheet *sheet, const char *name, double rate)
{
    SnugSheetClip *clip = append_zeroed(sheet->clips);
    *clip = (SnugSheetClip){g_strdup(name), rate, .steps = new_list(sizeof(SnugSheetStep), clear_step)};
    return clip;
}

SnugSheetStep *
snug_sheet_clip_add_step(SnugSheetClip *clip, guint frame, int hold)
{
    SnugSheetStep *step = append_zeroed(clip->steps);
    *step = (SnugSheetStep){frame, hold};
    return step;
}

SnugSheetEmitter *
snug_sheet_add_emitter(SnugSheet *sheet, const char *name, guint frame, GVariant *properties)
{
    SnugSheetEmitter *emitter = append_zeroed(sheet->emitters);
    *emitter = (SnugSheetEmitter){g_strdup(name), frame, g_variant_ref_sink(properties)};
    return emitter;
}

SnugRect
snug_sheet_frame_footprint(const SnugSheetFrame *frame)
{
    SnugRect rect = frame->rect;
    return frame->turn == SNUG_TURN_NONE ? rect : (SnugRect){rect.x, rect.y, rect.height, rect.width};
}

gboolean
snug_sheet_frame_is_trimmed(const SnugSheetFrame *frame)
{
    return frame->rect.width != frame->source.width || frame->rect.height != frame->source.height;
}

const char *
snug_playback_name(SnugPlayback playback)
{
    static const char *const names[] = {
        [SNUG_PLAY_LOOP] = "loop", [SNUG_PLAY_ONCE] = "once", [SNUG_PLAY_PING_PONG] = "ping-pong"};
    return names[playback];
}

guint
snug_sheet_clip_cycle_length(const SnugSheetClip *clip)
{
    guint count = clip->steps->len;
    return clip->playback == SNUG_PLAY_PING_PONG && count > 2 ? 2 * count - 2 : count;
}

const SnugSheetStep *
snug_sheet_clip_cycle_step(const SnugSheetClip *clip, guint index)
{
    guint count = clip->steps->len;
    return &g_array_index(clip->steps, SnugSheetStep, index < count ? index : 2 * count - 2 - index);
}
