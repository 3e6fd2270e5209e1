/* The XML of Starling and Sparrow. */
#include "sheet/formats.h"
#include "sheet/xml.h"

#include <math.h>

static void
put_frame(GString *text, const SnugSheetFrame *frame)
{
    SnugRect place = snug_sheet_frame_footprint(frame);
    g_string_append(text, "  <SubTexture name=\"");
    snug_append_xml(text, frame->name);
    snug_append(text, "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"%s", place.x, place.y, place.width,
                place.height, frame->turn == SNUG_TURN_NONE ? "" : " rotated=\"true\"");
    if (snug_sheet_frame_is_trimmed(frame))
        snug_append(text, " frameX=\"%d\" frameY=\"%d\" frameWidth=\"%d\" frameHeight=\"%d\"", -frame->trim_x,
                    -frame->trim_y, frame->source.width, frame->source.height);
    if (frame->has_pivot)
        snug_append(text, " pivotX=\"%g\" pivotY=\"%g\"", snug_pivot_pixels(frame).x,
                    snug_pivot_pixels(frame).y);
    g_string_append(text, "/>\n");
}

static GBytes *
write_page(const SnugPageView *view)
{
    GString *text = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TextureAtlas imagePath=\"");
    snug_append_xml(text, view->texture->file);
    snug_append(text, "\" width=\"%d\" height=\"%d\">\n", view->page->size.width, view->page->size.height);
    for (guint i = 0; i < view->count; i++)
        put_frame(text, view->frames[i]);
    return g_string_free_to_bytes(g_string_append(text, "</TextureAtlas>\n"));
}

gboolean
snug_starling_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".xml", write_page, files);
    return TRUE;
}

typedef struct {
    const char **names, **values;
} Attributes;

static const char *
get_text(Attributes attributes, const char *name)
{
    for (guint i = 0; attributes.names[i]; i++)
        if (g_str_equal(attributes.names[i], name))
            return attributes.values[i];
    return NULL;
}

static double
get_number(Attributes attributes, const char *name, double fallback)
{
    const char *text = get_text(attributes, name);
    return text ? snug_scan_number(text) : fallback;
}

static int
get_whole(Attributes attributes, const char *name, double fallback)
{
    return snug_whole(get_number(attributes, name, fallback));
}

static void
read_frame(SnugReading *reading, Attributes attributes)
{
    gboolean turned = g_strcmp0(get_text(attributes, "rotated"), "true") == 0;
    SnugRect rect = {get_whole(attributes, "x", NAN), get_whole(attributes, "y", NAN),
                     get_whole(attributes, turned ? "height" : "width", NAN),
                     get_whole(attributes, turned ? "width" : "height", NAN)};
    SnugSheetFrame *frame = snug_reading_add_frame(reading, get_text(attributes, "name"), rect);
    frame->turn = turned ? SNUG_TURN_CLOCKWISE : SNUG_TURN_NONE;
    frame->trim_x = -get_whole(attributes, "frameX", 0);
    frame->trim_y = -get_whole(attributes, "frameY", 0);
    frame->source = (SnugSize){get_whole(attributes, "frameWidth", rect.width),
                               get_whole(attributes, "frameHeight", rect.height)};
    frame->has_pivot = get_text(attributes, "pivotX") || get_text(attributes, "pivotY");
    frame->pivot = (SnugPoint){get_number(attributes, "pivotX", 0) / MAX(frame->source.width, 1),
                               get_number(attributes, "pivotY", 0) / MAX(frame->source.height, 1)};
}

typedef struct {
    SnugReading *reading;
    const SnugDocument *document;
    gboolean has_page;
} Parse;

static void
on_start(GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer data, GError **error)
{
    Parse *parse = data;
    Attributes attributes = {names, values};
    if (g_str_equal(element, "TextureAtlas")) {
        SnugSize size = {get_whole(attributes, "width", 0), get_whole(attributes, "height", 0)};
        snug_reading_add_page(parse->reading, parse->document, get_text(attributes, "imagePath"), size);
        parse->has_page = TRUE;
    } else if (g_str_equal(element, "SubTexture") && parse->has_page) {
        read_frame(parse->reading, attributes);
    }
}

static gboolean
read_page(SnugReading *reading, SnugDocument *document, GError **error)
{
    Parse parse = {reading, document};
    return snug_xml_parse(document->bytes, &(GMarkupParser){on_start}, &parse, error);
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_document_matches(document, "(?s)\\A\\s*(<.*)?<TextureAtlas\\b");
}

const SnugSheetReader snug_starling_reader = {"starling", recognise, read_page};
