#include "atlas/egret-resources.h"

#include "base/names.h"
#include "project/rules.h"

JsonObject *
snug_egret_resources_load(const char *path, GBytes **text, GError **error)
{
    *text = snug_read_document(path, error);
    if (!*text)
        return NULL;
    g_autoptr(JsonObject) root = snug_json_parse(*text, error);
    if (root && snug_json_get_array(root, "resources"))
        return g_steal_pointer(&root);
    if (root)
        snug_fail(error, SNUG_ERROR_INVALID, _("this is not an Egret resource file"));
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

char *
snug_egret_entry_file(JsonObject *entry, const char *resources_path)
{
    const char *url = snug_json_get_string(entry, "url");
    if (!url)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(resources_path);
    g_autofree char *without_query = g_strndup(url, strcspn(url, "?"));
    g_autofree char *path = snug_path_resolve(without_query, folder);
    return snug_key_for_path(path);
}

gboolean
snug_egret_entry_is(JsonObject *entry, const char *type)
{
    return snug_json_get_string(entry, "name") && g_strcmp0(snug_json_get_string(entry, "type"), type) == 0;
}

/* Of several entries for one image, the first counts. */
static void
index_images(JsonArray *entries, const char *path, GHashTable *by_file)
{
    for (guint i = 0; entries && i < json_array_get_length(entries); i++) {
        JsonObject *entry = snug_json_object_at(entries, i);
        g_autofree char *file =
            snug_egret_entry_is(entry, "image") ? snug_egret_entry_file(entry, path) : NULL;
        if (file && !g_hash_table_contains(by_file, file))
            g_hash_table_insert(by_file, g_steal_pointer(&file), entry);
    }
}

static SnugRect
parse_grid(const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "", ",", 5);
    int numbers[4] = {};
    for (guint i = 0; i < G_N_ELEMENTS(numbers) && g_strv_length(parts) == G_N_ELEMENTS(numbers); i++)
        numbers[i] = (int)CLAMP(g_ascii_strtoll(parts[i], NULL, 10), 0, SNUG_MAX_SIDE);
    return (SnugRect){numbers[0], numbers[1], numbers[2], numbers[3]};
}

GStrv
snug_egret_entry_subkeys(JsonObject *entry)
{
    const char *subkeys = snug_json_get_string(entry, "subkeys");
    return g_strsplit(subkeys ? subkeys : "", ",", -1);
}

static void
adopt(SnugSource *source, JsonObject *entry)
{
    source->egret_grid = parse_grid(snug_json_get_string(entry, "scale9grid"));
    if (!*source->settings->frame_name)
        source->egret_key = g_strdup(snug_json_get_string(entry, "name"));
}

/* A name that two things have maps to NULL. */
static void
index_by_file_name(GHashTable *table, const char *path, gpointer value)
{
    char *name = g_path_get_basename(path);
    g_hash_table_insert(table, name, g_hash_table_contains(table, name) ? NULL : value);
}

static GHashTable *
list_subkeys(JsonArray *entries)
{
    GHashTable *listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < json_array_get_length(entries); i++) {
        g_autofree char **keys = snug_egret_entry_subkeys(snug_json_object_at(entries, i));
        for (char **key = keys; *key; key++)
            g_hash_table_add(listed, *key);
    }
    return listed;
}

/* A frame whose file has gone since the last export has moved, if just one new sprite has that file's name.
 * `unclaimed` maps files to entries, and `strangers` are the sources that have none. */
static void
adopt_moved(JsonArray *entries, GHashTable *unclaimed, const GPtrArray *strangers)
{
    g_autoptr(GHashTable) listed = list_subkeys(entries);
    g_autoptr(GHashTable) lost = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter iter;
    gpointer key = NULL, value = NULL;
    g_hash_table_iter_init(&iter, unclaimed);
    while (g_hash_table_iter_next(&iter, &key, &value))
        if (g_hash_table_contains(listed, snug_json_get_string(value, "name")) &&
            !g_file_test(key, G_FILE_TEST_EXISTS))
            index_by_file_name(lost, key, value);

    g_autoptr(GHashTable) found = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < strangers->len && g_hash_table_size(lost) > 0; i++) {
        SnugSource *source = strangers->pdata[i];
        g_autofree char *name = g_path_get_basename(source->key);
        JsonObject *entry = g_hash_table_lookup(lost, name);
        g_autofree char *own_key = entry ? snug_source_spell(source, snug_target_find("egret")) : NULL;
        if (entry && !*source->settings->frame_name &&
            (!g_hash_table_contains(listed, own_key) ||
             g_str_equal(own_key, snug_json_get_string(entry, "name"))))
            index_by_file_name(found, source->key, source);
    }
    g_hash_table_iter_init(&iter, found);
    while (g_hash_table_iter_next(&iter, &key, &value))
        if (value)
            adopt(value, g_hash_table_lookup(lost, key));
}

static void
adopt_all(const GPtrArray *plans, JsonArray *entries, const char *path)
{
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < json_array_get_length(entries); i++)
        index_images(snug_json_get_array(snug_json_object_at(entries, i), SNUG_EGRET_REPLACED), path,
                     by_file);
    index_images(entries, path, by_file);

    g_autoptr(GPtrArray) strangers = g_ptr_array_new(), claimed = g_ptr_array_new();
    for (guint i = 0; i < plans->len; i++) {
        const SnugPlan *plan = plans->pdata[i];
        for (guint j = 0; j < plan->sources->len && snug_settings_has_target(&plan->settings, "egret"); j++) {
            SnugSource *source = plan->sources->pdata[j];
            JsonObject *entry = g_hash_table_lookup(by_file, source->key);
            g_ptr_array_add(entry ? claimed : strangers, source);
            if (entry)
                adopt(source, entry);
        }
    }
    for (guint i = 0; i < claimed->len; i++)
        g_hash_table_remove(by_file, ((const SnugSource *)claimed->pdata[i])->key);
    if (g_hash_table_size(by_file) > 0)
        adopt_moved(entries, by_file, strangers);
}

void
snug_egret_adopt_entries(const GPtrArray *plans)
{
    const char *path = ((const SnugPlan *)plans->pdata[0])->settings.egret_resources;
    if (!*path)
        return;
    g_autoptr(GBytes) text = NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonObject) root = snug_egret_resources_load(path, &text, &error);
    if (root)
        adopt_all(plans, snug_json_get_array(root, "resources"), path);
    for (guint i = 0; error && i < plans->len; i++) {
        const SnugPlan *plan = plans->pdata[i];
        if (plan->sources->len > 0)
            snug_problems_add(plan->problems, SNUG_PROBLEM_SETTINGS, NULL, "%s", error->message);
    }
}
