#include "sheet/reading.h"

#include "base/json-span.h"
#include "sheet/check.h"
#include "sheet/plist.h"

#include <math.h>

enum { ABSURD = 1 << 24 };

static guint
count_frames(SnugSpan page)
{
    SnugSpan list = snug_json_span_member(page, "frames");
    g_autoptr(GArray) frames = list.start ? snug_json_span_children(list) : NULL;
    return frames ? frames->len : 0;
}

/* The frames are counted in the text, since a tree of too many would take seconds and gigabytes. */
static JsonObject *
parse_json(GBytes *text, GError **error)
{
    SnugSpan root = snug_json_span_root(text), list = snug_json_span_member(root, "textures");
    guint count = count_frames(root);
    g_autoptr(GArray) pages = list.start ? snug_json_span_children(list) : NULL;
    for (guint i = 0; pages && i < pages->len; i++)
        count += count_frames(g_array_index(pages, SnugSpan, i));
    return snug_check_frame_count(count, error) ? snug_json_parse(text, error) : NULL;
}

static gboolean
parse_document(SnugDocument *document, GError **error)
{
    if (g_bytes_get_size(document->bytes) == 0)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the file is empty"));
    if (document->text[strspn(document->text, " \t\r\n")] == '{')
        document->root = parse_json(document->bytes, error);
    else if (snug_plist_sniff(document->bytes))
        document->root = snug_plist_parse(document->bytes, error);
    else
        return TRUE;
    return document->root != NULL;
}

