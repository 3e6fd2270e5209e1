/* Egret's MovieClip JSON. The engine ignores `file`, `playback` and the trim in `res`, which let a sheet be
 * read back whole. */
#include "sheet/egret.h"

#include <math.h>

static void
put_step(SnugJsonWriter *json, const SnugSheetFrame *frame, int hold)
{
    SnugPoint origin = frame->has_pivot ? snug_pivot_pixels(frame) : (SnugPoint){};
    snug_json_begin_object(json, NULL);
    snug_json_put_string(json, "res", frame->name);
    snug_json_put_int(json, "x", frame->trim_x - snug_whole(origin.x));
    snug_json_put_int(json, "y", frame->trim_y - snug_whole(origin.y));
    if (hold > 1)
        snug_json_put_int(json, "duration", hold);
    snug_json_end(json);
}

static void
begin_mark(SnugJsonWriter *json, const char *name, gint64 tick)
{
    snug_json_begin_object(json, NULL);
    snug_json_put_string(json, "name", name);
    snug_json_put_int(json, "frame", tick);
}

/* A label runs to the next, or to the end of the cycle. */
static void
put_labels(SnugJsonWriter *json, const SnugSheetClip *clip)
{
    snug_json_begin_array(json, "labels");
    guint length = snug_sheet_clip_cycle_length(clip);
    gboolean is_open = FALSE;
    gint64 tick = 1;
    for (guint i = 0; i <= length; i++) {
        const char *label = i < clip->steps->len ? snug_sheet_clip_cycle_step(clip, i)->label : NULL;
        if (is_open && (label || i == length)) {
            snug_json_put_int(json, "end", tick - 1);
            snug_json_end(json);
        }
        if (label) {
            begin_mark(json, label, tick);
            is_open = TRUE;
        }
        tick += i < length ? snug_sheet_clip_cycle_step(clip, i)->hold : 0;
    }
    snug_json_end(json);
}

static void
put_events(SnugJsonWriter *json, const SnugSheetClip *clip)
{
    snug_json_begin_array(json, "events");
    gint64 tick = 1;
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++) {
        const SnugSheetStep *step = snug_sheet_clip_cycle_step(clip, i);
        if (step->event) {
            begin_mark(json, step->event, tick);
            snug_json_end(json);
        }
        tick += step->hold;
    }
    snug_json_end(json);
}

static void
put_clip(SnugJsonWriter *json, const SnugSheet *sheet, const SnugSheetClip *clip)
{
    snug_json_begin_object(json, clip->name);
    snug_json_put_number(json, "frameRate", clip->rate);
    snug_json_put_string(json, "playback", snug_playback_name(clip->playback));
    put_labels(json, clip);
    put_events(json, clip);
    snug_json_begin_array(json, "frames");
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++) {
        const SnugSheetStep *step = snug_sheet_clip_cycle_step(clip, i);
        put_step(json, snug_sheet_frame(sheet, step->frame), step->hold);
    }
    snug_json_end(json);
    snug_json_end(json);
}

/* The engine shows nothing but clips, so a sprite that is in none becomes a clip of one frame. */
static void
put_still(SnugJsonWriter *json, const SnugSheetFrame *frame)
{
    snug_json_begin_object(json, frame->name);
    snug_json_begin_array(json, "frames");
    put_step(json, frame, 1);
    snug_json_end(json);
    snug_json_end(json);
}

static GBytes *
write_page(const SnugPageView *view)
{
    SnugJsonWriter *json = snug_json_writer_new(4);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    snug_json_put_string(json, "file", view->texture->file);
    snug_json_begin_object(json, "mc");
    for (guint i = 0; i < view->clip_count; i++) {
        const SnugSheetClip *clip = view->clips[i];
        put_clip(json, view->sheet, clip);
        g_hash_table_add(taken, clip->name);
        for (guint step = 0; step < clip->steps->len; step++)
            g_hash_table_add(
                taken, snug_sheet_frame(view->sheet, snug_sheet_clip_cycle_step(clip, step)->frame)->name);
    }
    for (guint i = 0; i < view->count; i++)
        if (!g_hash_table_contains(taken, view->frames[i]->name))
            put_still(json, view->frames[i]);
    snug_json_end(json);
    snug_json_begin_object(json, "res");
    for (guint i = 0; i < view->count; i++) {
        snug_json_begin_object(json, view->frames[i]->name);
        snug_egret_put_geometry(json, view->frames[i]);
        snug_json_end(json);
    }
    return snug_json_writer_finish(json);
}

