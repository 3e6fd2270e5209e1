/* The JSON that TexturePacker made common: PixiJS's hash, the plain array, and Phaser's multi-atlas. */
#include "sheet/formats.h"

#include <math.h>

static void
put_rect(SnugJsonWriter *json, const char *key, SnugRect rect)
{
    snug_json_begin_object(json, key);
    snug_json_put_rect_members(json, rect);
    snug_json_end(json);
}

static void
put_size(SnugJsonWriter *json, const char *key, SnugSize size)
{
    snug_json_begin_object(json, key);
    snug_json_put_int(json, "w", size.width);
    snug_json_put_int(json, "h", size.height);
    snug_json_end(json);
}

static void
put_geometry(SnugJsonWriter *json, const SnugSheetFrame *frame, const char *pivot_key)
{
    put_rect(json, "frame", frame->rect);
    snug_json_put_boolean(json, "rotated", frame->turn != SNUG_TURN_NONE);
    snug_json_put_boolean(json, "trimmed", snug_sheet_frame_is_trimmed(frame));
    put_rect(json, "spriteSourceSize", snug_kept_box(frame));
    put_size(json, "sourceSize", frame->source);
    if (frame->has_pivot) {
        snug_json_begin_object(json, pivot_key);
        snug_json_put_number(json, "x", frame->pivot.x);
        snug_json_put_number(json, "y", frame->pivot.y);
        snug_json_end(json);
    }
}

/* PixiJS divides every length by the scale, except the borders. */
static void
put_frame_hash(SnugJsonWriter *json, const SnugPageView *view)
{
    double factor = snug_scale_factor(view->sheet);
    snug_json_begin_object(json, "frames");
    for (guint i = 0; i < view->count; i++) {
        const SnugSheetFrame *frame = view->frames[i];
        snug_json_begin_object(json, frame->name);
        put_geometry(json, frame, "anchor");
        if (frame->has_nine_slice) {
            snug_json_begin_object(json, "borders");
            snug_json_put_number(json, "left", frame->nine_slice.left / factor);
            snug_json_put_number(json, "top", frame->nine_slice.top / factor);
            snug_json_put_number(json, "right", frame->nine_slice.right / factor);
            snug_json_put_number(json, "bottom", frame->nine_slice.bottom / factor);
            snug_json_end(json);
        }
        snug_json_end(json);
    }
    snug_json_end(json);
}

static void
put_frame_array(SnugJsonWriter *json, const SnugPageView *view)
{
    snug_json_begin_array(json, "frames");
    for (guint i = 0; i < view->count; i++) {
        const SnugSheetFrame *frame = view->frames[i];
        snug_json_begin_object(json, NULL);
        snug_json_put_string(json, "filename", frame->name);
        put_geometry(json, frame, "pivot");
        if (frame->has_nine_slice)
            put_rect(json, "scale9Borders", snug_nine_slice_centre(frame));
        snug_json_end(json);
    }
    snug_json_end(json);
}

static void
put_page_members(SnugJsonWriter *json, const SnugPageView *view)
{
    snug_json_put_string(json, "image", view->texture->file);
    snug_json_put_string(json, "format", snug_pixel_format_name(view->texture));
    put_size(json, "size", view->page->size);
    snug_json_put_number(json, "scale", snug_scale_factor(view->sheet));
}

/* PixiJS has only a list of names, so a frame is listed once for each tick that it is held. */
static void
put_animations(SnugJsonWriter *json, const SnugPageView *view)
{
    snug_json_begin_object(json, "animations");
    for (guint i = 0; i < view->clip_count; i++) {
        snug_json_begin_array(json, view->clips[i]->name);
        for (guint index = 0; index < snug_sheet_clip_cycle_length(view->clips[i]); index++) {
            const SnugSheetStep *step = snug_sheet_clip_cycle_step(view->clips[i], index);
            for (int tick = 0; tick < step->hold; tick++)
                snug_json_put_string(json, NULL, snug_sheet_frame(view->sheet, step->frame)->name);
        }
        snug_json_end(json);
    }
    snug_json_end(json);
}

static GBytes *
write_pixi_page(const SnugPageView *view)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    put_frame_hash(json, view);
    if (view->clip_count > 0)
        put_animations(json, view);
    snug_json_begin_object(json, "meta");
    put_page_members(json, view);
    if (view->index == 0 && view->sheet->pages->len > 1) {
        snug_json_begin_array(json, "related_multi_packs");
        for (guint i = 1; i < view->sheet->pages->len; i++) {
            g_autofree char *name = g_strconcat(snug_sheet_page(view->sheet, i)->stem, ".json", NULL);
            snug_json_put_string(json, NULL, name);
        }
    }
    return snug_json_writer_finish(json);
}

static GBytes *
write_array_page(const SnugPageView *view)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    put_frame_array(json, view);
    snug_json_begin_object(json, "meta");
    put_page_members(json, view);
    return snug_json_writer_finish(json);
}

gboolean
snug_pixi_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".json", write_pixi_page, files);
    return TRUE;
}

gboolean
snug_json_array_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                      GError **error)
{
    snug_write_pages(sheet, ".json", write_array_page, files);
    return TRUE;
}

gboolean
snug_phaser_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    g_autoptr(GArray) views = snug_page_views(sheet);
    SnugJsonWriter *json = snug_json_writer_new(4);
    snug_json_begin_array(json, "textures");
    for (guint i = 0; i < views->len; i++) {
        snug_json_begin_object(json, NULL);
        put_page_members(json, &g_array_index(views, SnugPageView, i));
        put_frame_array(json, &g_array_index(views, SnugPageView, i));
        snug_json_end(json);
    }
    snug_data_files_add(files, sheet->stem, ".json", snug_json_writer_finish(json));
    return TRUE;
}

