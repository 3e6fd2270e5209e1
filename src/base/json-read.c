#include "base/json.h"

/* json-glib recurses without a limit, so the depth is checked before it sees the text. */
static gboolean
nests_too_deeply(const char *text, gsize size)
{
    int depth = 0;
    gboolean in_string = FALSE;
    for (gsize i = 0; i < size && depth <= SNUG_MAX_DEPTH; i++) {
        char c = text[i];
        if (c == '"')
            in_string = !in_string;
        else if (in_string)
            i += c == '\\';
        else if (c == '{' || c == '[')
            depth++;
        else if ((c == '}' || c == ']') && depth > 0)
            depth--;
    }
    return depth > SNUG_MAX_DEPTH;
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
    if (nests_too_deeply(data, size)) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"), SNUG_MAX_DEPTH);
        return NULL;
    }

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