static gboolean
is_on_one_page(const SnugSheet *sheet, const SnugSheetClip *clip)
{
    for (guint i = 1; i < clip->steps->len; i++)
        if (snug_sheet_frame(sheet, snug_sheet_clip_cycle_step(clip, i)->frame)->page !=
            snug_sheet_frame(sheet, snug_sheet_clip_cycle_step(clip, 0)->frame)->page)
            return FALSE;
    return TRUE;
}

gboolean
snug_movieclip_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                     GError **error)
{
    for (guint i = 0; i < sheet->clips->len; i++)
        if (!is_on_one_page(sheet, snug_sheet_clip(sheet, i)))
            return snug_fail(error, SNUG_ERROR_REFUSED,
                             _("The animation “%s” does not fit on one page, as an Egret MovieClip must. "
                               "Raise the maximum size."),
                             snug_sheet_clip(sheet, i)->name);
    snug_write_pages(sheet, ".json", write_page, files);
    return TRUE;
}

/* Other tools store no source size, and may show one picture at several places. Each such showing becomes a
 * frame of its own, on a canvas that holds the whole clip. */
typedef struct {
    SnugReading *reading;
    JsonObject *pictures;
    GHashTable *whole; /* from the key of a picture that is a frame itself to its index plus one */
    GHashTable *shown; /* the keys of the pictures that some clip shows */
} Import;

/* The index of the step that plays at a tick, counted from 1, or the number of steps if none does. */
static guint
step_at_tick(const GArray *end_ticks, double tick)
{
    guint low = 0, high = tick >= 1 ? end_ticks->len : 0;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(end_ticks, double, middle) < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return tick >= 1 ? low : end_ticks->len;
}

static void
read_marks(SnugSheetClip *clip, const GArray *end_ticks, JsonArray *marks, gsize member)
{
    for (guint i = 0; marks && i < json_array_get_length(marks); i++) {
        JsonObject *mark = snug_json_object_at(marks, i);
        guint index = step_at_tick(end_ticks, snug_number_member(mark, "frame", 0));
        if (index == clip->steps->len)
            continue;
        char **text = G_STRUCT_MEMBER_P(&g_array_index(clip->steps, SnugSheetStep, index), member);
        g_free(*text);
        *text = g_strdup(snug_json_get_string(mark, "name"));
    }
}

static guint
frame_for_step(Import *import, const SnugSheetClip *clip, JsonObject *step, guint number)
{
    SnugSheet *sheet = import->reading->sheet;
    const char *key = snug_json_get_string(step, "res");
    int x = snug_whole_member(step, "x", 0), y = snug_whole_member(step, "y", 0);
    guint whole = key ? GPOINTER_TO_UINT(g_hash_table_lookup(import->whole, key)) : 0;
    if (whole > 0) {
        SnugSheetFrame *frame = snug_sheet_frame(sheet, whole - 1);
        frame->has_pivot = x != frame->trim_x || y != frame->trim_y;
        frame->pivot = (SnugPoint){(double)(frame->trim_x - x) / MAX(frame->source.width, 1),
                                   (double)(frame->trim_y - y) / MAX(frame->source.height, 1)};
        return whole - 1;
    }
    g_autofree char *name = g_strdup_printf("%.1000s_%u", clip->name, number);
    SnugRect rect = key ? snug_rect_members(snug_json_get_object(import->pictures, key)) : (SnugRect){};
    SnugSheetFrame *frame = snug_reading_add_frame(import->reading, name, rect);
    frame->trim_x = x;
    frame->trim_y = y;
    if (key)
        g_hash_table_add(import->shown, (gpointer)key);
    return sheet->frames->len - 1;
}

