#include "sheet/xml.h"

typedef struct {
    const GMarkupParser *parser;
    gpointer data;
    int depth;
} Guard;

const char *
snug_skip_byte_order_mark(GBytes *file, gsize *size)
{
    const char *text = g_bytes_get_data(file, size);
    gsize mark = *size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *size -= mark;
    return text ? text + mark : "";
}

static void
on_start(GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer data, GError **error)
{
    Guard *guard = data;
    if (++guard->depth > SNUG_MAX_DEPTH)
        snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"), SNUG_MAX_DEPTH);
    else
        guard->parser->start_element(context, element, names, values, guard->data, error);
}

static void
on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Guard *guard = data;
    guard->depth--;
    if (guard->parser->end_element)
        guard->parser->end_element(context, element, guard->data, error);
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
    Guard *guard = data;
    if (guard->parser->text)
        guard->parser->text(context, text, length, guard->data, error);
}

gboolean
snug_xml_parse(GBytes *file, const GMarkupParser *parser, gpointer data, GError **error)
{
    static const GMarkupParser guarded = {on_start, on_end, on_text};
    Guard guard = {parser, data};
    gsize size = 0;
    const char *text = snug_skip_byte_order_mark(file, &size);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&guarded, G_MARKUP_TREAT_CDATA_AS_TEXT, &guard, NULL);
    g_autoptr(GError) cause = NULL;
    if (g_markup_parse_context_parse(context, text, (gssize)size, &cause) &&
        g_markup_parse_context_end_parse(context, &cause))
        return TRUE;
    if (cause->domain != SNUG_ERROR)
        return snug_fail(error, SNUG_ERROR_INVALID, _("not valid XML: %s"), cause->message);
    int line = 0;
    g_markup_parse_context_get_position(context, &line, NULL);
    return snug_fail(error, cause->code, _("line %d: %s"), line, cause->message);
}
