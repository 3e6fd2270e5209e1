#include "files/manifest.h"

#include "base/json.h"
#include "base/names.h"

#include <glib/gstdio.h>

#define SUFFIX ".snugsheet"

enum { MANIFEST_VERSION = 1, PART_BYTES = 64 << 10 };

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

/* Whether carriage returns count is not known until a NUL shows that the content is not text. */
typedef struct {
    SnugHasher *whole, *without_returns;
    gboolean is_binary;
} ContentId;

static void
add_content(ContentId *id, const char *data, gsize size)
{
    snug_hasher_add(id->whole, data, size);
    id->is_binary = id->is_binary || (size > 0 && memchr(data, '\0', size));
    for (gsize done = 0; done < size && !id->is_binary;) {
        const char *end = memchr(data + done, '\r', size - done);
        gsize length = end ? (gsize)(end - data) - done : size - done;
        snug_hasher_add(id->without_returns, data + done, length);
        done += length + 1;
    }
}

static char *
finish_content(const ContentId *id)
{
    SnugHash whole = snug_hasher_finish(id->whole), text = snug_hasher_finish(id->without_returns);
    return snug_hash_to_text(id->is_binary ? whole : text);
}

char *
snug_content_id(GBytes *content)
{
    ContentId id = {snug_hasher_new(), snug_hasher_new()};
    add_content(&id, g_bytes_get_data(content, NULL), g_bytes_get_size(content));
    return finish_content(&id);
}

/* In parts that stay in the processor's cache, which is twice as quick as reading a page whole. */
char *
snug_file_content_id(const char *path, guint64 *size)
{
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_fopen(path, "rb") : NULL;
    if (!stream)
        return NULL;
    ContentId id = {snug_hasher_new(), snug_hasher_new()};
    g_autofree char *part = g_malloc(PART_BYTES);
    guint64 total = 0;
    while (!feof(stream) && !ferror(stream)) {
        gsize length = fread(part, 1, PART_BYTES, stream);
        add_content(&id, part, length);
        total += length;
    }
    g_autofree char *text = finish_content(&id);
    gboolean is_whole = !ferror(stream);
    fclose(stream);
    if (size)
        *size = total;
    return is_whole ? g_steal_pointer(&text) : NULL;
}

gboolean
snug_record_matches(const SnugRecord *record, const char *content_id)
{
    return record && content_id &&
           (g_str_equal(record->content, content_id) || g_strcmp0(record->previous, content_id) == 0);
}