/* Moves the frames from `first` on, whose trim is still measured from the clip's origin, to one canvas. */
static void
share_canvas(SnugSheet *sheet, guint first)
{
    int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
    for (guint i = first; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        if (frame->rect.width == 0)
            continue;
        left = MIN(left, frame->trim_x);
        top = MIN(top, frame->trim_y);
        right = MAX(right, frame->trim_x + frame->rect.width);
        bottom = MAX(bottom, frame->trim_y + frame->rect.height);
    }
    for (guint i = first; left < right && top < bottom && i < sheet->frames->len; i++) {
        SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        frame->trim_x = frame->rect.width == 0 ? 0 : frame->trim_x - left;
        frame->trim_y = frame->rect.width == 0 ? 0 : frame->trim_y - top;
        frame->source = (SnugSize){right - left, bottom - top};
        frame->has_pivot = TRUE;
        frame->pivot = (SnugPoint){(double)-left / (right - left), (double)-top / (bottom - top)};
    }
}

static void
read_clip(JsonObject *clips, const char *name, JsonNode *node, gpointer data)
{
    Import *import = data;
    SnugSheet *sheet = import->reading->sheet;
    JsonObject *entry = snug_json_get_object(clips, name);
    JsonArray *steps = snug_json_get_array(entry, "frames");
    double rate = snug_number_member(entry, "frameRate", 0);
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, name, rate != 0 ? rate : 24);
    g_autoptr(GArray) end_ticks = g_array_new(FALSE, FALSE, sizeof(double));
    guint first = sheet->frames->len;
    double ticks = 0;
    for (guint i = 0; steps && i < json_array_get_length(steps); i++) {
        JsonObject *step = snug_json_object_at(steps, i);
        guint repeated = step_at_tick(end_ticks, snug_number_member(step, "frame", 0));
        guint frame = repeated < clip->steps->len
                          ? g_array_index(clip->steps, SnugSheetStep, repeated).frame
                          : frame_for_step(import, clip, step, sheet->frames->len - first + 1);
        int hold = snug_whole_member(step, "duration", 1);
        ticks += snug_sheet_clip_add_step(clip, frame, hold == 0 ? 1 : hold)->hold;
        g_array_append_val(end_ticks, ticks);
    }
    share_canvas(sheet, first);
    read_marks(clip, end_ticks, snug_json_get_array(entry, "labels"), G_STRUCT_OFFSET(SnugSheetStep, label));
    read_marks(clip, end_ticks, snug_json_get_array(entry, "events"), G_STRUCT_OFFSET(SnugSheetStep, event));
    snug_clip_restore_playback(clip, snug_json_get_string(entry, "playback"));
    if (clip->steps->len == 1 && g_hash_table_contains(import->whole, name)) /* a still */
        g_array_set_size(clip->steps, 0);
}

static void
read_whole_picture(JsonObject *pictures, const char *key, JsonNode *node, gpointer data)
{
    Import *import = data;
    JsonObject *picture = snug_json_get_object(pictures, key);
    if (isnan(snug_number_member(picture, "sourceW", NAN)))
        return;
    snug_egret_read_frame(import->reading, key, picture);
    g_hash_table_insert(import->whole, (gpointer)key, GUINT_TO_POINTER(import->reading->sheet->frames->len));
}

static void
read_unused_picture(JsonObject *pictures, const char *key, JsonNode *node, gpointer data)
{
    Import *import = data;
    if (!g_hash_table_contains(import->whole, key) && !g_hash_table_contains(import->shown, key))
        snug_egret_read_frame(import->reading, key, snug_json_get_object(pictures, key));
}

static gboolean
read_page(SnugReading *reading, SnugDocument *document, GError **error)
{
    g_autoptr(GHashTable) whole = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    Import import = {reading, snug_json_get_object(document->root, "res"), whole, shown};
    snug_reading_add_page(reading, document, snug_json_get_string(document->root, "file"), (SnugSize){});
    json_object_foreach_member(import.pictures, read_whole_picture, &import);
    json_object_foreach_member(snug_json_get_object(document->root, "mc"), read_clip, &import);
    json_object_foreach_member(import.pictures, read_unused_picture, &import);
    return TRUE;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_json_get_object(document->root, "mc") && snug_json_get_object(document->root, "res");
}

const SnugSheetReader snug_movieclip_reader = {"egret-movieclip", recognise, read_page};
