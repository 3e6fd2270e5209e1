#include "sheet/write.h"

/* An engine's editor that is given several alternatives can open only the ordinary image among them. */
static const SnugSheetTexture *
named_texture(const SnugSheetPage *page)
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
    for (guint i = 0; i < list->len; i++) {
        const SnugSheetPage *page = snug_sheet_page(sheet, i);
        const SnugSheetFrame **frames = g_new(const SnugSheetFrame *, views[i].count);
        views[i] = (SnugPageView){sheet, page, i, named_texture(page), frames};
    }
    for (guint i = 0; i < sheet->frames->len; i++) {
        SnugPageView *view = &views[snug_sheet_frame(sheet, i)->page];
        view->frames[view->count++] = snug_sheet_frame(sheet, i);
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
snug_append_xml(GString *text, const char *value)
{
    static const char special[] = "&<>\"";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (;; value++) {
        gsize plain = strcspn(value, special);
        g_string_append_len(text, value, (gssize)plain);
        value += plain;
        if (!*value)
            return;
        g_string_append(text, entities[strchr(special, *value) - special]);
    }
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
