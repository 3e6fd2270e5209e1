/* Mends the groups of `default.res.json`, once its entries are edited. */
#include "export/egret-list.h"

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

GBytes *
snug_egret_edit_groups(const Job *job, GBytes *text, JsonArray *groups, GError **error)
{
    if (!groups)
        return g_bytes_ref(text);
    g_autoptr(SnugJsonList) list = snug_egret_open_list(job, text, "groups", groups, error);
    for (guint i = 0; list && i < json_array_get_length(groups); i++) {
        JsonObject *group = snug_json_object_at(groups, i);
        const char *keys = snug_json_get_string(group, "keys"), *name = snug_json_get_string(group, "name");
        g_autofree char *mended = keys ? mend_keys(job, keys) : NULL;
        if (keys && snug_json_list_set_string(list, i, "keys", mended))
            note(job, _("mend the group %s"), name ? name : "");
    }
    return list ? snug_json_list_to_bytes(list) : NULL;
}
