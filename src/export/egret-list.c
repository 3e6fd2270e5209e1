/* Edits `default.res.json`: sheets come in, and the loose images that they hold go out. */
#include "export/egret-list.h"

#include "base/names.h"

static char *
url_of(const Job *job, const char *path)
{
    g_autofree char *resources = snug_key_for_path(job->project->resources_path);
    g_autofree char *folder = g_path_get_dirname(resources);
    return path ? snug_path_relative(path, folder) : NULL;
}

static void
index_entry(GHashTable *indices, const char *key, guint index)
{
    if (key && !g_hash_table_contains(indices, key))
        g_hash_table_insert(indices, (gpointer)key, GUINT_TO_POINTER(index));
}

static gboolean
find_entry(GHashTable *indices, const char *key, guint *index)
{
    gpointer found = NULL;
    gboolean is_found = g_hash_table_lookup_extended(indices, key, NULL, &found);
    *index = GPOINTER_TO_UINT(found);
    return is_found;
}

/* The entry for one of our files: the one that points to it, else a stale one of its usual name, else a new
 * one. `name` gets the entry's name, and `is_changed` whether it had to be pointed there. */
static gboolean
claim_entry(const Job *job, const char *path, char **name, guint *index, gboolean *is_changed, GError **error)
{
    gboolean is_listed = find_entry(job->by_file, path, index);
    const char *own_name = is_listed ? name_at(job, *index) : NULL;
    *is_changed = !own_name || strchr(own_name, ',');
    *name = *is_changed ? snug_egret_usual_name(path) : g_strdup(own_name);
    if (*is_changed) {
        guint namesake = 0;
        gboolean has_namesake = find_entry(job->by_name, *name, &namesake);
        if (has_namesake && !is_stale(job, namesake))
            return snug_fail(error, SNUG_ERROR_REFUSED, _("%s: another resource is named “%s” already"),
                             job->project->resources_path, *name);
        if (!is_listed)
            *index = has_namesake ? namesake : snug_json_list_append(job->list);
        g_autofree char *url = url_of(job, path);
        snug_json_list_set_string(job->list, *index, "url", url);
        snug_json_list_set_string(job->list, *index, "name", *name);
    }
    g_hash_table_insert(job->claimed, GUINT_TO_POINTER(*index), NULL);
    return TRUE;
}

static gboolean
list_compressed_page(const Job *job, const SnugEgretSheet *sheet, GError **error)
{
    g_autofree char *name = NULL;
    guint index = 0;
    gboolean is_changed = FALSE;
    if (!claim_entry(job, sheet->texture_path, &name, &index, &is_changed, error))
        return FALSE;
    g_autofree char *alpha_url = url_of(job, sheet->alpha_path);
    const char *type = sheet->format->family == SNUG_FAMILY_ETC1 ? "etc1.ktx" : "pvrtc.ktx";
    is_changed |= snug_json_list_set_string(job->list, index, "type", type);
    is_changed |= snug_json_list_set_string(job->list, index, "etc1_alpha_url", alpha_url);
    if (is_changed)
        note(job, _("list the page %s"), name);
    return TRUE;
}

static gboolean
list_sheet(const Job *job, SnugEgretSheet *sheet, guint *index, GError **error)
{
    gboolean is_changed = FALSE;
    if (!claim_entry(job, sheet->data_path, &sheet->name, index, &is_changed, error))
        return FALSE;
    g_hash_table_insert(job->project->own_names, g_strdup(sheet->name), (gpointer)sheet->plan);
    g_hash_table_insert(job->claimed, GUINT_TO_POINTER(*index), (gpointer)sheet->plan);
    g_autoptr(GString) subkeys = g_string_new(NULL);
    for (GList *key = sheet->keys; key; key = key->next)
        g_string_append_printf(subkeys, "%s%s", key->prev ? "," : "", (const char *)key->data);
    is_changed |= snug_json_list_set_string(job->list, *index, "type", "sheet");
    is_changed |= snug_json_list_set_string(job->list, *index, "subkeys", subkeys->str);
    if (is_changed)
        note(job, _("list the sheet %s"), sheet->name);
    return sheet->format->family == SNUG_FAMILY_IMAGE || list_compressed_page(job, sheet, error);
}

