#include "export/describe.h"

#include "base/names.h"

/* With its slash; "" at the top of the output folder. */
static char *
data_folder(const SnugVariant *variant)
{
    char *stem = snug_variant_data_stem(variant, -1), *slash = strrchr(stem, '/');
    *(slash ? slash + 1 : stem) = '\0';
    return stem;
}

static char *
seen_from(const char *folder, const char *path)
{
    if (!path)
        return NULL;
    g_autofree char *absolute_folder = g_canonicalize_filename(folder, "/");
    g_autofree char *absolute = g_canonicalize_filename(path, "/");
    return snug_path_relative(absolute, absolute_folder);
}

static void
add_page(SnugSheet *sheet, const SnugVariant *variant, const SnugAtlas *atlas, guint index,
         const char *folder)
{
    g_autofree char *stem = snug_variant_data_stem(variant, (int)index);
    SnugSheetPage *page =
        snug_sheet_add_page(sheet, stem + strlen(folder), snug_atlas_page(atlas, index)->size);
    for (guint i = 0; i < variant->textures.count; i++) {
        g_autofree char *path = snug_variant_texture_path(variant, i, index);
        g_autofree char *alpha_path = snug_variant_alpha_path(variant, i, index);
        g_autofree char *file = seen_from(folder, path);
        SnugSheetTexture *texture = snug_sheet_page_add_texture(page, file);
        texture->alpha_file = seen_from(folder, alpha_path);
        texture->texture = variant->textures.items[i];
    }
}

/* An engine that reads markers counts them as part of the frame; any other must not see them. */
static void
account_for_markers(SnugSheetFrame *frame, const SnugTarget *target)
{
    SnugSize inner = {frame->source.width - 2, frame->source.height - 2};
    if (target->flags & SNUG_TARGET_READS_MARKERS) {
        frame->pivot = (SnugPoint){(frame->pivot.x * inner.width + 1) / frame->source.width,
                                   (frame->pivot.y * inner.height + 1) / frame->source.height};
    } else {
        frame->rect = snug_rect_grow(frame->rect, -1);
        frame->source = inner;
    }
}

/* For the frame that was added last. Its plist is named as the atlas's own files are, so that scales do not
 * clash. */
static void
add_emitter(SnugSheet *sheet, const SnugVariant *variant, const SnugFrame *frame)
{
    g_autofree char *folder = data_folder(variant);
    g_autofree char *stem = snug_variant_frame_stem(variant, frame);
    g_autofree char *name = seen_from(folder, stem);
    snug_sheet_add_emitter(sheet, name, sheet->frames->len - 1, frame->emitter);
}

static void
add_frame(SnugSheet *sheet, const SnugVariant *variant, const SnugAtlas *atlas, const SnugFrame *frame)
{
    const SnugRegion *region = snug_atlas_region(atlas, frame->region);
    g_autofree char *name = snug_frame_spell(frame, variant->target);
    SnugSheetFrame *added = snug_sheet_add_frame(sheet, name);
    added->page = region->page;
    added->rect = (SnugRect){region->rect.x, region->rect.y, frame->kept.width, frame->kept.height};
    added->turn = region->turn;
    added->trim_x = frame->kept.x;
    added->trim_y = frame->kept.y;
    added->source = frame->canvas;
    added->has_pivot = frame->pivot.is_set;
    added->pivot = frame->pivot.share;
    added->has_nine_slice = frame->nine_slice.is_set;
    added->nine_slice = frame->nine_slice.borders;
    added->glyph = frame->glyph;
    if (frame->has_markers)
        account_for_markers(added, variant->target);
    if (frame->emitter)
        add_emitter(sheet, variant, frame);
}

/* `positions` gives each of the atlas's frames its index in the sheet. Loose frames have none. */
static void
add_clip(SnugSheet *sheet, const SnugSheetClip *clip, const int *positions)
{
    SnugSheetClip *added = NULL;
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, i);
        if (positions[step->frame] < 0)
            continue;
        added = added ? added : snug_sheet_add_clip(sheet, clip->name, clip->rate);
        added->playback = clip->playback;
        SnugSheetStep *copy = snug_sheet_clip_add_step(added, (guint)positions[step->frame], step->hold);
        copy->label = g_strdup(step->label);
        copy->event = g_strdup(step->event);
    }
}

SnugSheet *
snug_variant_describe(const SnugVariant *variant, const SnugAtlas *atlas)
{
    const SnugSettings *settings = &atlas->plan->settings;
    g_autofree char *folder = data_folder(variant);
    g_autofree char *stem = snug_variant_data_stem(variant, -1);
    SnugSheet *sheet = snug_sheet_new(stem + strlen(folder));
    sheet->scale = atlas->scale;
    sheet->sampling = settings->sampling;
    sheet->wrap = settings->wrap;
    sheet->premultiplied = settings->alpha == SNUG_ALPHA_MODE_PREMULTIPLY;
    sheet->mipmaps = settings->mipmaps;
    for (guint i = 0; i < atlas->pages->len; i++)
        add_page(sheet, variant, atlas, i, folder);

    g_autofree int *positions = g_new(int, atlas->frames->len + 1);
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        positions[i] = frame->region < 0 ? -1 : (int)sheet->frames->len;
        if (frame->region >= 0)
            add_frame(sheet, variant, atlas, frame);
    }
    for (guint i = 0; i < atlas->clips->len; i++)
        add_clip(sheet, &snug_atlas_clip(atlas, i)->played, positions);
    return sheet;
}

GPtrArray *
snug_variant_write_data(const SnugVariant *variant, const SnugAtlas *atlas, GError **error)
{
    const char *template_path = atlas->plan->settings.template_path;
    g_autoptr(SnugSheet) sheet = snug_variant_describe(variant, atlas);
    GPtrArray *files = snug_target_write(variant->target, sheet,
                                         &(SnugWriteOptions){*template_path ? template_path : NULL}, error);
    g_autofree char *folder = data_folder(variant);
    for (guint i = 0; files && i < files->len; i++) {
        SnugDataFile *file = files->pdata[i];
        g_autofree char *name = file->name;
        g_autofree char *joined = g_strconcat(folder, name, NULL);
        file->name = snug_name_is_contained(name) ? g_steal_pointer(&joined) : seen_from("", joined);
    }
    return files;
}