static SnugSize
get_size(JsonObject *parent, const char *key, SnugSize fallback)
{
    JsonObject *size = snug_json_get_object(parent, key);
    return (SnugSize){snug_whole_member(size, "w", fallback.width),
                      snug_whole_member(size, "h", fallback.height)};
}

static int
get_border(const SnugReading *reading, JsonObject *borders, const char *side)
{
    return snug_whole(snug_number_member(borders, side, 0) * snug_scale_factor(reading->sheet));
}

static void
read_frame(SnugReading *reading, const char *name, JsonObject *entry)
{
    SnugSheetFrame *frame =
        snug_reading_add_frame(reading, name, snug_rect_members(snug_json_get_object(entry, "frame")));
    if (snug_json_get_boolean(entry, "rotated", FALSE))
        frame->turn = SNUG_TURN_CLOCKWISE;
    if (snug_json_get_boolean(entry, "trimmed", TRUE)) {
        frame->trim_x = snug_whole_member(snug_json_get_object(entry, "spriteSourceSize"), "x", 0);
        frame->trim_y = snug_whole_member(snug_json_get_object(entry, "spriteSourceSize"), "y", 0);
        frame->source = get_size(entry, "sourceSize", frame->source);
    }

    JsonObject *pivot =
        snug_json_get_object(entry, snug_json_get_object(entry, "anchor") ? "anchor" : "pivot");
    frame->has_pivot = pivot != NULL;
    frame->pivot = (SnugPoint){snug_number_member(pivot, "x", 0), snug_number_member(pivot, "y", 0)};

    JsonObject *borders = snug_json_get_object(entry, "borders"),
               *centre = snug_json_get_object(entry, "scale9Borders");
    frame->has_nine_slice = borders != NULL;
    frame->nine_slice =
        (SnugInsets){get_border(reading, borders, "left"), get_border(reading, borders, "top"),
                     get_border(reading, borders, "right"), get_border(reading, borders, "bottom")};
    if (centre)
        snug_frame_set_nine_slice_centre(frame, snug_rect_members(centre));
}

static void
read_named_frame(JsonObject *frames, const char *name, JsonNode *node, gpointer reading)
{
    read_frame(reading, name, snug_json_get_object(frames, name));
}

static void
read_page(SnugReading *reading, const SnugDocument *document, JsonObject *page, JsonObject *meta)
{
    snug_reading_add_page(reading, document, snug_json_get_string(meta, "image"),
                          get_size(meta, "size", (SnugSize){}));
    snug_reading_set_scale(reading, snug_number_member(meta, "scale", NAN));
    JsonArray *list = snug_json_get_array(page, "frames");
    for (guint i = 0; list && i < json_array_get_length(list); i++)
        read_frame(reading, snug_json_get_string(snug_json_object_at(list, i), "filename"),
                   snug_json_object_at(list, i));
    if (snug_json_get_object(page, "frames"))
        json_object_foreach_member(snug_json_get_object(page, "frames"), read_named_frame, reading);
}

static gboolean
read_pages(SnugReading *reading, SnugDocument *document, GError **error)
{
    JsonArray *pages = snug_json_get_array(document->root, "textures");
    if (pages)
        reading->sheet->target = "phaser";
    else if (snug_json_get_array(document->root, "frames"))
        reading->sheet->target = "json-array";
    if (!pages)
        read_page(reading, document, document->root, snug_json_get_object(document->root, "meta"));
    for (guint i = 0; pages && i < json_array_get_length(pages); i++)
        read_page(reading, document, snug_json_object_at(pages, i), snug_json_object_at(pages, i));
    return TRUE;
}

static void
read_clip(JsonObject *animations, const char *name, JsonNode *node, gpointer data)
{
    SnugReading *reading = data;
    SnugSheetClip *clip = snug_sheet_add_clip(reading->sheet, name, SNUG_UNKNOWN_RATE);
    g_auto(GStrv) frames = snug_string_list_member(animations, name);
    for (guint start = 0, end = 0; frames && frames[start]; start = end) {
        while (g_strcmp0(frames[end], frames[start]) == 0)
            end++;
        snug_reading_add_step(reading, clip, frames[start], (int)(end - start));
    }
}

static gboolean
read_clips(SnugReading *reading, GError **error)
{
    for (guint i = 0; i < reading->documents->len; i++) {
        const SnugDocument *document = reading->documents->pdata[i];
        JsonObject *animations = snug_json_get_object(document->root, "animations");
        if (animations)
            json_object_foreach_member(animations, read_clip, reading);
    }
    return TRUE;
}

static GStrv
list_pages(const SnugDocument *document)
{
    if (snug_json_get_array(document->root, "textures"))
        return snug_no_further_pages(document);
    return snug_string_list_member(snug_json_get_object(document->root, "meta"), "related_multi_packs");
}

/* Phaser needs no `meta`, so the first frame tells. */
static gboolean
recognise(const SnugDocument *document)
{
    JsonArray *pages = snug_json_get_array(document->root, "textures");
    JsonObject *page =
        pages && json_array_get_length(pages) > 0 ? snug_json_object_at(pages, 0) : document->root;
    JsonArray *list = snug_json_get_array(page, "frames");
    if (list && json_array_get_length(list) > 0)
        return snug_json_get_object(snug_json_object_at(list, 0), "frame") != NULL;
    JsonObject *hash = snug_json_get_object(page, "frames");
    g_autoptr(GList) names = hash ? json_object_get_members(hash) : NULL;
    return names && snug_json_get_object(snug_json_get_object(hash, names->data), "frame");
}

const SnugSheetReader snug_json_reader = {"pixi", recognise, read_pages, read_clips, list_pages};
