#include "files/manifest.h"

#include "base/json.h"
#include "base/names.h"

#define SUFFIX ".snugsheet"

enum { MANIFEST_VERSION = 1 };

static void
free_record(gpointer data)
{
    SnugRecord *record = data;
    g_free(record->content);
    g_free(record->previous);
    g_free(record->recipe);
    g_free(record->owners);
    g_free(record);
}

SnugManifest *
snug_manifest_new(void)
{
    SnugManifest *manifest = g_new(SnugManifest, 1);
    manifest->records = g_tree_new_full(snug_name_compare_keys, NULL, g_free, free_record);
    manifest->facts = g_tree_new_full(snug_name_compare_keys, NULL, g_free, g_free);
    return manifest;
}

void
snug_manifest_free(SnugManifest *manifest)
{
    g_tree_unref(manifest->records);
    g_tree_unref(manifest->facts);
    g_free(manifest);
}

void
snug_manifest_put(SnugManifest *manifest, const char *name, const SnugRecord *record)
{
    SnugRecord *copy = g_new(SnugRecord, 1);
    *copy = (SnugRecord){g_strdup(record->content), g_strdup(record->previous), g_strdup(record->recipe),
                         g_strdup(record->owners)};
    g_tree_insert(manifest->records, g_strdup(name), copy);
}

static void
load_record(JsonObject *files, const char *name, JsonNode *node, gpointer manifest)
{
    JsonObject *object = snug_json_get_object(files, name);
    SnugRecord record = {
        .content = (char *)snug_json_get_string(object, "content"),
        .previous = (char *)snug_json_get_string(object, "previous"),
        .recipe = (char *)snug_json_get_string(object, "recipe"),
        .owners = (char *)snug_json_get_string(object, "owners"),
    };
    if (record.content && record.owners && snug_name_is_contained(name))
        snug_manifest_put(manifest, name, &record);
}

static void
load_fact(JsonObject *facts, const char *key, JsonNode *node, gpointer tree)
{
    if (snug_json_get_string(facts, key))
        g_tree_insert(tree, g_strdup(key), g_strdup(snug_json_get_string(facts, key)));
}

SnugManifest *
snug_manifest_load(const char *path)
{
    SnugManifest *manifest = snug_manifest_new();
    g_autoptr(JsonObject) root = g_file_test(path, G_FILE_TEST_EXISTS) ? snug_json_load(path, NULL) : NULL;
    JsonObject *files = snug_json_get_object(root, "files"), *facts = snug_json_get_object(root, "facts");
    if (snug_json_get_number(root, "manifest", 0) != MANIFEST_VERSION)
        return manifest;
    if (files)
        json_object_foreach_member(files, load_record, manifest);
    if (facts)
        json_object_foreach_member(facts, load_fact, manifest->facts);
    return manifest;
}

static gboolean
write_record(gpointer name, gpointer value, gpointer json)
{
    const SnugRecord *record = value;
    snug_json_begin_object(json, name);
    snug_json_put_string(json, "owners", record->owners);
    snug_json_put_string(json, "content", record->content);
    if (record->previous)
        snug_json_put_string(json, "previous", record->previous);
    if (record->recipe)
        snug_json_put_string(json, "recipe", record->recipe);
    snug_json_end(json);
    return FALSE;
}

static gboolean
write_fact(gpointer key, gpointer value, gpointer json)
{
    snug_json_put_string(json, key, value);
    return FALSE;
}

GBytes *
snug_manifest_to_bytes(const SnugManifest *manifest)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    snug_json_put_int(json, "manifest", MANIFEST_VERSION);
    snug_json_begin_object(json, "facts");
    g_tree_foreach(manifest->facts, write_fact, json);
    snug_json_end(json);
    snug_json_begin_object(json, "files");
    g_tree_foreach(manifest->records, write_record, json);
    return snug_json_writer_finish(json);
}

char *
snug_manifest_file_name(const char *atlas)
{
    return g_strconcat(".", atlas, SUFFIX, NULL);
}

gboolean
snug_is_manifest_file_name(const char *name)
{
    return name[0] == '.' && g_str_has_suffix(name + 1, SUFFIX);
}

char *
snug_content_id(GBytes *content)
{
    gsize size = 0;
    const char *data = g_bytes_get_data(content, &size);
    gboolean is_text_with_returns = size > 0 && !memchr(data, '\0', size) && memchr(data, '\r', size);
    if (!is_text_with_returns)
        return snug_hash_to_text(snug_hash(data, size));
    g_autofree char *plain = g_malloc(size);
    gsize length = 0;
    for (gsize i = 0; i < size; i++)
        if (data[i] != '\r')
            plain[length++] = data[i];
    return snug_hash_to_text(snug_hash(plain, length));
}

char *
snug_file_content_id(const char *path, guint64 *size)
{
    char *data = NULL;
    gsize length = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &data, &length, NULL))
        return NULL;
    g_autoptr(GBytes) content = g_bytes_new_take(data, length);
    if (size)
        *size = length;
    return snug_content_id(content);
}

gboolean
snug_record_matches(const SnugRecord *record, const char *content_id)
{
    return record && content_id &&
           (g_str_equal(record->content, content_id) || g_strcmp0(record->previous, content_id) == 0);
}
