#include "ui/session/subfolder-atlas.h"

#include "base/names.h"

/* Paths to keys. There are several if they were joined, or if two added folders each have one of a name. */
static GTree *
list_folders(const SnugPlan *plan)
{
    GTree *folders = g_tree_new_full(snug_name_compare_keys, NULL, NULL, g_free);
    const char *outer = NULL;
    for (guint i = 0; i < plan->folders->len; i++) {
        const char *path = plan->folders->pdata[i];
        if (outer && snug_path_below(path, outer))
            continue;
        outer = path;
        g_tree_insert(folders, (gpointer)path, snug_key_for_path(path));
    }
    if (!outer)
        g_tree_insert(folders, (gpointer)plan->where.key, g_strdup(plan->where.key));
    return folders;
}

static gboolean
lies_elsewhere(gpointer key, gpointer, gpointer folders)
{
    for (GTreeNode *node = g_tree_node_first(folders); node; node = g_tree_node_next(node))
        if (snug_path_below(key, g_tree_node_value(node)))
            return FALSE;
    return TRUE;
}

static void
keep_only(SnugAtlasSpec *spec, GTree *folders)
{
    g_ptr_array_set_size(spec->sources, 0);
    g_hash_table_foreach_remove(spec->edits, lies_elsewhere, folders);
    for (guint i = spec->clips->len; i-- > 0;) {
        const GArray *steps = ((const SnugClipSpec *)spec->clips->pdata[i])->steps;
        if (steps->len > 0 && lies_elsewhere(g_array_index(steps, SnugStepSpec, 0).key, NULL, folders))
            g_ptr_array_remove_index(spec->clips, i);
    }
}

/* What was given at the folder is now given at the atlas. */
static void
lift_settings(SnugProject *draft, const SnugPlan *plan, int index)
{
    SnugSettings settings;
    snug_project_resolve(draft, plan->where, &settings);
    settings.each_folder = FALSE;
    for (guint i = 0; i < snug_setting_count(); i++) {
        const SnugSetting *setting = snug_setting_at(i);
        if (!(setting->scope & SNUG_AT_ATLAS))
            continue;
        g_autofree char *value = snug_settings_format(&settings, setting);
        snug_project_set(draft, (SnugWhere){index, plan->where.key}, setting->key, NULL, NULL);
        snug_project_set(draft, (SnugWhere){index}, setting->key, value, NULL);
    }
}

guint
snug_subfolder_atlas_copy(SnugProject *draft, const SnugPlan *plan, const char *name)
{
    g_autoptr(GTree) folders = list_folders(plan);
    guint index = snug_project_duplicate_atlas(draft, (guint)plan->where.atlas);
    keep_only(snug_project_atlas(draft, index), folders);
    lift_settings(draft, plan, (int)index);
    for (GTreeNode *node = g_tree_node_first(folders); node; node = g_tree_node_next(node))
        snug_project_add_source(draft, index, g_tree_node_key(node));
    snug_project_set(draft, (SnugWhere){(int)index}, "name", name, NULL);
    return index;
}

void
snug_subfolder_atlas_remove(SnugProject *draft, const SnugPlan *plan)
{
    g_autoptr(GTree) folders = list_folders(plan);
    for (GTreeNode *node = g_tree_node_first(folders); node; node = g_tree_node_next(node)) {
        const char *key = g_tree_node_value(node);
        snug_project_remove_sources(draft, (guint)plan->where.atlas, &key, 1);
    }
}

guint
snug_subfolder_atlas_detach(SnugProject *draft, const SnugPlan *plan)
{
    guint index = snug_subfolder_atlas_copy(draft, plan, plan->name);
    snug_subfolder_atlas_remove(draft, plan);
    return index;
}

gboolean
snug_subfolder_atlas_is_joined(const SnugPlan *plan)
{
    g_autoptr(GTree) folders = list_folders(plan);
    return g_tree_nnodes(folders) > 1 || strstr(plan->settings.join, plan->name);
}
