/* The sprite plists of Cocos2d-x, Axmol and Cocos Creator. */
#include "sheet/check.h"
#include "sheet/formats.h"
#include "sheet/plist.h"

#include <math.h>

/* From the source's centre to the kept box's, y up. */
static SnugPoint
centre_offset(const SnugSheetFrame *frame)
{
    return (SnugPoint){frame->trim_x + (frame->rect.width - frame->source.width) / 2.0,
                       (frame->source.height - frame->rect.height) / 2.0 - frame->trim_y};
}

static void
put_pair(GString *text, const char *key, double x, double y)
{
    snug_append(text, "\t\t\t<key>%s</key><string>{%g,%g}</string>\n", key, x, y);
}

static void
put_rect(GString *text, const char *key, SnugRect rect)
{
    snug_append(text, "\t\t\t<key>%s</key><string>{{%d,%d},{%d,%d}}</string>\n", key, rect.x, rect.y,
                rect.width, rect.height);
}

static void
put_turn(GString *text, const char *key, const SnugSheetFrame *frame)
{
    snug_append(text, "\t\t\t<key>%s</key><%s/>\n", key, frame->turn == SNUG_TURN_NONE ? "false" : "true");
}

static void
put_frame_2(GString *text, const SnugSheetFrame *frame)
{
    SnugPoint offset = centre_offset(frame);
    put_rect(text, "frame", frame->rect);
    put_pair(text, "offset", offset.x, offset.y);
    put_turn(text, "rotated", frame);
    put_rect(text, "sourceColorRect", snug_kept_box(frame));
    put_pair(text, "sourceSize", frame->source.width, frame->source.height);
}

/* Cocos2d-x crashes without `aliases`, and Creator ignores it, so twins are frames of their own. */
static void
put_frame_3(GString *text, const SnugSheetFrame *frame)
{
    SnugPoint offset = centre_offset(frame);
    g_string_append(text, "\t\t\t<key>aliases</key><array/>\n");
    if (frame->has_pivot)
        put_pair(text, "anchor", frame->pivot.x, 1 - frame->pivot.y);
    put_pair(text, "spriteOffset", offset.x, offset.y);
    put_pair(text, "spriteSize", frame->rect.width, frame->rect.height);
    put_pair(text, "spriteSourceSize", frame->source.width, frame->source.height);
    put_rect(text, "textureRect", frame->rect);
    put_turn(text, "textureRotated", frame);
}

static GBytes *
write_page(const SnugPageView *view, int format)
{
    GString *text = snug_plist_begin();
    g_string_append(text, "\t<key>frames</key><dict>\n");
    for (guint i = 0; i < view->count; i++) {
        snug_plist_put_key(text, 2, view->frames[i]->name);
        g_string_append(text, "<dict>\n");
        (format == 2 ? put_frame_2 : put_frame_3)(text, view->frames[i]);
        g_string_append(text, "\t\t</dict>\n");
    }
    snug_append(text, "\t</dict>\n\t<key>metadata</key><dict>\n\t\t<key>format</key><integer>%d</integer>\n",
                format);
    snug_plist_put_string(text, 2, "pixelFormat", snug_pixel_format_name(view->texture));
    snug_append(text, "\t\t<key>premultiplyAlpha</key><%s/>\n",
                view->sheet->premultiplied ? "true" : "false");
    snug_plist_put_string(text, 2, "realTextureFileName", view->texture->file);
    snug_append(text, "\t\t<key>size</key><string>{%d,%d}</string>\n", view->page->size.width,
                view->page->size.height);
    snug_plist_put_string(text, 2, "textureFileName", view->texture->file);
    return snug_plist_finish(g_string_append(text, "\t</dict>\n"));
}

static GBytes *
write_page_2(const SnugPageView *view)
{
    return write_page(view, 2);
}

static GBytes *
write_page_3(const SnugPageView *view)
{
    return write_page(view, 3);
}

gboolean
snug_cocos_write_2(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".plist", write_page_2, files);
    snug_animation_cache_write(sheet, files);
    snug_emitters_write(sheet, files);
    return TRUE;
}

gboolean
snug_cocos_write_3(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".plist", write_page_3, files);
    snug_animation_cache_write(sheet, files);
    snug_emitters_write(sheet, files);
    return TRUE;
}

gboolean
snug_creator_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".plist", write_page_3, files);
    return TRUE;
}

static SnugPoint
get_pair(JsonObject *entry, const char *key)
{
    double values[2];
    snug_scan_numbers(snug_json_get_string(entry, key), values, 2);
    return (SnugPoint){values[0], values[1]};
}

/* Old tools wrote no source size, or a negative one, or no offset. */
static void
set_source(SnugSheetFrame *frame, SnugPoint size, SnugPoint offset)
{
    if (fabs(size.x) > 0 && fabs(size.y) > 0)
        frame->source = (SnugSize){snug_whole(fabs(size.x)), snug_whole(fabs(size.y))};
    frame->trim_x =
        snug_whole((frame->source.width - frame->rect.width) / 2.0 + (isnan(offset.x) ? 0 : offset.x));
    frame->trim_y =
        snug_whole((frame->source.height - frame->rect.height) / 2.0 - (isnan(offset.y) ? 0 : offset.y));
}

