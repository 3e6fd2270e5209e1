/* Keeps track of which of another tool's options have been carried over, so that the rest can be listed. */
#include "import/conversion.h"

enum { MAX_SHOWN_BYTES = 200 };

/* NULL for a list, a map or nothing. */
static const char *
as_text(SnugConversion *conversion, JsonNode *node)
{
    if (!node || !JSON_NODE_HOLDS_VALUE(node))
        return NULL;
    if (json_node_get_value_type(node) == G_TYPE_STRING)
        return json_node_get_string(node);
    if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
        return json_node_get_boolean(node) ? "true" : "false";
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_string_chunk_insert(conversion->texts,
                                 g_ascii_dtostr(digits, sizeof digits, json_node_get_double(node)));
}

static JsonNode *
find(JsonObject *options, const char *key)
{
    return options ? json_object_get_member(options, key) : NULL;
}

static gboolean
is_off(const char *text)
{
    return g_strv_contains((const char *const[]){"", "0", "false", "none", NULL}, text);
}

const char *
snug_conversion_take_text(SnugConversion *conversion, JsonObject *options, const char *key,
                          const char *fallback)
{
    const char *text = as_text(conversion, find(options, key));
    if (text)
        g_hash_table_add(conversion->taken, find(options, key));
    return text ? text : fallback;
}

double
snug_conversion_take_number(SnugConversion *conversion, JsonObject *options, const char *key, double fallback)
{
    const char *text = as_text(conversion, find(options, key));
    char *end = NULL;
    double value = text ? g_ascii_strtod(text, &end) : 0;
    if (!text || end == text || end[strspn(end, " \t\r\n")])
        return fallback;
    g_hash_table_add(conversion->taken, find(options, key));
    return value;
}

gboolean
snug_conversion_take_toggle(SnugConversion *conversion, JsonObject *options, const char *key,
                            gboolean fallback)
{
    const char *text = snug_conversion_take_text(conversion, options, key, NULL);
    return text ? !is_off(text) : fallback;
}

JsonArray *
snug_conversion_take_list(SnugConversion *conversion, JsonObject *options, const char *key)
{
    JsonArray *list = snug_json_get_array(options, key);
    if (list)
        g_hash_table_add(conversion->taken, find(options, key));
    return list;
}

JsonObject *
snug_conversion_take_map(SnugConversion *conversion, JsonObject *options, const char *key)
{
    JsonObject *map = snug_json_get_object(options, key);
    if (map)
        g_hash_table_add(conversion->taken, find(options, key));
    return map;
}

void
snug_conversion_note_option(SnugConversion *conversion, const char *name)
{
    snug_conversion_note(conversion, _("The setting %s was not carried over."), name);
}

static gboolean
matters(SnugConversion *conversion, const char *name, JsonNode *node, const char *const *harmless)
{
    const char *text = as_text(conversion, node);
    if (text ? is_off(text)
             : !JSON_NODE_HOLDS_ARRAY(node) || !json_array_get_length(json_node_get_array(node)))
        return FALSE;
    g_autofree char *option = g_strconcat(name, "=", text, NULL);
    while (*harmless && !g_pattern_match_simple(*harmless, option))
        harmless++;
    return !*harmless;
}

/* A map may stand under many keys, so each is visited once. */
static void
note_members(SnugConversion *conversion, JsonObject *options, const char *prefix, const char *const *harmless)
{
    g_autoptr(GList) keys =
        g_hash_table_add(conversion->taken, options) ? json_object_get_members(options) : NULL;
    for (const GList *key = keys; key; key = key->next) {
        JsonNode *node = find(options, key->data);
        if (g_hash_table_contains(conversion->taken, node))
            continue;
        g_autofree char *name =
            g_strdup_printf("%.*s%s%s", MAX_SHOWN_BYTES, prefix, *prefix ? "." : "", (const char *)key->data);
        if (JSON_NODE_HOLDS_OBJECT(node))
            note_members(conversion, json_node_get_object(node), name, harmless);
        else if (matters(conversion, name, node, harmless))
            snug_conversion_note_option(conversion, name);
    }
}

void
snug_conversion_note_rest(SnugConversion *conversion, JsonObject *options, const char *const *harmless)
{
    if (options)
        note_members(conversion, options, "", harmless);
}
