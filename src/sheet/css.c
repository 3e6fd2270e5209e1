/* CSS sprites: a class for each frame. Lengths are those of the art at 100%. */
#include "sheet/formats.h"

static void
append_class(GString *text, const char *name)
{
    g_string_append_c(text, '.');
    for (const char *c = name; *c; c++) {
        gboolean is_first = c == name;
        if (g_ascii_isalpha(*c) || *c == '_' || (guchar)*c >= 0x80 ||
            (!is_first && (g_ascii_isdigit(*c) || *c == '-')))
            g_string_append_c(text, *c);
        else
            g_string_append_printf(text, "\\%x ", (guint)*c);
    }
}

static void
put_page(GString *text, const SnugPageView *view)
{
    double factor = snug_scale_factor(view->sheet);
    g_autofree char *url = g_uri_escape_string(view->texture->file, "/@", TRUE);
    for (guint i = 0; i < view->count; i++) {
        SnugRect rect = view->frames[i]->rect;
        append_class(text, view->frames[i]->name);
        snug_append(text,
                    " { display: inline-block; width: %gpx; height: %gpx; background: url(\"%s\") %gpx %gpx",
                    rect.width / factor, rect.height / factor, url, -rect.x / factor, -rect.y / factor);
        if (view->sheet->scale != SNUG_SCALE_FULL)
            snug_append(text, " / %gpx %gpx", view->page->size.width / factor,
                        view->page->size.height / factor);
        snug_append(text, " no-repeat;%s }\n",
                    view->sheet->sampling == SNUG_SAMPLING_NEAREST ? " image-rendering: pixelated;" : "");
    }
}

gboolean
snug_css_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    g_autoptr(GArray) views = snug_page_views(sheet);
    GString *text = g_string_new(NULL);
    snug_append(text, "@charset \"UTF-8\";\n/* scale: %g */\n", snug_scale_factor(sheet));
    for (guint i = 0; i < views->len; i++)
        put_page(text, &g_array_index(views, SnugPageView, i));
    snug_data_files_add(files, sheet->stem, ".css", g_string_free_to_bytes(text));
    return TRUE;
}

/* The class that `selector` starts with, after its dot. */
static char *
read_class(const char *selector)
{
    GString *name = g_string_new(NULL);
    for (const char *c = selector + 1; *c && !strchr(" \t\r\n,:", *c); c++) {
        if (*c != '\\' || !g_ascii_isxdigit(c[1])) {
            c += *c == '\\' && c[1];
            g_string_append_c(name, *c);
            continue;
        }
        gunichar character = 0;
        for (int digits = 0; digits < 6 && g_ascii_isxdigit(c[1]); digits++)
            character = character * 16 + g_ascii_xdigit_value(*++c);
        g_string_append_unichar(name, character);
        c += c[1] == ' ';
    }
    return g_string_free(name, FALSE);
}

/* The length of a property, but not of one whose name only ends like it. */
static double
get_length(const char *declarations, const char *property)
{
    const char *place = strstr(declarations, property);
    while (place && place > declarations && place[-1] == '-')
        place = strstr(place + 1, property);
    return snug_scan_number(place);
}

static gboolean
is_latest_page(const SnugSheet *sheet, const char *image)
{
    return sheet->pages->len > 0 &&
           g_str_equal(snug_named_texture(snug_sheet_page(sheet, sheet->pages->len - 1))->file, image);
}

/* Reads a rule that gives a class its size, its image and the image's position. Others are no sprites. */
static void
read_rule(SnugReading *reading, const SnugDocument *document, const char *selector, const char *declarations)
{
    const char *url = strstr(declarations, "url(");
    if (*selector != '.' || !url)
        return;
    url += strlen("url(");
    url += strspn(url, " \"'");
    const char *url_end = url + strcspn(url, "\"')");
    g_autofree char *image = g_uri_unescape_segment(url, url_end, NULL);
    if (!image || !is_latest_page(reading->sheet, image))
        snug_reading_add_page(reading, document, image, (SnugSize){});

    double factor = snug_scale_factor(reading->sheet), position[2];
    snug_scan_numbers(url_end, position, G_N_ELEMENTS(position));
    g_autofree char *name = read_class(selector);
    snug_reading_add_frame(reading, name,
                           (SnugRect){snug_whole(-position[0] * factor), snug_whole(-position[1] * factor),
                                      snug_whole(get_length(declarations, "width:") * factor),
                                      snug_whole(get_length(declarations, "height:") * factor)});
}

/* Steps over spaces, comments and `@charset`, taking the scale from the comment that gives it. */
static char *
skip_to_selector(SnugReading *reading, char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (strncmp(text, "/* scale:", strlen("/* scale:")) == 0)
            snug_reading_set_scale(reading, snug_scan_number(text));
        const char *closer = *text == '@' ? ";" : "*/";
        char *end = *text == '@' || *text == '/' ? strstr(text, closer) : NULL;
        if (!end)
            return text;
        text = end + strlen(closer);
    }
}

static gboolean
read_rules(SnugReading *reading, SnugDocument *document, GError **error)
{
    for (char *selector = document->text; *(selector = skip_to_selector(reading, selector));) {
        char *open = strchr(selector, '{'), *close = open ? strchr(open, '}') : NULL;
        if (!close)
            return snug_fail(error, SNUG_ERROR_INVALID, _("the last rule is cut short"));
        *open = *close = '\0';
        read_rule(reading, document, selector, open + 1);
        selector = close + 1;
    }
    return TRUE;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_document_matches(document, "^\\h*\\.[^{}]+\\{[^{}]*background\\s*:\\s*url\\(");
}

const SnugSheetReader snug_css_reader = {"css", recognise, read_rules, .list_pages = snug_no_further_pages};
