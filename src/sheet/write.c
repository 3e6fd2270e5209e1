#include "sheet/write.h"

#include <math.h>

const SnugSheetTexture *
snug_named_texture(const SnugSheetPage *page)
{
    for (guint i = 0; i < page->textures->len; i++) {
        const SnugSheetTexture *texture = &g_array_index(page->textures, SnugSheetTexture, i);
        if (texture->texture.format && texture->texture.format->family == SNUG_FAMILY_IMAGE)
            return texture;
    }
    return &g_array_index(page->textures, SnugSheetTexture, 0);
}

static void
clear_view(gpointer element)
{
    g_free((gpointer)((SnugPageView *)element)->frames);
    g_free((gpointer)((SnugPageView *)element)->clips);
}

static guint
first_page(const SnugSheet *sheet, const SnugSheetClip *clip)
{
    return clip->steps->len > 0 ? snug_sheet_frame(sheet, snug_sheet_clip_cycle_step(clip, 0)->frame)->page
                                : 0;
}

GArray *
snug_page_views(const SnugSheet *sheet)
{
    GArray *list = g_array_new(FALSE, TRUE, sizeof(SnugPageView));
    g_array_set_clear_func(list, clear_view);
    g_array_set_size(list, sheet->pages->len);
    SnugPageView *views = &g_array_index(list, SnugPageView, 0);
    for (guint i = 0; i < sheet->frames->len; i++)
        views[snug_sheet_frame(sheet, i)->page].count++;
    for (guint i = 0; i < sheet->clips->len; i++)
        views[first_page(sheet, snug_sheet_clip(sheet, i))].clip_count++;
    for (guint i = 0; i < list->len; i++) {
        const SnugSheetPage *page = snug_sheet_page(sheet, i);
        const SnugSheetFrame **frames = g_new(const SnugSheetFrame *, views[i].count);
        const SnugSheetClip **clips = g_new(const SnugSheetClip *, views[i].clip_count);
        views[i] = (SnugPageView){sheet, page, i, snug_named_texture(page), .frames = frames, .clips = clips};
    }
    for (guint i = 0; i < sheet->frames->len; i++) {
        SnugPageView *view = &views[snug_sheet_frame(sheet, i)->page];
        view->frames[view->count++] = snug_sheet_frame(sheet, i);
    }
    for (guint i = 0; i < sheet->clips->len; i++) {
        SnugPageView *view = &views[first_page(sheet, snug_sheet_clip(sheet, i))];
        view->clips[view->clip_count++] = snug_sheet_clip(sheet, i);
    }
    return list;
}

void
snug_write_pages(const SnugSheet *sheet, const char *suffix, GBytes *(*write_page)(const SnugPageView *),
                 GPtrArray *files)
{
    g_autoptr(GArray) views = snug_page_views(sheet);
    for (guint i = 0; i < views->len; i++) {
        const SnugPageView *view = &g_array_index(views, SnugPageView, i);
        snug_data_files_add(files, view->page->stem, suffix, write_page(view));
    }
}

gboolean
snug_check_page_names(const SnugSheet *sheet, const char *characters, GError **error)
{
    for (guint i = 0; i < sheet->pages->len; i++) {
        const char *image = snug_named_texture(snug_sheet_page(sheet, i))->file;
        const char *unfit = strpbrk(image, characters);
        if (unfit)
            return snug_fail(
                error, SNUG_ERROR_REFUSED,
                _("This target cannot name the image “%s”, because of its “%c”. Rename the atlas."), image,
                *unfit);
    }
    return TRUE;
}

void
snug_append(GString *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        g_string_append_len(text, format, mark - format);
        if (mark[1] == 's')
            g_string_append(text, va_arg(values, const char *));
        else if (mark[1] == 'g')
            snug_append_number(text, va_arg(values, double));
        else
            snug_append_number(text, va_arg(values, int));
    }
    va_end(values);
    g_string_append(text, format);
}

void
snug_append_exact_number(GString *text, double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (fabs(value) < 1e9 && value == floor(value)) {
        snug_append_number(text, value);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], value), NULL) == value)
            break;
    g_string_append(text, digits);
}

void
snug_append_xml(GString *text, const char *value)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    for (;; value++) {
        gsize plain = strcspn(value, special);
        g_string_append_len(text, value, (gssize)plain);
        value += plain;
        if (!*value)
            return;
        g_string_append(text, entities[strchr(special, *value) - special]);
    }
}

void
snug_json_put_rect_members(SnugJsonWriter *json, SnugRect rect)
{
    snug_json_put_int(json, "x", rect.x);
    snug_json_put_int(json, "y", rect.y);
    snug_json_put_int(json, "w", rect.width);
    snug_json_put_int(json, "h", rect.height);
}

SnugRect
snug_kept_box(const SnugSheetFrame *frame)
{
    return (SnugRect){frame->trim_x, frame->trim_y, frame->rect.width, frame->rect.height};
}

SnugPoint
snug_pivot_pixels(const SnugSheetFrame *frame)
{
    return (SnugPoint){frame->pivot.x * frame->source.width, frame->pivot.y * frame->source.height};
}

double
snug_scale_factor(const SnugSheet *sheet)
{
    return (double)sheet->scale / SNUG_SCALE_FULL;
}

SnugRect
snug_nine_slice_centre(const SnugSheetFrame *frame)
{
    SnugInsets border = frame->nine_slice;
    return (SnugRect){border.left, border.top, frame->source.width - border.left - border.right,
                      frame->source.height - border.top - border.bottom};
}

const char *
snug_pixel_format_name(const SnugSheetTexture *texture)
{
    static const char *const names[] = {"RGB888", "RGBA4444", "RGBA5551", "RGB565"};
    for (gsize i = 0; texture->texture.format && i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(texture->texture.format->id, names[i]) == 0)
            return names[i];
    return "RGBA8888";
}
