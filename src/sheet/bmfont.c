/* Bitmap fonts in BMFont's text format. */
#include "sheet/formats.h"

#include <math.h>

/* Engines find each value by its line and its place in it, so the order is BMFont's own. */
static GBytes *
write_page(const SnugPageView *view)
{
    int height = 0;
    for (guint i = 0; i < view->count; i++)
        height = MAX(height, view->frames[i]->source.height);
    GString *text = g_string_new(NULL);
    snug_append(text,
                "info face=\"\" size=%d bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=1 aa=1 "
                "padding=0,0,0,0 spacing=0,0\n"
                "common lineHeight=%d base=%d scaleW=%d scaleH=%d pages=1 packed=0\n"
                "page id=0 file=\"%s\"\n"
                "chars count=%u\n",
                height, height, height, view->page->size.width, view->page->size.height, view->texture->file,
                view->count);
    for (guint i = 0; i < view->count; i++) {
        const SnugSheetFrame *frame = view->frames[i];
        snug_append(
            text,
            "char id=%u x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%d page=0 chnl=15\n",
            frame->glyph, frame->rect.x, frame->rect.y, frame->rect.width, frame->rect.height, frame->trim_x,
            frame->trim_y, frame->source.width);
    }
    return g_string_free_to_bytes(text);
}

gboolean
snug_bmfont_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    if (!snug_font_check(sheet, 0x10FFFF, error) || !snug_check_page_names(sheet, "\"", error))
        return FALSE;
    snug_write_pages(sheet, ".fnt", write_page, files);
    return TRUE;
}

/* `key` is like " x=". */
static int
get_field(const char *line, const char *key, double fallback)
{
    const char *place = strstr(line, key);
    return snug_whole(place ? snug_scan_number(place) : fallback);
}

static void
read_page_line(SnugReading *reading, const SnugDocument *document, const char *line)
{
    const char *start = strstr(line, " file=");
    start = start ? start + strlen(" file=") : "";
    gboolean is_quoted = *start == '"';
    g_autofree char *image = g_strndup(start + is_quoted, strcspn(start + is_quoted, is_quoted ? "\"" : " "));
    snug_reading_add_page(reading, document, image, (SnugSize){});
}

static gboolean
read_char_line(SnugReading *reading, const char *line, guint first_page, int line_height)
{
    int glyph = get_field(line, " id=", NAN), page = get_field(line, " page=", 0);
    if (glyph <= 0) /* the sign for a missing character */
        return TRUE;
    if (!g_unichar_validate(glyph) || page < 0 || first_page + page >= reading->sheet->pages->len)
        return FALSE;
    g_autofree char *name = snug_glyph_file_name(glyph);
    SnugRect rect = {get_field(line, " x=", NAN), get_field(line, " y=", NAN),
                     get_field(line, " width=", NAN), get_field(line, " height=", NAN)};
    SnugSheetFrame *frame = snug_reading_add_frame(reading, name, rect);
    frame->page = first_page + page;
    frame->glyph = glyph;
    frame->trim_x = get_field(line, " xoffset=", NAN);
    frame->trim_y = get_field(line, " yoffset=", NAN);
    frame->source = (SnugSize){get_field(line, " xadvance=", NAN), line_height};
    return TRUE;
}

static gboolean
read_font(SnugReading *reading, SnugDocument *document, GError **error)
{
    guint first_page = reading->sheet->pages->len, number = 1;
    int line_height = 0, characters_left = 0;
    for (char *rest = document->text, *line; (line = snug_next_line(&rest)); number++) {
        g_strdelimit(g_strchug(line), "\t", ' ');
        characters_left -= g_str_has_prefix(line, "char ");
        if (g_str_has_prefix(line, "chars "))
            characters_left = get_field(line, " count=", 0);
        else if (g_str_has_prefix(line, "common "))
            line_height = get_field(line, " lineHeight=", 0);
        else if (g_str_has_prefix(line, "page "))
            read_page_line(reading, document, line);
        else if (g_str_has_prefix(line, "char ") && !read_char_line(reading, line, first_page, line_height))
            return snug_fail_line(error, number);
    }
    return characters_left <= 0 || snug_fail_line(error, number);
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_document_matches(document, "^\\h*common\\h+lineHeight=");
}

const SnugSheetReader snug_bmfont_reader = {"bmfont", recognise, read_font,
                                            .list_pages = snug_no_further_pages};
