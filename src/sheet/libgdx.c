/* The .atlas text of libGDX and Spine. */
#include "sheet/formats.h"
#include "sheet/spelling.h"

static void
put_page(GString *text, const SnugPageView *view)
{
    const SnugSheet *sheet = view->sheet;
    const char *filter = sheet->sampling == SNUG_SAMPLING_NEAREST ? "Nearest" : "Linear";
    const char *format = snug_pixel_format_name(view->texture);
    snug_append(text, "%s%s\nsize: %d,%d\nformat: %s\nfilter: ", view->index > 0 ? "\n" : "",
                view->texture->file, view->page->size.width, view->page->size.height, format);
    if (sheet->mipmaps)
        snug_append(text, "MipMap%s", filter);
    snug_append(text, "%s,%s\nrepeat: %s\n%s", filter, filter, sheet->wrap == SNUG_WRAP_CLAMP ? "none" : "xy",
                sheet->premultiplied ? "pma: true\n" : "");
}

static void
put_geometry(GString *text, const SnugSheetFrame *frame)
{
    SnugRect rect = frame->rect;
    snug_append(text, "  bounds: %d,%d,%d,%d\n", rect.x, rect.y, rect.width, rect.height);
    if (snug_sheet_frame_is_trimmed(frame))
        snug_append(text, "  offsets: %d,%d,%d,%d\n", frame->trim_x,
                    frame->source.height - frame->trim_y - rect.height, frame->source.width,
                    frame->source.height);
    if (frame->turn != SNUG_TURN_NONE)
        g_string_append(text, "  rotate: 90\n");
}

static void
put_spine_region(GString *text, const SnugSheetFrame *frame)
{
    snug_append(text, "%s\n", frame->name);
    put_geometry(text, frame);
}

/* `digits` is a field of ours, which libGDX ignores. It keeps the leading zeros that `index` drops. */
static void
put_libgdx_region(GString *text, const SnugSheetFrame *frame)
{
    const char *digits = snug_libgdx_index(frame->name);
    g_string_append_len(text, frame->name, digits ? digits - 1 - frame->name : -1);
    g_string_append_c(text, '\n');
    put_geometry(text, frame);
    SnugInsets border = frame->nine_slice;
    if (frame->has_nine_slice)
        snug_append(text, "  split: %d,%d,%d,%d\n", border.left, border.right, border.top, border.bottom);
    if (digits)
        snug_append(text, "  index: %d\n", (int)g_ascii_strtoll(digits, NULL, 10));
    if (digits && digits[0] == '0' && digits[1])
        snug_append(text, "  digits: %d\n", (int)strlen(digits));
}

static gboolean
write_atlas(const SnugSheet *sheet, void (*put_region)(GString *, const SnugSheetFrame *), GPtrArray *files,
            GError **error)
{
    if (!snug_check_page_names(sheet, ":", error))
        return FALSE;
    g_autoptr(GArray) views = snug_page_views(sheet);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < views->len; i++) {
        const SnugPageView *view = &g_array_index(views, SnugPageView, i);
        put_page(text, view);
        for (guint frame = 0; frame < view->count; frame++)
            put_region(text, view->frames[frame]);
    }
    snug_data_files_add(files, sheet->stem, ".atlas", g_string_free_to_bytes(text));
    return TRUE;
}

gboolean
snug_libgdx_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    return write_atlas(sheet, put_libgdx_region, files, error);
}

gboolean
snug_spine_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    return write_atlas(sheet, put_spine_region, files, error);
}

/* Gathers the `key: value` lines under a name, and returns the line after them. */
static char *
read_fields(char **rest, GHashTable *fields)
{
    g_hash_table_remove_all(fields);
    for (char *line; (line = snug_next_line(rest));) {
        char *colon = strchr(line, ':');
        if (!colon)
            return g_strstrip(line);
        *colon = '\0';
        g_hash_table_insert(fields, g_strstrip(line), g_strstrip(colon + 1));
    }
    return NULL;
}

static const char *
get_field(GHashTable *fields, const char *key)
{
    const char *value = g_hash_table_lookup(fields, key);
    return value ? value : "";
}

