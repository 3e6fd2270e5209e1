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

static void
adopt(const SnugPlan *plan, GHashTable *by_file)
{
    for (guint i = 0; i < plan->sources->len && snug_settings_has_target(&plan->settings, "egret"); i++) {
        SnugSource *source = plan->sources->pdata[i];
        JsonObject *entry = g_hash_table_lookup(by_file, source->key);
        if (!entry)
            continue;
        source->egret_grid = parse_grid(snug_json_get_string(entry, "scale9grid"));
        if (!*source->settings->frame_name)
            source->egret_key = g_strdup(snug_json_get_string(entry, "name"));
    }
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
    JsonArray *entries = snug_json_get_array(root, "resources");
    g_autoptr(GHashTable) by_file = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; entries && i < json_array_get_length(entries); i++)
        index_images(snug_json_get_array(snug_json_object_at(entries, i), SNUG_EGRET_REPLACED), path,
                     by_file);
    index_images(entries, path, by_file);

    for (guint i = 0; i < plans->len; i++) {
        const SnugPlan *plan = plans->pdata[i];
        if (error && plan->sources->len > 0)
            snug_problems_add(plan->problems, SNUG_PROBLEM_SETTINGS, NULL, "%s", error->message);
        adopt(plan, by_file);
    }
}