static void
file_with(const Job *job, const SnugEgretSheet *sheet, JsonObject *entry)
{
    if (!g_hash_table_contains(job->replaced, sheet))
        g_hash_table_insert(job->replaced, (gpointer)sheet, json_array_new());
    json_array_add_object_element(g_hash_table_lookup(job->replaced, sheet), json_object_ref(entry));
}

static void
copy_member(JsonObject *, const char *key, JsonNode *value, gpointer copy)
{
    json_object_set_member(copy, key, json_node_copy(value));
}

/* Files a loose entry with the sheet that now answers to its name, and returns that; or NULL. */
static const SnugEgretSheet *
replace(const Job *job, JsonObject *entry)
{
    g_autofree char *listed = snug_egret_entry_file(entry, job->project->resources_path);
    const char *name = snug_json_get_string(entry, "name");
    if (!listed || !snug_egret_entry_is(entry, "image"))
        return NULL;
    gboolean has_moved = !g_hash_table_contains(job->project->sheets_by_file, listed) &&
                         g_hash_table_contains(job->project->files_by_key, name) &&
                         !g_file_test(listed, G_FILE_TEST_EXISTS);
    const char *file = has_moved ? g_hash_table_lookup(job->project->files_by_key, name) : listed;
    const SnugEgretSheet *sheet = g_hash_table_lookup(job->project->sheets_by_file, file);
    if (!sheet || !g_str_equal(name, g_hash_table_lookup(job->project->keys_by_file, file)))
        return NULL;
    g_autoptr(JsonObject) kept = json_object_new();
    json_object_foreach_member(entry, copy_member, kept);
    g_autofree char *url = has_moved ? url_of(job, file) : NULL;
    if (url)
        json_object_set_string_member(kept, "url", url);
    if (g_hash_table_insert(job->successors, (gpointer)name, (gpointer)sheet->plan))
        file_with(job, sheet, kept);
    return sheet;
}

static const SnugEgretSheet *
find_sheet_of(const Job *job, gconstpointer plan)
{
    for (guint i = 0; i < job->project->sheets->len; i++)
        if (((const SnugEgretSheet *)job->project->sheets->pdata[i])->plan == plan)
            return job->project->sheets->pdata[i];
    return NULL;
}

/* The entry of an image that is missing waits in a sheet's, since the image may come back. */
static void
keep_waiting(const Job *job, JsonObject *entry, gconstpointer plan, guint holder)
{
    const SnugEgretSheet *sheet = find_sheet_of(job, plan);
    if (job->project->sheets->len > 0)
        file_with(job, sheet ? sheet : job->project->sheets->pdata[0], entry);
    const char *name = snug_json_get_string(entry, "name");
    g_auto(GStrv) former_keys = snug_egret_entry_subkeys(entry_at(job, holder));
    if (g_strv_contains((const char *const *)former_keys, name) &&
        !g_hash_table_contains(job->project->sheets_by_key, name))
        snug_problems_add(job->project->problems, SNUG_PROBLEM_NOTE, job->project->resources_path,
                          _("%s: %s is gone, so Egret will not find “%s” until it is back"),
                          job->project->resources_path, snug_json_get_string(entry, "url"), name);
}

static void
add_heir(const Job *job, gpointer plan, const char *name)
{
    if (!g_hash_table_contains(job->heirs, plan))
        g_hash_table_insert(job->heirs, plan, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(job->heirs, plan), (gpointer)name);
}

