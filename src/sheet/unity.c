/* The .tpsheet that the TexturePacker Importer package brings into Unity. Its y runs up. */
#include "sheet/formats.h"
#include "sheet/spelling.h"

/* Unity knows only the kept box, so the trim goes into the pivot. */
static void
put_frame(GString *text, const SnugSheetFrame *frame, int page_height)
{
    SnugRect rect = frame->rect;
    SnugInsets border = frame->has_nine_slice ? frame->nine_slice : (SnugInsets){};
    SnugPoint pivot = frame->has_pivot ? snug_pivot_pixels(frame)
                                       : (SnugPoint){frame->source.width / 2.0, frame->source.height / 2.0};
    g_autofree char *name = snug_escape_unity(frame->name);
    snug_append(text, "%s;%d;%d;%d;%d; %g;%g; %d;%d;%d;%d\n", name, rect.x,
                page_height - rect.y - rect.height, rect.width, rect.height,
                (pivot.x - frame->trim_x) / MAX(rect.width, 1),
                1 - (pivot.y - frame->trim_y) / MAX(rect.height, 1), border.left, border.right, border.top,
                border.bottom);
}

/* Borders stay disabled unless there are some, so that those set in Unity survive. */
static GBytes *
write_page(const SnugPageView *view)
{
    gboolean has_borders = FALSE;
    for (guint i = 0; i < view->count; i++)
        has_borders |= view->frames[i]->has_nine_slice;
    GString *text = g_string_new(NULL);
    snug_append(text, ":format=40300\n:texture=%s\n:size=%dx%d\n:pivotpoints=enabled\n:borders=%s\n\n",
                view->texture->file, view->page->size.width, view->page->size.height,
                has_borders ? "enabled" : "disabled");
    for (guint i = 0; i < view->count; i++)
        put_frame(text, view->frames[i], view->page->size.height);
    return g_string_free_to_bytes(text);
}

gboolean
snug_unity_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".tpsheet", write_page, files);
    return TRUE;
}

/* A count of vertices, their x y pairs, a count of triangles, and their indices. */
static gboolean
read_polygon(SnugSheetFrame *frame, double *values, guint count)
{
    if (count < 2 || values[0] == 0)
        return TRUE;
    if (!(values[0] > 0 && values[0] <= (count - 2) / 2.0))
        return FALSE;
    guint vertices = (guint)values[0], first_index = 2 * vertices + 2;
    for (guint i = 0; i < vertices; i++)
        values[2 + 2 * i] = frame->rect.height - values[2 + 2 * i];
    return snug_frame_set_polygon(frame, values + 1, vertices, values + first_index, count - first_index,
                                  NULL);
}

static gboolean
read_frame(SnugReading *reading, char *line, int page_height)
{
    enum { PIVOT = 4, BORDERS = 6, POLYGON = 10 };
    char *fields = strchr(line, ';');
    g_autoptr(GArray) numbers = snug_scan_all_numbers(fields);
    if (!fields || numbers->len < BORDERS || page_height <= 0)
        return FALSE;
    g_autofree char *unescaped = g_uri_unescape_segment(line, fields, NULL);
    SnugRect rect = snug_scan_rect(fields);
    rect.y = page_height - rect.y - rect.height;
    *fields = '\0';
    SnugSheetFrame *frame = snug_reading_add_frame(reading, unescaped ? unescaped : line, rect);
    double *values = &g_array_index(numbers, double, 0);
    frame->pivot = (SnugPoint){values[PIVOT], 1 - values[PIVOT + 1]};
    frame->has_pivot = frame->pivot.x != 0.5 || frame->pivot.y != 0.5;
    if (numbers->len < POLYGON)
        return TRUE;
    SnugInsets border = {.left = snug_whole(values[BORDERS]),
                         .right = snug_whole(values[BORDERS + 1]),
                         .top = snug_whole(values[BORDERS + 2]),
                         .bottom = snug_whole(values[BORDERS + 3])};
    frame->nine_slice = border;
    frame->has_nine_slice = border.left || border.right || border.top || border.bottom;
    return read_polygon(frame, values + POLYGON, numbers->len - POLYGON);
}

static gboolean
read_page(SnugReading *reading, SnugDocument *document, GError **error)
{
    const char *image = NULL;
    SnugSize size = {};
    guint number = 1, page = reading->sheet->pages->len;
    for (char *rest = document->text, *line; (line = snug_next_line(&rest)); number++) {
        if (g_str_has_prefix(g_strchomp(line), ":texture=")) {
            image = line + strlen(":texture=");
        } else if (g_str_has_prefix(line, ":size=")) {
            size = snug_scan_size(line);
        } else if (*line && *line != '#' && *line != ':') {
            if (reading->sheet->pages->len == page)
                snug_reading_add_page(reading, document, image, size);
            if (!read_frame(reading, line, size.height))
                return snug_fail_line(error, number);
        }
    }
    return TRUE;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_document_matches(document, "^:format=\\d");
}

const SnugSheetReader snug_unity_reader = {"unity", recognise, read_page};
