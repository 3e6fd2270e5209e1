#include "base/json.h"

/* json-glib searches its list of members for each repeated key, which only long objects make slow. */
enum { SHORT_OBJECT = 64, MAX_REPEATED_KEYS = 256 };
enum { UNIT_LENGTH = 6 };

typedef struct {
    guint member_count;
    GHashTable *keys;
} Level;

static gboolean
is_repeat(Level *level, const char *key, gsize length)
{
    if (++level->member_count <= SHORT_OBJECT)
        return FALSE;
    if (!level->keys)
        level->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return !g_hash_table_add(level->keys, g_strndup(key, length));
}

static gsize
closing_quote(const char *text, gsize size, gsize quote)
{
    gsize i = quote + 1;
    for (; i < size && text[i] != text[quote]; i++)
        i += text[i] == '\\' && text[quote] == '"';
    return MIN(i, size);
}

/* What a `\uXXXX` at `c` stands for, or -1. */
static int
read_code_unit(const char *c, const char *end)
{
    if (end - c < UNIT_LENGTH || c[0] != '\\' || c[1] != 'u')
        return -1;
    int unit = 0;
    for (int i = 2; i < UNIT_LENGTH && unit >= 0; i++)
        unit = g_ascii_isxdigit(c[i]) ? 16 * unit + g_ascii_xdigit_value(c[i]) : -1;
    return unit;
}

/* json-glib would turn half a surrogate pair, or an octal escape, into bytes that are not text. */
static gboolean
has_bad_escape(const char *c, const char *end)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF_MASK = ~0x3FF };
    for (; c + 1 < end && (c = memchr(c, '\\', (gsize)(end - c - 1))); c += 2) {
        int unit = read_code_unit(c, end);
        if (g_ascii_isdigit(c[1]) || (c[1] == 'u' && unit < 0) || (unit & HALF_MASK) == LOW)
            return TRUE;
        if ((unit & HALF_MASK) != HIGH)
            continue;
        c += UNIT_LENGTH;
        if ((read_code_unit(c, end) & HALF_MASK) != LOW)
            return TRUE;
    }
    return FALSE;
}

/* json-glib passes over comments, so a quote in one opens no string. Returns the comment's last byte. */
static gsize
comment_end(const char *text, gsize size, gsize slash)
{
    if (slash + 1 == size || (text[slash + 1] != '/' && text[slash + 1] != '*'))
        return slash;
    const char *closer = text[slash + 1] == '*' ? "*/" : "\n";
    const char *end = g_strstr_len(text + slash + 2, (gssize)(size - slash - 2), closer);
    return end ? (gsize)(end - text) + strlen(closer) - 1 : size;
}

/* Refuses what json-glib would overflow the stack on, or take minutes over, before it sees the text. */
static gboolean
check_limits(const char *text, gsize size, GError **error)
{
    Level levels[SNUG_MAX_DEPTH + 2] = {};
    int depth = 0, repeats = 0;
    gsize string_start = 0, string_end = 0;
    gboolean has_root = FALSE, has_stray = FALSE, is_garbled = FALSE;
    for (gsize i = 0; i < size && depth <= SNUG_MAX_DEPTH && repeats <= MAX_REPEATED_KEYS; i++) {
        if (depth == 0 && !g_ascii_isspace(text[i]) && text[i] != '/') {
            gboolean opens = text[i] == '{' || text[i] == '[';
            has_stray |= has_root || !opens;
            has_root |= opens;
        }
        if (text[i] == '"' || text[i] == '\'') {
            string_start = i;
            i = string_end = closing_quote(text, size, i);
            is_garbled |= has_bad_escape(text + string_start, text + string_end);
        } else if (text[i] == '/') {
            i = comment_end(text, size, i);
        } else if (text[i] == ':') {
            repeats += is_repeat(&levels[depth], text + string_start, string_end - string_start);
        } else if (text[i] == '{' || text[i] == '[') {
            levels[++depth].member_count = 0;
        } else if ((text[i] == '}' || text[i] == ']') && depth > 0) {
            g_clear_pointer(&levels[depth].keys, g_hash_table_unref);
            depth--;
        }
    }
    for (int i = 0; i <= depth; i++)
        g_clear_pointer(&levels[i].keys, g_hash_table_unref);
    if (depth > SNUG_MAX_DEPTH)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"),
                         SNUG_MAX_DEPTH);
    if (is_garbled)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("not valid JSON: a backslash starts an escape that is no character"));
    /* json-glib would keep the first of several values, and leak the others. */
    if (has_root && has_stray)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("not valid JSON: there is text outside its outermost braces"));
    return repeats <= MAX_REPEATED_KEYS ||
           snug_fail(error, SNUG_ERROR_LIMIT, _("it repeats its keys more than the limit of %d times"),
                     MAX_REPEATED_KEYS);
}