SnugDocument *
snug_document_load(const char *path, GError **error)
{
    GBytes *bytes = snug_read_document(path, error);
    if (!bytes)
        return NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(SnugDocument) document = g_new(SnugDocument, 1);
    *document =
        (SnugDocument){g_strdup(path), snug_name_strip_extension(name), bytes, snug_text_from_bytes(bytes)};
    if (!parse_document(document, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&document);
}

void
snug_document_free(SnugDocument *document)
{
    g_free(document->path);
    g_free(document->stem);
    g_bytes_unref(document->bytes);
    g_free(document->text);
    g_clear_pointer(&document->root, json_object_unref);
    g_free(document);
}

char *
snug_text_from_bytes(GBytes *file)
{
    gsize size = 0;
    const char *text = snug_skip_byte_order_mark(file, &size);
    return g_strndup(text, size);
}

gboolean
snug_document_matches(const SnugDocument *document, const char *pattern)
{
    enum { NEAR = 4096 };
    g_autofree char *start = g_strndup(document->text, NEAR);
    return !document->root && g_regex_match_simple(pattern, start, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

char *
snug_document_neighbour(const SnugDocument *document, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(document->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return snug_path_resolve(name, folder);
}

void
snug_reading_add_page(SnugReading *reading, const SnugDocument *document, const char *image, SnugSize size)
{
    g_autofree char *file = image && *image ? g_strdup(image) : g_strconcat(document->stem, ".png", NULL);
    snug_sheet_page_add_texture(snug_sheet_add_page(reading->sheet, document->stem, size),
                                g_strdelimit(file, "\\", '/'));
}

void
snug_reading_set_scale(SnugReading *reading, double factor)
{
    int scale = snug_whole(factor * SNUG_SCALE_FULL);
    if (scale > 0 && scale < ABSURD)
        reading->sheet->scale = scale;
}

SnugSheetFrame *
snug_reading_add_frame(SnugReading *reading, const char *name, SnugRect rect)
{
    SnugSheetFrame *frame = snug_sheet_add_frame(reading->sheet, name ? name : "");
    frame->page = reading->sheet->pages->len - 1;
    frame->rect = rect;
    frame->source = (SnugSize){rect.width, rect.height};
    return frame;
}

SnugSheetStep *
snug_reading_add_step(SnugReading *reading, SnugSheetClip *clip, const char *frame, int hold)
{
    guint number = frame ? GPOINTER_TO_UINT(g_hash_table_lookup(reading->frame_numbers, frame)) : 0;
    return number > 0 ? snug_sheet_clip_add_step(clip, number - 1, hold) : NULL;
}

void
snug_clip_restore_playback(SnugSheetClip *clip, const char *name)
{
    for (int playback = SNUG_PLAY_LOOP; playback <= SNUG_PLAY_PING_PONG; playback++)
        if (g_strcmp0(name, snug_playback_name(playback)) == 0)
            clip->playback = playback;
    if (clip->playback == SNUG_PLAY_PING_PONG && clip->steps->len > 2)
        g_array_set_size(clip->steps, clip->steps->len / 2 + 1);
}

double
snug_number_member(JsonObject *object, const char *key, double fallback)
{
    JsonNode *node = object ? json_object_get_member(object, key) : NULL;
    if (!node || JSON_NODE_HOLDS_NULL(node))
        return fallback;
    if (json_node_get_value_type(node) != G_TYPE_STRING)
        return snug_json_get_number(object, key, NAN);
    char *end = NULL;
    double value = g_ascii_strtod(json_node_get_string(node), &end);
    return *end ? NAN : value;
}

int
snug_whole(double value)
{
    return fabs(value) < ABSURD ? (int)floor(value + 0.5) : ABSURD;
}

int
snug_whole_member(JsonObject *object, const char *key, double fallback)
{
    return snug_whole(snug_number_member(object, key, fallback));
}

GStrv
snug_string_list_member(JsonObject *object, const char *key)
{
    JsonArray *list = snug_json_get_array(object, key);
    if (!list)
        return NULL;
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    for (guint i = 0; i < json_array_get_length(list); i++)
        if (snug_json_string_at(list, i))
            g_strv_builder_add(strings, snug_json_string_at(list, i));
    return g_strv_builder_end(strings);
}

SnugRect
snug_rect_members(JsonObject *object)
{
    return (SnugRect){snug_whole_member(object, "x", NAN), snug_whole_member(object, "y", NAN),
                      snug_whole_member(object, "w", NAN), snug_whole_member(object, "h", NAN)};
}

static gboolean
next_number(const char **text, double *value)
{
    while (*text && *(*text += strcspn(*text, "-.0123456789"))) {
        const char *start = *text;
        *value = g_ascii_strtod(start, (char **)text);
        if (*text > start)
            return TRUE;
        ++*text;
    }
    return FALSE;
}

guint
snug_scan_numbers(const char *text, double *values, guint count)
{
    guint found = 0;
    while (found < count && next_number(&text, &values[found]))
        found++;
    for (guint i = found; i < count; i++)
        values[i] = NAN;
    return found;
}

double
snug_scan_number(const char *text)
{
    double value = NAN;
    return next_number(&text, &value) ? value : NAN;
}

GArray *
snug_scan_all_numbers(const char *text)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(double));
    for (double value = 0; next_number(&text, &value);)
        g_array_append_val(values, value);
    return values;
}

SnugRect
snug_scan_rect(const char *text)
{
    double values[4];
    snug_scan_numbers(text, values, G_N_ELEMENTS(values));
    return (SnugRect){snug_whole(values[0]), snug_whole(values[1]), snug_whole(values[2]),
                      snug_whole(values[3])};
}

SnugSize
snug_scan_size(const char *text)
{
    SnugRect first_two = snug_scan_rect(text);
    return (SnugSize){first_two.x, first_two.y};
}

char *
snug_next_line(char **text)
{
    char *line = *text;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    *text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

void
snug_frame_set_nine_slice_centre(SnugSheetFrame *frame, SnugRect centre)
{
    frame->has_nine_slice = TRUE;
    frame->nine_slice = (SnugInsets){centre.x, centre.y, frame->source.width - centre.x - centre.width,
                                     frame->source.height - centre.y - centre.height};
}

gboolean
snug_frame_set_polygon(SnugSheetFrame *frame, const double *vertices, guint vertex_count,
                       const double *indices, guint index_count, GError **error)
{
    frame->triangles = g_array_new(FALSE, FALSE, sizeof(SnugPoint));
    for (guint i = 0; i < index_count && indices[i] >= 0 && indices[i] < vertex_count; i++) {
        const double *vertex = &vertices[2 * (gsize)indices[i]];
        SnugPoint corner = {vertex[0], vertex[1]};
        if (fabs(corner.x) <= 2 * SNUG_MAX_SIDE && fabs(corner.y) <= 2 * SNUG_MAX_SIDE)
            g_array_append_val(frame->triangles, corner);
    }
    if (index_count == 0 || index_count % 3 != 0 || frame->triangles->len != index_count)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the outline of “%s” is damaged"), frame->name);
    return TRUE;
}

gboolean
snug_fail_line(GError **error, guint number)
{
    return snug_fail(error, SNUG_ERROR_INVALID, _("line %u is damaged or cut short"), number);
}
