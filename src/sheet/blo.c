/* The .blo and .ini layouts of old Cocos2d-x games. They store no names, so a list goes beside each. */
#include "sheet/formats.h"
#include "sheet/spelling.h"

#define LIST_SUFFIX ".txt"

/* Both are little-endian in the file. */
typedef struct {
    gint32 version;
    char image[64];
    gint32 side, count;
} Header;

typedef struct {
    gint32 left, top, right, bottom;
    gint32 offset_x, offset_y;
    guint8 turned, padding[3];
} Node;

static_assert(sizeof(Header) == 76 && sizeof(Node) == 28);

static Node
to_node(const SnugSheetFrame *frame)
{
    SnugRect place = snug_sheet_frame_footprint(frame);
    return (Node){place.x, place.y, place.x + place.width, place.y + place.height,
                  .turned = frame->turn != SNUG_TURN_NONE};
}

/* To the file's byte order, or back. */
static Node
swap_node(Node node)
{
    return (Node){GINT32_TO_LE(node.left),
                  GINT32_TO_LE(node.top),
                  GINT32_TO_LE(node.right),
                  GINT32_TO_LE(node.bottom),
                  GINT32_TO_LE(node.offset_x),
                  GINT32_TO_LE(node.offset_y),
                  node.turned};
}

static GBytes *
write_blo(const SnugPageView *view)
{
    Header header = {GINT32_TO_LE(1), "", GINT32_TO_LE(view->page->size.width), GINT32_TO_LE(view->count)};
    g_strlcpy(header.image, view->texture->file, sizeof header.image);
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (guint8 *)&header, sizeof header);
    for (guint i = 0; i < view->count; i++) {
        Node node = swap_node(to_node(view->frames[i]));
        g_byte_array_append(bytes, (guint8 *)&node, sizeof node);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static GBytes *
write_ini(const SnugPageView *view)
{
    GString *text = g_string_new(NULL);
    snug_append(text, "[BigTexture]\r\nName=%s\r\nBlockSize=%u\r\n[Block]\r\n", view->texture->file,
                view->count);
    for (guint i = 0; i < view->count; i++) {
        Node node = to_node(view->frames[i]);
        snug_append(text, "Block%u=%d,%d,%d,%d,%d,0,0\r\n", i, node.left, node.top, node.right, node.bottom,
                    node.turned);
    }
    return g_string_free_to_bytes(text);
}

static GBytes *
write_names(const SnugPageView *view)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < view->count; i++)
        snug_append(text, "%s\n", view->frames[i]->name);
    return g_string_free_to_bytes(text);
}

gboolean
snug_blo_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    const int longest = sizeof(Header){}.image - 1;
    for (guint i = 0; i < sheet->pages->len; i++) {
        const char *image = snug_named_texture(snug_sheet_page(sheet, i))->file;
        if (strlen(image) > (gsize)longest)
            return snug_fail(error, SNUG_ERROR_REFUSED,
                             _("The name “%s” is longer than the %d bytes that a .blo file has room for."),
                             image, longest);
    }
    snug_write_pages(sheet, ".blo", write_blo, files);
    snug_write_pages(sheet, ".blo" LIST_SUFFIX, write_names, files);
    return TRUE;
}

gboolean
snug_ini_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    if (!snug_check_page_names(sheet, ";\"", error))
        return FALSE;
    snug_write_pages(sheet, ".ini", write_ini, files);
    snug_write_pages(sheet, ".ini" LIST_SUFFIX, write_names, files);
    return TRUE;
}

/* Games ignore the stored name, so it may lack its extension or be in a Windows code page. */
static void
add_page(SnugReading *reading, const SnugDocument *document, const char *stored, int side)
{
    g_autofree char *image = NULL;
    if (*stored && snug_text_is_plain(stored))
        image = g_strconcat(stored, *snug_name_extension(stored) ? "" : ".png", NULL);
    snug_reading_add_page(reading, document, image, (SnugSize){side, side});
}

/* With no source size stored, the smallest that keeps the centre where it was stands for it. */
static void
add_node(SnugReading *reading, const SnugDocument *document, guint index, Node node)
{
    g_autofree char *name = g_strdup_printf("%s_%u", document->stem, index);
    int width = snug_whole((double)node.right - node.left),
        height = snug_whole((double)node.bottom - node.top);
    int offset_x = snug_whole(node.offset_x), offset_y = snug_whole(node.offset_y);
    SnugSheetFrame *frame = snug_reading_add_frame(
        reading, name,
        (SnugRect){node.left, node.top, node.turned ? height : width, node.turned ? width : height});
    frame->turn = node.turned ? SNUG_TURN_CLOCKWISE : SNUG_TURN_NONE;
    frame->trim_x = ABS(offset_x) + offset_x;
    frame->trim_y = ABS(offset_y) - offset_y;
    frame->source.width += 2 * ABS(offset_x);
    frame->source.height += 2 * ABS(offset_y);
}