JsonObject *
snug_json_parse(GBytes *text, GError **error)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(text, &size);
    if (size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0) {
        data += 3;
        size -= 3;
    }
    if (!check_limits(data, size, error))
        return NULL;

    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) cause = NULL;
    if (size > 0 && !json_parser_load_from_data(parser, data, (gssize)size, &cause)) {
        const char *unnamed = "<data>:";
        gboolean has_place = g_str_has_prefix(cause->message, unnamed);
        snug_fail(error, SNUG_ERROR_INVALID,
                  has_place ? _("not valid JSON at line %s") : _("not valid JSON: %s"),
                  cause->message + (has_place ? strlen(unnamed) : 0));
        return NULL;
    }
    JsonNode *root = json_parser_get_root(parser);
    if (!root || !JSON_NODE_HOLDS_OBJECT(root)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("the file holds no JSON object"));
        return NULL;
    }
    return json_node_dup_object(root);
}

JsonObject *
snug_json_load(const char *path, GError **error)
{
    g_autoptr(GBytes) text = snug_read_document(path, error);
    if (!text)
        return NULL;
    JsonObject *root = snug_json_parse(text, error);
    if (!root)
        g_prefix_error(error, "%s: ", path);
    return root;
}

static JsonNode *
if_type(JsonNode *node, GType type)
{
    return node && json_node_get_value_type(node) == type ? node : NULL;
}

static JsonNode *
typed_member(JsonObject *object, const char *key, GType type)
{
    return if_type(object ? json_object_get_member(object, key) : NULL, type);
}

JsonObject *
snug_json_get_object(JsonObject *object, const char *key)
{
    JsonNode *node = typed_member(object, key, JSON_TYPE_OBJECT);
    return node ? json_node_get_object(node) : NULL;
}

JsonArray *
snug_json_get_array(JsonObject *object, const char *key)
{
    JsonNode *node = typed_member(object, key, JSON_TYPE_ARRAY);
    return node ? json_node_get_array(node) : NULL;
}

const char *
snug_json_get_string(JsonObject *object, const char *key)
{
    JsonNode *node = typed_member(object, key, G_TYPE_STRING);
    return node ? json_node_get_string(node) : NULL;
}

double
snug_json_get_number(JsonObject *object, const char *key, double fallback)
{
    JsonNode *node = typed_member(object, key, G_TYPE_INT64);
    if (!node)
        node = typed_member(object, key, G_TYPE_DOUBLE);
    return node ? json_node_get_double(node) : fallback;
}

gboolean
snug_json_get_boolean(JsonObject *object, const char *key, gboolean fallback)
{
    JsonNode *node = typed_member(object, key, G_TYPE_BOOLEAN);
    return node ? json_node_get_boolean(node) : fallback;
}

JsonObject *
snug_json_object_at(JsonArray *array, guint index)
{
    JsonNode *node = if_type(json_array_get_element(array, index), JSON_TYPE_OBJECT);
    return node ? json_node_get_object(node) : NULL;
}

const char *
snug_json_string_at(JsonArray *array, guint index)
{
    JsonNode *node = if_type(json_array_get_element(array, index), G_TYPE_STRING);
    return node ? json_node_get_string(node) : NULL;
}
