#include "atlas/own-output.h"

#include "atlas/plan.h"
#include "base/names.h"
#include "files/manifest.h"

struct SnugOwnOutput {
    GHashTable *manifests; /* by path */
    GHashTable *records;   /* a file's identity, whatever links lead to it, to a SnugRecord in one of those */
    GHashTable *learnt_folders;
};

SnugOwnOutput *
snug_own_output_new(void)
{
    SnugOwnOutput *output = g_new(SnugOwnOutput, 1);
    output->manifests =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)snug_manifest_free);
    output->records = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL);
    output->learnt_folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return output;
}

void
snug_own_output_free(SnugOwnOutput *output)
{
    g_hash_table_unref(output->records);
    g_hash_table_unref(output->manifests);
    g_hash_table_unref(output->learnt_folders);
    g_free(output);
}

void
snug_own_output_notice(SnugOwnOutput *output, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!snug_is_manifest_file_name(name) || g_hash_table_contains(output->manifests, path))
        return;
    SnugManifest *manifest = snug_manifest_load(path);
    g_hash_table_insert(output->manifests, g_steal_pointer(&path), manifest);
    for (GTreeNode *node = g_tree_node_first(manifest->records); node; node = g_tree_node_next(node)) {
        g_autofree char *file = snug_path_resolve(g_tree_node_key(node), folder);
        SnugHash identity = snug_file_identity(file);
        g_hash_table_insert(output->records, g_memdup2(&identity, sizeof identity), g_tree_node_value(node));
    }
}

void
snug_own_output_learn(SnugOwnOutput *output, const char *folder)
{
    if (!g_hash_table_add(output->learnt_folders, g_strdup(folder)))
        return;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (name[0] == '.')
            snug_own_output_notice(output, folder, name);
}

gboolean
snug_own_output_contains(const SnugOwnOutput *output, const char *path, SnugHash identity)
{
    const SnugRecord *record = g_hash_table_lookup(output->records, &identity);
    g_autofree char *content = record ? snug_file_content_id(path, NULL) : NULL;
    return snug_record_matches(record, content);
}
