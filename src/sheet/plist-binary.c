/* Binary property lists, through libplist. */
#include "sheet/plist.h"

#include <plist/plist.h>

enum { TRAILER_BYTES = 32, LONG_COUNT = 0xF };
enum { KIND_DATA = 0x4, KIND_ASCII = 0x5, KIND_UTF16 = 0x6, KIND_ARRAY = 0xA, KIND_DICT = 0xD };

/* libplist copies an object for each reference to it and recurses without a limit, so a file of a few hundred
 * bytes could fill the memory or the stack. This walks the references first, adding up what they expand to.
 */
typedef struct {
    const guint8 *data;
    gsize size;
    guint offset_bytes, reference_bytes;
    guint64 offset_table;
    gint64 bytes_left;
} Walk;

/* Only the last eight bytes count. Zero past the file's end: libplist finds such damage itself. */
static guint64
read_big_endian(const Walk *walk, guint64 at, guint length)
{
    guint64 value = 0;
    for (guint i = length - MIN(length, sizeof value); i < length && at < walk->size && i < walk->size - at;
         i++)
        value = value << 8 | walk->data[at + i];
    return value;
}

/* libplist aborts on a key that holds a NUL. */
static gboolean
holds_nul(const Walk *walk, guint64 at, guint64 count, guint unit)
{
    for (guint64 i = 0; i < count; i++)
        if (read_big_endian(walk, at + i * unit, unit) == 0)
            return TRUE;
    return FALSE;
}

static gboolean
stays_small(Walk *walk, guint64 object, int depth)
{
    enum { BYTES_AS_XML = 16 };
    guint64 at = read_big_endian(walk, walk->offset_table + object * walk->offset_bytes, walk->offset_bytes);
    guint marker = (guint)read_big_endian(walk, at++, 1), kind = marker >> 4;
    guint64 count = marker & 0xF;
    if (count == LONG_COUNT) {
        guint length = 1U << (read_big_endian(walk, at++, 1) & 0xF);
        count = read_big_endian(walk, at, length);
        count = MIN(count, SNUG_MAX_DOCUMENT_BYTES);
        at += length;
    }
    walk->bytes_left -= BYTES_AS_XML + (kind >= KIND_DATA ? (gint64)count : 0);
    if (walk->bytes_left < 0 || depth > SNUG_MAX_DEPTH)
        return FALSE;
    if (kind == KIND_ASCII || kind == KIND_UTF16)
        return !holds_nul(walk, at, count, kind == KIND_ASCII ? 1 : 2);
    guint64 references = kind == KIND_DICT ? 2 * count : count;
    for (guint64 i = 0; kind >= KIND_ARRAY && i < references; i++, at += walk->reference_bytes)
        if (!stays_small(walk, read_big_endian(walk, at, walk->reference_bytes), depth + 1))
            return FALSE;
    return TRUE;
}

static gboolean
is_within_limits(const guint8 *data, gsize size)
{
    if (size < TRAILER_BYTES)
        return TRUE;
    gsize trailer = size - TRAILER_BYTES;
    Walk walk = {data, size, data[trailer + 6], data[trailer + 7], .bytes_left = SNUG_MAX_DOCUMENT_BYTES};
    walk.offset_table = read_big_endian(&walk, trailer + 24, 8);
    return stays_small(&walk, read_big_endian(&walk, trailer + 16, 8), 1);
}

static JsonNode *convert(plist_t value);

static JsonNode *
convert_dictionary(plist_t dictionary)
{
    g_autoptr(JsonObject) object = json_object_new();
    plist_dict_iter iterator = NULL;
    plist_dict_new_iter(dictionary, &iterator);
    for (;;) {
        char *key = NULL;
        plist_t value = NULL;
        plist_dict_next_item(dictionary, iterator, &key, &value);
        if (!value)
            break;
        if (key && g_utf8_validate(key, -1, NULL) && !json_object_has_member(object, key))
            json_object_set_member(object, key, convert(value));
        free(key);
    }
    free(iterator);
    return json_node_init_object(json_node_alloc(), object);
}

static JsonNode *
convert_array(plist_t list)
{
    g_autoptr(JsonArray) array = json_array_new();
    plist_array_iter iterator = NULL;
    plist_array_new_iter(list, &iterator);
    plist_t value = NULL;
    for (plist_array_next_item(list, iterator, &value); value; plist_array_next_item(list, iterator, &value))
        json_array_add_element(array, convert(value));
    free(iterator);
    return json_node_init_array(json_node_alloc(), array);
}

static JsonNode *
convert(plist_t value)
{
    uint64_t whole = 0;
    double real = 0;
    g_autofree char *text = NULL;
    switch (plist_get_node_type(value)) {
    case PLIST_DICT:
        return convert_dictionary(value);
    case PLIST_ARRAY:
        return convert_array(value);
    case PLIST_BOOLEAN:
        return json_node_init_boolean(json_node_alloc(), plist_bool_val_is_true(value));
    case PLIST_UINT:
        plist_get_uint_val(value, &whole);
        return json_node_init_int(json_node_alloc(), (gint64)whole);
    case PLIST_REAL:
        plist_get_real_val(value, &real);
        return json_node_init_double(json_node_alloc(), real);
    case PLIST_STRING:
        text = g_utf8_make_valid(plist_get_string_ptr(value, NULL), -1);
        return json_node_init_string(json_node_alloc(), text);
    case PLIST_DATA: {
        const char *data = plist_get_data_ptr(value, &whole);
        text = g_base64_encode((const guchar *)data, whole);
        return json_node_init_string(json_node_alloc(), text);
    }
    default:
        return json_node_new(JSON_NODE_NULL);
    }
}

JsonNode *
snug_plist_parse_binary(GBytes *file, GError **error)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    if (!is_within_limits(data, size)) {
        snug_fail(error, SNUG_ERROR_LIMIT,
                  _("the property list is damaged, or unfolds past the limits of %d MiB and %d levels"),
                  SNUG_MAX_DOCUMENT_BYTES >> 20, SNUG_MAX_DEPTH);
        return NULL;
    }
    plist_t root = NULL;
    plist_from_bin((const char *)data, (uint32_t)size, &root);
    if (!root) {
        snug_fail(error, SNUG_ERROR_INVALID, _("the property list is damaged or cut short"));
        return NULL;
    }
    JsonNode *node = convert(root);
    plist_free(root);
    return node;
}
