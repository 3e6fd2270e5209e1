/* Egret's sprite sheets, and its fonts, which are sheets whose keys are characters. */
#include "sheet/egret.h"

void
snug_egret_put_geometry(SnugJsonWriter *json, const SnugSheetFrame *frame)
{
    snug_json_put_rect_members(json, frame->rect);
    snug_json_put_int(json, "offX", frame->trim_x);
    snug_json_put_int(json, "offY", frame->trim_y);
    snug_json_put_int(json, "sourceW", frame->source.width);
    snug_json_put_int(json, "sourceH", frame->source.height);
}

static void
put_sprite(SnugJsonWriter *json, const SnugSheetFrame *frame)
{
    snug_json_begin_object(json, frame->name);
    snug_egret_put_geometry(json, frame);
    if (frame->has_nine_slice) {
        SnugRect centre = snug_nine_slice_centre(frame);
        g_autofree char *grid =
            g_strdup_printf("%d,%d,%d,%d", centre.x, centre.y, centre.width, centre.height);
        snug_json_put_string(json, "scale9grid", grid);
    }
    snug_json_end(json);
}

static void
put_glyph(SnugJsonWriter *json, const SnugSheetFrame *frame)
{
    char character[8] = {};
    g_unichar_to_utf8(frame->glyph, character);
    snug_json_begin_object(json, character);
    snug_egret_put_geometry(json, frame);
    snug_json_end(json);
}

static GBytes *
write_page(const SnugPageView *view, void (*put)(SnugJsonWriter *, const SnugSheetFrame *))
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    snug_json_put_string(json, "file", view->texture->file);
    snug_json_begin_object(json, "frames");
    for (guint i = 0; i < view->count; i++)
        put(json, view->frames[i]);
    return snug_json_writer_finish(json);
}

static GBytes *
write_sprites(const SnugPageView *view)
{
    return write_page(view, put_sprite);
}

static GBytes *
write_glyphs(const SnugPageView *view)
{
    return write_page(view, put_glyph);
}

gboolean
snug_egret_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".json", write_sprites, files);
    return TRUE;
}

/* Egret looks each UTF-16 unit of a text up by itself. */
gboolean
snug_egret_font_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                      GError **error)
{
    if (!snug_font_check(sheet, 0xFFFF, error))
        return FALSE;
    snug_write_pages(sheet, ".fnt", write_glyphs, files);
    return TRUE;
}

SnugSheetFrame *
snug_egret_read_frame(SnugReading *reading, const char *name, JsonObject *entry)
{
    SnugSheetFrame *frame = snug_reading_add_frame(reading, name, snug_rect_members(entry));
    frame->trim_x = snug_whole_member(entry, "offX", 0);
    frame->trim_y = snug_whole_member(entry, "offY", 0);
    frame->source.width = snug_whole_member(entry, "sourceW", MAX(frame->trim_x + frame->rect.width, 0));
    frame->source.height = snug_whole_member(entry, "sourceH", MAX(frame->trim_y + frame->rect.height, 0));
    return frame;
}

static void
read_sprite(JsonObject *frames, const char *name, JsonNode *node, gpointer reading)
{
    JsonObject *entry = snug_json_get_object(frames, name);
    SnugSheetFrame *frame = snug_egret_read_frame(reading, name, entry);
    const char *grid = snug_json_get_string(entry, "scale9grid");
    if (grid && *grid)
        snug_frame_set_nine_slice_centre(frame, snug_scan_rect(grid));
}

static void
read_glyph(JsonObject *frames, const char *character, JsonNode *node, gpointer reading)
{
    JsonObject *entry = snug_json_get_object(frames, character);
    g_autofree char *name = snug_glyph_file_name(g_utf8_get_char(character));
    SnugSheetFrame *frame = snug_egret_read_frame(reading, name, entry);
    frame->glyph = g_utf8_get_char(character);
    frame->source.width = snug_whole_member(entry, "xadvance", frame->source.width);
}

static void
read_page(SnugReading *reading, const SnugDocument *document, JsonObjectForeach read_entry)
{
    snug_reading_add_page(reading, document, snug_json_get_string(document->root, "file"), (SnugSize){});
    json_object_foreach_member(snug_json_get_object(document->root, "frames"), read_entry, reading);
}

static gboolean
read_sprites(SnugReading *reading, SnugDocument *document, GError **error)
{
    read_page(reading, document, read_sprite);
    return TRUE;
}

static gboolean
read_glyphs(SnugReading *reading, SnugDocument *document, GError **error)
{
    read_page(reading, document, read_glyph);
    return TRUE;
}

static gboolean
is_sheet(const SnugDocument *document)
{
    return snug_json_get_string(document->root, "file") && snug_json_get_object(document->root, "frames");
}

/* Sprites may be named 1, 2 and 3 too, so here the extension has a say. */
static gboolean
is_font(const SnugDocument *document)
{
    if (!is_sheet(document) || g_ascii_strcasecmp(snug_name_extension(document->path), ".fnt") != 0)
        return FALSE;
    g_autoptr(GList) keys = json_object_get_members(snug_json_get_object(document->root, "frames"));
    for (GList *key = keys; key; key = key->next)
        if (!g_utf8_validate(key->data, -1, NULL) || g_utf8_strlen(key->data, -1) != 1)
            return FALSE;
    return TRUE;
}

const SnugSheetReader snug_egret_reader = {"egret", is_sheet, read_sprites};
const SnugSheetReader snug_egret_font_reader = {"egret-font", is_font, read_glyphs,
                                                .list_pages = snug_no_further_pages};