static void
read_format_0(SnugSheetFrame *frame, JsonObject *entry)
{
    static const char *const keys[] = {
        "x", "y", "width", "height", "originalWidth", "originalHeight", "offsetX", "offsetY"};
    double values[G_N_ELEMENTS(keys)];
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        values[i] = snug_number_member(entry, keys[i], NAN);
    frame->rect = (SnugRect){snug_whole(values[0]), snug_whole(values[1]), snug_whole(values[2]),
                             snug_whole(values[3])};
    frame->source = (SnugSize){frame->rect.width, frame->rect.height};
    set_source(frame, (SnugPoint){values[4], values[5]}, (SnugPoint){values[6], values[7]});
}

static gboolean
read_polygon(SnugSheetFrame *frame, JsonObject *entry, GError **error)
{
    if (!snug_json_get_string(entry, "vertices"))
        return TRUE;
    g_autoptr(GArray) vertices = snug_scan_all_numbers(snug_json_get_string(entry, "vertices"));
    g_autoptr(GArray) indices = snug_scan_all_numbers(snug_json_get_string(entry, "triangles"));
    return snug_frame_set_polygon(frame, (double *)vertices->data, vertices->len / 2, (double *)indices->data,
                                  indices->len, error);
}

/* The keys tell the format more reliably than the metadata does. */
static gboolean
read_frame(SnugReading *reading, const char *name, JsonObject *entry, GError **error)
{
    const char *rect_3 = snug_json_get_string(entry, "textureRect"),
               *rect_2 = snug_json_get_string(entry, "frame");
    SnugRect rect = snug_scan_rect(rect_3 ? rect_3 : rect_2);
    if (rect_3 && snug_json_get_string(entry, "spriteSize")) { /* Zwoptex turns textureRect with the frame */
        SnugSize size = snug_scan_size(snug_json_get_string(entry, "spriteSize"));
        rect = (SnugRect){rect.x, rect.y, size.width, size.height};
    }
    SnugSheetFrame *frame = snug_reading_add_frame(reading, name, rect);
    if (rect_3)
        set_source(frame, get_pair(entry, "spriteSourceSize"), get_pair(entry, "spriteOffset"));
    else if (rect_2)
        set_source(frame, get_pair(entry, "sourceSize"), get_pair(entry, "offset"));
    else
        read_format_0(frame, entry);
    if (snug_json_get_boolean(entry, rect_3 ? "textureRotated" : "rotated", FALSE))
        frame->turn = SNUG_TURN_CLOCKWISE;
    if (snug_json_get_string(entry, "anchor")) {
        SnugPoint anchor = get_pair(entry, "anchor");
        frame->has_pivot = TRUE;
        frame->pivot = (SnugPoint){anchor.x, 1 - anchor.y};
    }
    return read_polygon(frame, entry, error);
}

/* An alias that is a frame's name too means that frame. */
static void
add_aliases(SnugSheet *sheet, JsonObject *frames, JsonObject *entry)
{
    guint original = sheet->frames->len - 1;
    snug_frame_grow_source(snug_sheet_frame(sheet, original)); /* once, since the twins share its polygon */
    g_auto(GStrv) aliases = snug_string_list_member(entry, "aliases");
    for (char **alias = aliases; alias && *alias; alias++) {
        if (json_object_has_member(frames, *alias))
            continue;
        SnugSheetFrame *twin = snug_sheet_add_frame(sheet, *alias);
        char *name = twin->name;
        *twin = *snug_sheet_frame(sheet, original);
        twin->name = name;
        if (twin->triangles)
            g_array_ref(twin->triangles);
    }
}

static gboolean
read_page(SnugReading *reading, SnugDocument *document, GError **error)
{
    JsonObject *metadata = snug_json_get_object(document->root, "metadata");
    const char *image = snug_json_get_string(metadata, "realTextureFileName");
    if (!image || !*image)
        image = snug_json_get_string(metadata, "textureFileName");
    const char *size = snug_json_get_string(metadata, "size");
    snug_reading_add_page(reading, document, image, size ? snug_scan_size(size) : (SnugSize){});
    reading->sheet->premultiplied = snug_json_get_boolean(metadata, "premultiplyAlpha", FALSE);

    JsonObject *frames = snug_json_get_object(document->root, "frames");
    g_autoptr(GList) names = json_object_get_members(frames);
    for (GList *name = names; name; name = name->next) {
        JsonObject *entry = snug_json_get_object(frames, name->data);
        if (!read_frame(reading, name->data, entry, error))
            return FALSE;
        add_aliases(reading->sheet, frames, entry);
    }
    return TRUE;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_plist_sniff(document->bytes) && snug_json_get_object(document->root, "frames");
}

const SnugSheetReader snug_cocos_reader = {"cocos2d", recognise, read_page, snug_animation_cache_read_beside};
