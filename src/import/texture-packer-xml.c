#include "import/texture-packer.h"

#include "sheet/xml.h"

/* An element that is still open. */
typedef struct {
    JsonNode *container; /* a map or a list; NULL for a key or a plain value */
    GPtrArray *keys;     /* in a map, those that wait for a value: several in a row share the next */
} Level;

typedef struct {
    GArray *levels;
    GString *text;
} Parser;

static void
clear_level(gpointer data)
{
    Level *level = data;
    g_clear_pointer(&level->container, json_node_unref);
    g_ptr_array_unref(level->keys);
}

static Level *
innermost(const Parser *parser)
{
    return &g_array_index(parser->levels, Level, parser->levels->len - 1);
}

static void
open_level(Parser *parser, const char *element)
{
    Level level = {NULL, g_ptr_array_new_with_free_func(g_free)};
    if (g_strv_contains((const char *const[]){"struct", "map", "QSize", NULL}, element)) {
        level.container = json_node_new(JSON_NODE_OBJECT);
        json_node_take_object(level.container, json_object_new());
    } else if (g_str_equal(element, "array") || g_str_equal(element, "data")) {
        level.container = json_node_new(JSON_NODE_ARRAY);
        json_node_take_array(level.container, json_array_new());
    }
    g_array_append_val(parser->levels, level);
    g_string_truncate(parser->text, 0);
}

static void
on_start(GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer parser, GError **error)
{
    open_level(parser, element);
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer parser, GError **error)
{
    g_string_append_len(((Parser *)parser)->text, text, (gssize)length);
}

static void
add_value(Level *parent, JsonNode *value)
{
    JsonObject *map =
        JSON_NODE_HOLDS_OBJECT(parent->container) ? json_node_get_object(parent->container) : NULL;
    if (!map)
        json_array_add_element(json_node_get_array(parent->container), json_node_ref(value));
    /* json-glib would leak the reference if a key had this very value already. */
    for (guint i = 0; map && i < parent->keys->len; i++)
        if (json_object_get_member(map, parent->keys->pdata[i]) != value)
            json_object_set_member(map, parent->keys->pdata[i], json_node_ref(value));
    g_ptr_array_set_size(parent->keys, 0);
}

static void
on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Parser *parser = data;
    g_autoptr(JsonNode) value = g_steal_pointer(&innermost(parser)->container);
    g_array_set_size(parser->levels, parser->levels->len - 1);
    Level *parent = innermost(parser);
    gboolean is_toggle = g_str_equal(element, "true") || g_str_equal(element, "false");
    if (!value)
        value = json_node_init_string(json_node_alloc(), is_toggle ? element : parser->text->str);
    if (g_str_equal(element, "key"))
        g_ptr_array_add(parent->keys, g_strdup(parser->text->str));
    else if (parent->container)
        add_value(parent, value);
    g_string_truncate(parser->text, 0);
}

static JsonObject *
parse(GBytes *file, GError **error)
{
    g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
    g_array_set_clear_func(levels, clear_level);
    g_autoptr(GString) text = g_string_new(NULL);
    Parser parser = {levels, text};
    open_level(&parser, "map");
    g_ptr_array_add(innermost(&parser)->keys, g_strdup("root"));
    if (!snug_xml_parse(file, &(GMarkupParser){on_start, on_end, on_text}, &parser, error))
        return NULL;
    JsonArray *root = snug_json_get_array(json_node_get_object(innermost(&parser)->container), "root");
    JsonObject *settings = root && json_array_get_length(root) > 0 ? snug_json_object_at(root, 0) : NULL;
    if (snug_json_get_array(settings, "fileList") || snug_json_get_object(settings, "fileLists"))
        return json_object_ref(settings);
    snug_fail(error, SNUG_ERROR_INVALID, _("this is not a TexturePacker project"));
    return NULL;
}

/* Qt's serialisation: a length, then the program's name in UTF-16. */
static gboolean
is_binary(GBytes *file)
{
    static const char start[] = "\0\0\0\x1A\0T\0e\0x\0t\0u\0r\0e";
    return g_bytes_get_size(file) >= sizeof start &&
           memcmp(g_bytes_get_data(file, NULL), start, sizeof start) == 0;
}

JsonObject *
snug_tps_load(const char *path, GError **error)
{
    g_autoptr(GBytes) file = snug_read_document(path, error);
    if (!file)
        return NULL;
    JsonObject *settings = NULL;
    if (is_binary(file))
        snug_fail(error, SNUG_ERROR_REFUSED,
                  _("this is a binary project of TexturePacker 2. Save it again in a later TexturePacker, or "
                    "import the sheet that it made."));
    else
        settings = parse(file, error);
    if (!settings)
        g_prefix_error(error, "%s: ", path);
    return settings;
}