/* Renames the frames from `first` on, if there is a list. */
static gboolean
apply_names(SnugSheet *sheet, guint first, const SnugDocument *document, GError **error)
{
    g_autofree char *path = g_strconcat(document->path, LIST_SUFFIX, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    g_autoptr(GBytes) list = snug_read_document(path, error);
    if (!list)
        return FALSE;
    g_autofree char *text = snug_text_from_bytes(list);
    guint index = first;
    for (char *rest = text, *name; (name = snug_next_line(&rest));) {
        if (!*name || index++ >= sheet->frames->len)
            continue;
        g_free(snug_sheet_frame(sheet, index - 1)->name);
        snug_sheet_frame(sheet, index - 1)->name = g_strdup(name);
    }
    return index == sheet->frames->len ||
           snug_fail(error, SNUG_ERROR_INVALID, _("the list %s does not have one name for each frame"), path);
}

static gboolean
read_blo(SnugReading *reading, SnugDocument *document, GError **error)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(document->bytes, &size);
    Header header;
    memcpy(&header, data, sizeof header);
    g_autofree char *image = g_strndup(header.image, sizeof header.image);
    int side = GINT32_FROM_LE(header.side);
    add_page(reading, document, image, side > 0 && side <= SNUG_MAX_SIDE ? side : 0);
    guint first = reading->sheet->frames->len;
    for (guint i = 0; i < GUINT32_FROM_LE(header.count); i++) {
        Node node;
        memcpy(&node, data + sizeof header + i * sizeof node, sizeof node);
        add_node(reading, document, i, swap_node(node));
    }
    return apply_names(reading->sheet, first, document, error);
}

/* There is no magic number: only the length tells. */
static gboolean
is_blo(const SnugDocument *document)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(document->bytes, &size);
    Header header;
    if (size < sizeof header)
        return FALSE;
    memcpy(&header, data, sizeof header);
    return size == sizeof header + (guint64)GUINT32_FROM_LE(header.count) * sizeof(Node);
}

static gboolean
read_block(SnugReading *reading, const SnugDocument *document, guint index, const char *fields,
           GError **error)
{
    enum { FIELDS = 7, FIELDS_OF_RELEASE_1_0 = 10 };
    double values[FIELDS_OF_RELEASE_1_0];
    guint count = snug_scan_numbers(fields, values, G_N_ELEMENTS(values));
    if (count == FIELDS_OF_RELEASE_1_0)
        return snug_fail(error, SNUG_ERROR_REFUSED, _("layouts with ten values to a block cannot be read"));
    if (count != FIELDS)
        return snug_fail(error, SNUG_ERROR_INVALID, _("block %u is missing or does not have seven numbers"),
                         index);
    add_node(reading, document, index,
             (Node){snug_whole(values[0]), snug_whole(values[1]), snug_whole(values[2]),
                    snug_whole(values[3]), snug_whole(values[5]), snug_whole(values[6]), values[4] != 0});
    return TRUE;
}

/* Drops the quotes round a value, or the comment after it. */
static char *
bare_value(char *value)
{
    char *quote = *g_strchug(value) == '"' ? strchr(value + 1, '"') : NULL;
    char *end = quote ? quote : strstr(value, " ;");
    if (!end)
        end = strstr(value, " # ");
    if (end)
        *end = '\0';
    return quote ? value + 1 : g_strchomp(value);
}

/* From each key, in small letters, to its value. GKeyFile would refuse the comments and code pages of
 * Windows. */
static GHashTable *
split_entries(char *text)
{
    GHashTable *entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *line; (line = snug_next_line(&text));) {
        char *equals = strchr(line, '=');
        if (equals)
            g_hash_table_insert(entries, g_strstrip(g_ascii_strdown(line, equals - line)),
                                bare_value(equals + 1));
    }
    return entries;
}

static gboolean
read_ini(SnugReading *reading, SnugDocument *document, GError **error)
{
    g_autoptr(GHashTable) entries = split_entries(document->text);
    const char *image = g_hash_table_lookup(entries, "name");
    add_page(reading, document, image ? image : "", 0);
    double count = snug_scan_number(g_hash_table_lookup(entries, "blocksize"));
    guint first = reading->sheet->frames->len;
    for (guint i = 0; i < count; i++) {
        g_autofree char *key = g_strdup_printf("block%u", i);
        if (!read_block(reading, document, i, g_hash_table_lookup(entries, key), error))
            return FALSE;
    }
    return apply_names(reading->sheet, first, document, error);
}

static gboolean
is_ini(const SnugDocument *document)
{
    return snug_document_matches(document, "(?i)^\\h*\\[BigTexture\\]");
}

const SnugSheetReader snug_blo_reader = {"blo", is_blo, read_blo};
const SnugSheetReader snug_ini_reader = {"ini", is_ini, read_ini};