/* An image that has left the atlas gets its entry back, so that the game still finds it. */
static void
restore(const Job *job, JsonObject *entry, gpointer plan, guint holder)
{
    g_autofree char *file = snug_egret_entry_file(entry, job->project->resources_path);
    const char *name = snug_json_get_string(entry, "name");
    if (!file || !name)
        return;
    if (!g_file_test(file, G_FILE_TEST_EXISTS)) {
        /* One that the user has listed afresh needs no keeping. */
        if (!g_hash_table_contains(job->by_name, name))
            keep_waiting(job, entry, plan, holder);
        return;
    }
    guint index = snug_json_list_append(job->list);
    g_autoptr(GList) keys = json_object_get_members(entry);
    for (GList *key = keys; key; key = key->next)
        snug_json_list_set(job->list, index, key->data, json_object_get_member(entry, key->data));
    g_hash_table_add(job->project->foreign_keys, g_strdup(name));
    add_heir(job, plan, name);
    note(job, _("list the image %s again"), name);
}

static void
note_foreign_keys(const Job *job, guint index)
{
    g_auto(GStrv) keys = snug_egret_entry_subkeys(entry_at(job, index));
    for (char **key = keys; *key; key++)
        g_hash_table_add(job->project->foreign_keys, g_strdup(*key));
    if (!name_at(job, index))
        return;
    g_hash_table_add(job->project->foreign_keys, g_strdup(name_at(job, index)));
    g_autofree char *shared = snug_egret_find_shared_key(job, index);
    if (shared)
        snug_problems_add(
            job->project->problems, SNUG_PROBLEM_NOTE, job->project->resources_path,
            _("%s: the sheet “%s” also has a frame named %s, and Egret will find only one of them"),
            job->project->resources_path, name_at(job, index), shared);
}

/* Groups that listed a retired sheet get those that hold its frames now. */
static void
add_heirs_of_retired(const Job *job, guint index, gpointer former_plan)
{
    g_auto(GStrv) keys = snug_egret_entry_subkeys(entry_at(job, index));
    for (char **key = keys; *key; key++) {
        const GPtrArray *sheets = g_hash_table_lookup(job->project->sheets_by_key, *key);
        if (sheets)
            add_heir(job, former_plan, ((const SnugEgretSheet *)sheets->pdata[0])->name);
    }
}

static void
review_entry(const Job *job, guint index)
{
    gboolean is_claimed = g_hash_table_contains(job->claimed, GUINT_TO_POINTER(index));
    gboolean is_gone = !is_claimed && is_stale(job, index);
    gpointer plan = is_gone ? g_hash_table_lookup(job->project->removed_files, job->files->pdata[index])
                            : g_hash_table_lookup(job->claimed, GUINT_TO_POINTER(index));
    if (is_gone)
        g_hash_table_insert(job->project->own_names, g_strdup(name_at(job, index)), plan);
    if (is_gone && !find_sheet_of(job, plan))
        add_heirs_of_retired(job, index, plan);
    JsonArray *earlier = plan ? snug_json_get_array(entry_at(job, index), SNUG_EGRET_REPLACED) : NULL;
    for (guint i = 0; earlier && i < json_array_get_length(earlier); i++) {
        const SnugEgretSheet *sheet = replace(job, snug_json_object_at(earlier, i));
        if (!sheet)
            restore(job, snug_json_object_at(earlier, i), plan, index);
        else if (sheet->plan != plan)
            add_heir(job, plan, sheet->name);
    }
    if (is_claimed)
        return;
    if (!is_gone && !replace(job, entry_at(job, index))) {
        note_foreign_keys(job, index);
        return;
    }
    snug_json_list_remove(job->list, index);
    note(job, _("take out %s"), name_at(job, index));
}