/* Four numbers, which the older syntax splits between two fields. */
static char *
join_fields(GHashTable *fields, const char *key, const char *older_first, const char *older_second)
{
    return g_strjoin(" ", get_field(fields, key), get_field(fields, older_first),
                     get_field(fields, older_second), NULL);
}

static void
read_page(SnugReading *reading, const SnugDocument *document, const char *image, GHashTable *fields)
{
    const char *size = get_field(fields, "size"), *filter = get_field(fields, "filter");
    snug_reading_add_page(reading, document, image, *size ? snug_scan_size(size) : (SnugSize){});
    snug_reading_set_scale(reading, snug_scan_number(get_field(fields, "scale")));
    SnugSheet *sheet = reading->sheet;
    sheet->sampling = g_str_has_suffix(filter, "Nearest") ? SNUG_SAMPLING_NEAREST : SNUG_SAMPLING_LINEAR;
    sheet->mipmaps = g_str_has_prefix(filter, "MipMap");
    sheet->wrap = strpbrk(get_field(fields, "repeat"), "xy") ? SNUG_WRAP_REPEAT : SNUG_WRAP_CLAMP;
    sheet->premultiplied = g_str_equal(get_field(fields, "pma"), "true");
}

static char *
full_name(const char *name, GHashTable *fields)
{
    double index = snug_scan_number(get_field(fields, "index"));
    double digits = snug_scan_number(get_field(fields, "digits"));
    if (index >= 0 && index <= G_MAXINT)
        return g_strdup_printf("%s_%0*d", name, digits > 0 && digits < 10 ? (int)digits : 1, (int)index);
    return g_strdup(name);
}

static gboolean
read_region(SnugReading *reading, const char *name, GHashTable *fields, GError **error)
{
    g_autofree char *numbered = full_name(name, fields);
    g_autofree char *bounds = join_fields(fields, "bounds", "xy", "size");
    g_autofree char *offsets = join_fields(fields, "offsets", "offset", "orig");
    SnugSheetFrame *frame = snug_reading_add_frame(reading, numbered, snug_scan_rect(bounds));
    /* Written for libGDX again, this name would lose its number to an index. */
    if (g_str_equal(numbered, name) && snug_libgdx_index(name))
        reading->sheet->target = "spine";
    if (*g_strstrip(offsets)) {
        SnugRect source = snug_scan_rect(offsets);
        frame->source = (SnugSize){source.width, source.height};
        frame->trim_x = source.x;
        frame->trim_y = source.height - source.y - frame->rect.height;
    }
    if (*get_field(fields, "split")) {
        SnugRect split = snug_scan_rect(get_field(fields, "split"));
        frame->has_nine_slice = TRUE;
        frame->nine_slice =
            (SnugInsets){.left = split.x, .right = split.y, .top = split.width, .bottom = split.height};
    }
    const char *turn = get_field(fields, "rotate");
    if (g_str_equal(turn, "true") || g_str_equal(turn, "90"))
        frame->turn = SNUG_TURN_ANTICLOCKWISE;
    else if (g_str_equal(turn, "270"))
        frame->turn = SNUG_TURN_CLOCKWISE;
    else if (!g_strv_contains((const char *[]){"", "false", "0", NULL}, turn))
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("a frame is turned by other than a quarter, which cannot be read"));
    return TRUE;
}

static gboolean
read_atlas(SnugReading *reading, SnugDocument *document, GError **error)
{
    g_autoptr(GHashTable) fields = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = document->text;
    gboolean starts_page = TRUE;
    for (char *name = read_fields(&rest, fields), *next; name; name = next) {
        next = read_fields(&rest, fields);
        if (*name && starts_page)
            read_page(reading, document, name, fields);
        else if (*name && !read_region(reading, name, fields, error))
            return FALSE;
        starts_page = !*name;
    }
    return TRUE;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_document_matches(document, "^\\h*(bounds|xy)\\h*:\\h*-?\\d+\\h*,");
}

const SnugSheetReader snug_libgdx_reader = {"libgdx", recognise, read_atlas,
                                            .list_pages = snug_no_further_pages};
