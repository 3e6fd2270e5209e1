/* Edits `default.res.json`: sheets come in, the loose images that they hold go out, and the groups follow. */
#include "export/egret.h"

#include "atlas/egret-resources.h"
#include "base/names.h"
#include "export/json-list.h"

typedef struct {
    SnugEgretProject *project;
    JsonArray *entries;
    SnugJsonList *list;
    GPtrArray *files;              /* the file of each entry, or NULL */
    GHashTable *by_file, *by_name; /* the index of the first entry that has each */
    GHashTable *claimed;           /* the entries that our files have taken, a sheet's to its plan */
    GHashTable *replaced;          /* SnugEgretSheet to the JsonArray of loose entries that it stands for */
    GHashTable *successors; /* a loose entry's name that is gone, to the plan whose sheets take its place */
    GHashTable *heirs; /* a plan, to a GPtrArray of the entries that now hold images which have left it */
    GPtrArray *changes;
} Job;

static JsonObject *
entry_at(const Job *job, guint index)
{
    return snug_json_object_at(job->entries, index);
}

static const char *
name_at(const Job *job, guint index)
{
    return snug_json_get_string(entry_at(job, index), "name");
}

static gboolean
is_stale(const Job *job, guint index)
{
    return job->files->pdata[index] && name_at(job, index) &&
           g_hash_table_contains(job->project->removed_files, job->files->pdata[index]);
}

static void
note(const Job *job, const char *format, const char *name)
{
    g_ptr_array_add(job->changes, g_strdup_printf(format, name));
}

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
    /* A group could not list a name that holds a comma. */
    *is_changed = !own_name || strchr(own_name, ',');
    *name = *is_changed ? g_strdelimit(g_path_get_basename(path), ".#,", '_') : g_strdup(own_name);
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

/* Files a loose entry with the sheet that now answers to its name, and returns that; or NULL. */
static const SnugEgretSheet *
replace(const Job *job, JsonObject *entry)
{
    g_autofree char *file = snug_egret_entry_file(entry, job->project->resources_path);
    const char *name = snug_json_get_string(entry, "name");
    SnugEgretSheet *sheet = file ? g_hash_table_lookup(job->project->sheets_by_file, file) : NULL;
    if (!sheet || !snug_egret_entry_is(entry, "image") ||
        !g_str_equal(name, g_hash_table_lookup(job->project->keys_by_file, file)))
        return NULL;
    if (!g_hash_table_contains(job->replaced, sheet))
        g_hash_table_insert(job->replaced, sheet, json_array_new());
    if (g_hash_table_insert(job->successors, (gpointer)name, (gpointer)sheet->plan))
        json_array_add_object_element(g_hash_table_lookup(job->replaced, sheet), json_object_ref(entry));
    return sheet;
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
restore(const Job *job, JsonObject *entry, gpointer plan)
{
    g_autofree char *file = snug_egret_entry_file(entry, job->project->resources_path);
    const char *name = snug_json_get_string(entry, "name");
    if (!file || !name || !g_file_test(file, G_FILE_TEST_EXISTS))
        return;
    guint index = snug_json_list_append(job->list);
    g_autoptr(GList) keys = json_object_get_members(entry);
    for (GList *key = keys; key; key = key->next)
        snug_json_list_set(job->list, index, key->data, json_object_get_member(entry, key->data));
    g_hash_table_add(job->project->foreign_keys, g_strdup(name));
    add_heir(job, plan, name);
    note(job, _("list the image %s again"), name);
}

static GStrv
subkeys_at(const Job *job, guint index)
{
    const char *subkeys = snug_json_get_string(entry_at(job, index), "subkeys");
    return g_strsplit(subkeys ? subkeys : "", ",", -1);
}

/* The first of an entry's frames that one of our sheets has too; or NULL. */
static char *
find_shared_key(const Job *job, guint index)
{
    g_auto(GStrv) keys = subkeys_at(job, index);
    for (char **key = keys; *key; key++)
        if (g_hash_table_contains(job->project->sheets_by_key, *key))
            return g_strdup(*key);
    return NULL;
}

static void
note_foreign_keys(const Job *job, guint index)
{
    g_auto(GStrv) keys = subkeys_at(job, index);
    for (char **key = keys; *key; key++)
        g_hash_table_add(job->project->foreign_keys, g_strdup(*key));
    if (!name_at(job, index))
        return;
    g_hash_table_add(job->project->foreign_keys, g_strdup(name_at(job, index)));
    g_autofree char *shared = find_shared_key(job, index);
    if (shared)
        snug_problems_add(
            job->project->problems, SNUG_PROBLEM_NOTE, job->project->resources_path,
            _("%s: the sheet “%s” also has a frame named %s, and Egret will find only one of them"),
            job->project->resources_path, name_at(job, index), shared);
}

static SnugLeftover *
leftover_at(const Job *job, guint index)
{
    const char *file = job->files->pdata[index];
    return file ? g_hash_table_lookup(job->project->disowned_files, file) : NULL;
}

/* The files of an atlas that was renamed or deleted stay, but count as removed here. When only some atlases
 * are exported, its heirs may not be among them, so it must be in their way. */
static void
retire_leftovers(const Job *job)
{
    g_autoptr(GHashTable) in_the_way = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->files->len; i++) {
        g_autofree char *shared = leftover_at(job, i) ? find_shared_key(job, i) : NULL;
        if (shared)
            g_hash_table_add(in_the_way, leftover_at(job, i));
    }
    for (guint i = 0; i < job->files->len; i++) {
        SnugLeftover *leftover = leftover_at(job, i);
        if (leftover && (!job->project->is_partial || g_hash_table_contains(in_the_way, leftover)))
            g_hash_table_insert(job->project->removed_files, g_strdup(job->files->pdata[i]), leftover);
    }
}

