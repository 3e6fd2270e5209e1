#include "sheet/plist.h"

#include "sheet/check.h"

GString *
snug_plist_begin(void)
{
    return g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
                        "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
                        "<plist version=\"1.0\">\n<dict>\n");
}

GBytes *
snug_plist_finish(GString *text)
{
    return g_string_free_to_bytes(g_string_append(text, "</dict>\n</plist>\n"));
}

void
snug_plist_put_key(GString *text, int depth, const char *key)
{
    for (int i = 0; i < depth; i++)
        g_string_append_c(text, '\t');
    g_string_append(text, "<key>");
    snug_append_xml(text, key);
    g_string_append(text, "</key>");
}

void
snug_plist_put_string(GString *text, int depth, const char *key, const char *value)
{
    snug_plist_put_key(text, depth, key);
    g_string_append(text, "<string>");
    snug_append_xml(text, value);
    g_string_append(text, "</string>\n");
}

void
snug_plist_put_real(GString *text, int depth, const char *key, double value)
{
    snug_plist_put_key(text, depth, key);
    g_string_append(text, "<real>");
    snug_append_exact_number(text, value);
    g_string_append(text, "</real>\n");
}

typedef struct {
    JsonNode *root;
    GPtrArray *open; /* JsonNode: the containers that have not ended, which `root` or `spare` owns */
    GPtrArray *spare;
    GString *key, *text;
    gboolean has_key;
} Builder;

/* Takes `node`. */
static void
attach(Builder *builder, JsonNode *node, GError **error)
{
    JsonNode *parent = builder->open->len > 0 ? builder->open->pdata[builder->open->len - 1] : NULL;
    JsonObject *dictionary = parent && JSON_NODE_HOLDS_OBJECT(parent) ? json_node_get_object(parent) : NULL;
    if (!parent && !builder->root)
        builder->root = node;
    else if (parent && !dictionary)
        json_array_add_element(json_node_get_array(parent), node);
    else if (dictionary && builder->has_key && !json_object_has_member(dictionary, builder->key->str))
        json_object_set_member(dictionary, builder->key->str, node);
    else
        g_ptr_array_add(builder->spare, node);
    if (dictionary && !builder->has_key)
        snug_fail(error, SNUG_ERROR_INVALID, _("a value has no key"));
    else if (dictionary)
        snug_check_frame_count(json_object_get_size(dictionary), error);
    builder->has_key = FALSE;
}

static gboolean
is_container(const char *element)
{
    return g_str_equal(element, "dict") || g_str_equal(element, "array");
}

static void
on_start(GMarkupParseContext *context, const char *element, const char **names, const char **values,
         gpointer data, GError **error)
{
    Builder *builder = data;
    g_string_truncate(builder->text, 0);
    if (!is_container(element))
        return;
    JsonNode *node = json_node_new(g_str_equal(element, "dict") ? JSON_NODE_OBJECT : JSON_NODE_ARRAY);
    if (JSON_NODE_HOLDS_OBJECT(node))
        json_node_take_object(node, json_object_new());
    else
        json_node_take_array(node, json_array_new());
    attach(builder, node, error);
    g_ptr_array_add(builder->open, node);
}

static JsonNode *
new_scalar(const char *element, char *text)
{
    if (g_str_equal(element, "true") || g_str_equal(element, "false"))
        return json_node_init_boolean(json_node_alloc(), element[0] == 't');
    if (!g_str_equal(element, "integer") && !g_str_equal(element, "real"))
        return json_node_init_string(json_node_alloc(), text);
    gint64 whole = 0;
    if (element[0] == 'i' &&
        g_ascii_string_to_signed(g_strstrip(text), 10, G_MININT64, G_MAXINT64, &whole, NULL))
        return json_node_init_int(json_node_alloc(), whole);
    char *end = NULL;
    double real = g_ascii_strtod(g_strchomp(text), &end);
    return *end ? NULL : json_node_init_double(json_node_alloc(), real);
}

static void
on_end(GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
    Builder *builder = data;
    if (is_container(element)) {
        g_ptr_array_set_size(builder->open, (int)builder->open->len - 1);
    } else if (g_str_equal(element, "key")) {
        g_string_assign(builder->key, builder->text->str);
        builder->has_key = TRUE;
    } else if (!g_str_equal(element, "plist")) {
        JsonNode *node = new_scalar(element, builder->text->str);
        if (node)
            attach(builder, node, error);
        else
            snug_fail(error, SNUG_ERROR_INVALID, _("“%.40s” is not a number"), builder->text->str);
    }
    g_string_truncate(builder->text, 0);
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
    g_string_append_len(((Builder *)data)->text, text, (gssize)length);
}

/* libplist reads XML's numbers by the locale, and says nothing of where a file is damaged. */
static JsonNode *
parse_xml(GBytes *file, GError **error)
{
    static const GMarkupParser parser = {on_start, on_end, on_text};
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GPtrArray) spare = g_ptr_array_new_with_free_func((GDestroyNotify)json_node_unref);
    g_autoptr(GString) key = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Builder builder = {NULL, open, spare, key, text};
    if (snug_xml_parse(file, &parser, &builder, error))
        return builder.root ? builder.root : json_node_new(JSON_NODE_NULL);
    g_clear_pointer(&builder.root, json_node_unref);
    return NULL;
}

static gboolean
is_binary(GBytes *file)
{
    return g_bytes_get_size(file) >= 6 && memcmp(g_bytes_get_data(file, NULL), "bplist", 6) == 0;
}

gboolean
snug_plist_sniff(GBytes *file)
{
    enum { ROOM_FOR_COMMENTS = 16384 };
    gsize size = 0;
    const char *text = snug_skip_byte_order_mark(file, &size);
    g_autofree char *start = g_strchug(g_strndup(text, MIN(size, ROOM_FOR_COMMENTS)));
    return is_binary(file) || (start[0] == '<' && strstr(start, "<plist"));
}

JsonObject *
snug_plist_parse(GBytes *file, GError **error)
{
    g_autoptr(JsonNode) root =
        is_binary(file) ? snug_plist_parse_binary(file, error) : parse_xml(file, error);
    if (root && JSON_NODE_HOLDS_OBJECT(root))
        return json_node_dup_object(root);
    if (root)
        snug_fail(error, SNUG_ERROR_INVALID, _("the property list holds no dictionary"));
    return NULL;
}