/* An image that is too large for a page needs an entry, unless the game has one for it already. */
static gboolean
list_loose_file(gpointer key, gpointer path, gpointer data)
{
    const Job *job = data;
    if (g_hash_table_contains(job->by_file, path) || g_hash_table_contains(job->project->foreign_keys, key))
        return FALSE;
    g_autofree char *url = url_of(job, path);
    guint index = snug_json_list_append(job->list);
    snug_json_list_set_string(job->list, index, "url", url);
    snug_json_list_set_string(job->list, index, "name", key);
    snug_json_list_set_string(job->list, index, "type", "image");
    g_hash_table_add(job->project->foreign_keys, g_strdup(key));
    note(job, _("list the image %s"), key);
    return FALSE;
}

static int
compare_entries(gconstpointer a, gconstpointer b)
{
    return snug_name_compare(snug_json_get_string(json_node_get_object((JsonNode *)a), "name"),
                             snug_json_get_string(json_node_get_object((JsonNode *)b), "name"));
}

static void
store_replaced(const Job *job, const SnugEgretSheet *sheet, guint index)
{
    JsonArray *entries = g_hash_table_lookup(job->replaced, sheet);
    g_autoptr(GList) nodes = entries ? g_list_sort(json_array_get_elements(entries), compare_entries) : NULL;
    g_autoptr(JsonArray) sorted = json_array_new();
    for (GList *node = nodes; node; node = node->next)
        json_array_add_element(sorted, json_node_copy(node->data));
    g_autoptr(JsonNode) value = nodes ? json_node_init_array(json_node_alloc(), sorted) : NULL;
    if (snug_json_list_set(job->list, index, SNUG_EGRET_REPLACED, value))
        note(job, _("remember the entries that %s replaces"), sheet->name);
}

static gboolean
edit_entries(const Job *job, GError **error)
{
    const GPtrArray *sheets = job->project->sheets;
    g_autofree guint *indices = g_new0(guint, sheets->len + 1);
    for (guint i = 0; i < json_array_get_length(job->entries); i++) {
        g_ptr_array_add(job->files, snug_egret_entry_file(entry_at(job, i), job->project->resources_path));
        index_entry(job->by_file, job->files->pdata[i], i);
        index_entry(job->by_name, name_at(job, i), i);
    }
    snug_egret_retire_sheets(job);
    for (guint i = 0; i < sheets->len; i++)
        if (!list_sheet(job, sheets->pdata[i], &indices[i], error))
            return FALSE;
    for (guint i = 0; i < job->files->len; i++)
        review_entry(job, i);
    g_tree_foreach(job->project->loose_files, list_loose_file, (gpointer)job);
    for (guint i = 0; i < sheets->len; i++)
        store_replaced(job, sheets->pdata[i], indices[i]);
    return TRUE;
}

SnugJsonList *
snug_egret_open_list(const Job *job, GBytes *text, const char *key, JsonArray *parsed, GError **error)
{
    SnugJsonList *list = snug_json_list_new(text, key, parsed);
    if (!list)
        snug_fail(error, SNUG_ERROR_INVALID, _("%s: “%s” is not plain JSON, so it cannot be edited"),
                  job->project->resources_path, key);
    return list;
}

GBytes *
snug_egret_edit_resources(SnugEgretProject *project, GPtrArray *changes, GError **error)
{
    g_autoptr(GBytes) text = NULL;
    g_autoptr(JsonObject) root = snug_egret_resources_load(project->resources_path, &text, error);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_file = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) replaced =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)json_array_unref);
    g_autoptr(GHashTable) successors = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) heirs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    JsonArray *entries = snug_json_get_array(root, "resources");
    Job job = {project, entries,  NULL,       files, by_file, by_name,
               claimed, replaced, successors, heirs, changes};
    g_autoptr(SnugJsonList) list = job.list =
        root ? snug_egret_open_list(&job, text, "resources", job.entries, error) : NULL;
    if (!list || !edit_entries(&job, error))
        return NULL;
    g_autoptr(GBytes) edited = snug_json_list_to_bytes(list);
    return snug_egret_edit_groups(&job, edited, snug_json_get_array(root, "groups"), error);
}