/* Groups that listed a retired sheet get those that hold its frames now. */
static void
add_heirs_of_leftover(const Job *job, guint index)
{
    g_auto(GStrv) keys = subkeys_at(job, index);
    for (char **key = keys; *key; key++) {
        const GPtrArray *sheets = g_hash_table_lookup(job->project->sheets_by_key, *key);
        if (sheets)
            add_heir(job, leftover_at(job, index), ((const SnugEgretSheet *)sheets->pdata[0])->name);
    }
}

static void
review_entry(const Job *job, guint index)
{
    gboolean is_claimed = g_hash_table_contains(job->claimed, GUINT_TO_POINTER(index));
    gboolean is_gone = !is_claimed && is_stale(job, index);
    if (is_gone)
        g_hash_table_insert(job->project->own_names, g_strdup(name_at(job, index)),
                            g_hash_table_lookup(job->project->removed_files, job->files->pdata[index]));
    if (is_gone && leftover_at(job, index))
        add_heirs_of_leftover(job, index);
    gpointer plan = is_gone ? g_hash_table_lookup(job->project->own_names, name_at(job, index))
                            : g_hash_table_lookup(job->claimed, GUINT_TO_POINTER(index));
    JsonArray *earlier = plan ? snug_json_get_array(entry_at(job, index), SNUG_EGRET_REPLACED) : NULL;
    for (guint i = 0; earlier && i < json_array_get_length(earlier); i++) {
        const SnugEgretSheet *sheet = replace(job, snug_json_object_at(earlier, i));
        if (!sheet)
            restore(job, snug_json_object_at(earlier, i), plan);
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
    retire_leftovers(job);
    for (guint i = 0; i < sheets->len; i++)
        if (!list_sheet(job, sheets->pdata[i], &indices[i], error))
            return FALSE;
    for (guint i = 0; i < job->files->len; i++)
        review_entry(job, i);
    for (guint i = 0; i < sheets->len; i++)
        store_replaced(job, sheets->pdata[i], indices[i]);
    return TRUE;
}

typedef struct {
    GPtrArray *keys;
    GHashTable *listed_plans;
} Group;

/* A group that needs any of an atlas gets all its pages, since frames move between them. */
static void
add_key(const Job *job, Group *group, const char *key)
{
    gpointer plan = g_hash_table_lookup(job->project->own_names, key);
    plan = plan ? plan : g_hash_table_lookup(job->successors, key);
    if (!plan)
        g_ptr_array_add(group->keys, (gpointer)key);
    if (!plan || !g_hash_table_add(group->listed_plans, plan))
        return;
    for (guint i = 0; i < job->project->sheets->len; i++) {
        const SnugEgretSheet *sheet = job->project->sheets->pdata[i];
        if (sheet->plan == plan)
            g_ptr_array_add(group->keys, sheet->name);
    }
    const GPtrArray *heirs = g_hash_table_lookup(job->heirs, plan);
    for (guint i = 0; heirs && i < heirs->len; i++)
        add_key(job, group, heirs->pdata[i]);
}

static char *
mend_keys(const Job *job, const char *text)
{
    g_auto(GStrv) old_keys = g_strsplit(text, ",", -1);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    g_autoptr(GHashTable) listed_plans = g_hash_table_new(NULL, NULL);
    for (char **key = old_keys; *key; key++)
        add_key(job, &(Group){keys, listed_plans}, *key);
    return g_strjoinv(",", (char **)keys->pdata);
}

static SnugJsonList *
open_list(const Job *job, GBytes *text, const char *key, JsonArray *parsed, GError **error)
{
    SnugJsonList *list = snug_json_list_new(text, key, parsed);
    if (!list)
        snug_fail(error, SNUG_ERROR_INVALID, _("%s: “%s” is not plain JSON, so it cannot be edited"),
                  job->project->resources_path, key);
    return list;
}

static GBytes *
edit_groups(const Job *job, GBytes *text, JsonArray *groups, GError **error)
{
    if (!groups)
        return g_bytes_ref(text);
    g_autoptr(SnugJsonList) list = open_list(job, text, "groups", groups, error);
    for (guint i = 0; list && i < json_array_get_length(groups); i++) {
        JsonObject *group = snug_json_object_at(groups, i);
        const char *keys = snug_json_get_string(group, "keys"), *name = snug_json_get_string(group, "name");
        g_autofree char *mended = keys ? mend_keys(job, keys) : NULL;
        if (keys && snug_json_list_set_string(list, i, "keys", mended))
            note(job, _("mend the group %s"), name ? name : "");
    }
    return list ? snug_json_list_to_bytes(list) : NULL;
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
        root ? open_list(&job, text, "resources", job.entries, error) : NULL;
    if (!list || !edit_entries(&job, error))
        return NULL;
    g_autoptr(GBytes) edited = snug_json_list_to_bytes(list);
    return edit_groups(&job, edited, snug_json_get_array(root, "groups"), error);
}
