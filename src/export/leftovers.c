#include "export/leftovers.h"

#include "base/names.h"

#define SIGNATURE "project"

/* Seen from the resource file, so that it does not depend on the output folder. NULL if there is none. */
static char *
signature_of(const SnugPlan *plan)
{
    if (!plan->project->path || !*plan->settings.egret_resources)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(plan->settings.egret_resources);
    g_autofree char *relative = snug_path_relative(plan->project->path, folder);
    g_autofree char *normal = snug_key_for_path(relative);
    return g_utf8_make_valid(normal, -1);
}

void
snug_leftovers_sign(SnugFileSet *files, const SnugPlan *plan)
{
    g_autofree char *signature = signature_of(plan);
    snug_file_set_put_fact(files, SIGNATURE, signature);
}

void
snug_leftover_free(SnugLeftover *leftover)
{
    g_free(leftover->atlas);
    g_ptr_array_unref(leftover->files);
    g_ptr_array_unref(leftover->disowned);
    g_free(leftover);
}

static char *
manifest_path(const SnugReport *report, const char *atlas)
{
    g_autofree char *name = snug_manifest_file_name(atlas);
    return g_build_filename(report->output, name, NULL);
}

/* Manifests are told apart as files, since a file system may spell a name otherwise than we did. */
static GPtrArray *
list_other_atlases(const SnugReport *report, const GPtrArray *plans)
{
    g_autoptr(GHashTable) ours = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL);
    for (guint i = 0; i < plans->len; i++) {
        g_autofree char *path = manifest_path(report, ((const SnugPlan *)plans->pdata[i])->name);
        SnugHash identity = snug_file_identity(path);
        g_hash_table_add(ours, g_memdup2(&identity, sizeof identity));
    }
    GPtrArray *atlases = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(report->output, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        if (!snug_is_manifest_file_name(name))
            continue;
        g_autofree char *path = g_build_filename(report->output, name, NULL);
        SnugHash identity = snug_file_identity(path);
        if (!g_hash_table_contains(ours, &identity))
            g_ptr_array_add(atlases, snug_name_strip_extension(name + 1));
    }
    g_ptr_array_sort(atlases, snug_name_compare_at);
    return atlases;
}

/* A renamed atlas takes over the files that are named after its frames. */
static GHashTable *
list_our_files(const SnugReport *report, const GPtrArray *plans)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plans->len; i++) {
        g_autofree char *path = manifest_path(report, ((const SnugPlan *)plans->pdata[i])->name);
        g_autoptr(SnugManifest) manifest = snug_manifest_load(path);
        for (GTreeNode *node = g_tree_node_first(manifest->records); node; node = g_tree_node_next(node))
            g_hash_table_add(names, g_strdup(g_tree_node_key(node)));
    }
    for (guint i = 0; i < report->atlases->len; i++) {
        const GArray *files = ((const SnugAtlasReport *)report->atlases->pdata[i])->files;
        for (guint j = 0; j < files->len; j++)
            g_hash_table_add(names, g_strdup(g_array_index(files, SnugFileReport, j).name));
    }
    return names;
}

static void
add_leftover(SnugReport *report, const char *atlas, const char *our_signature, GHashTable *our_files)
{
    g_autofree char *path = manifest_path(report, atlas);
    g_autoptr(SnugManifest) manifest = snug_manifest_load(path);
    gboolean was_ours =
        our_signature && g_strcmp0(g_tree_lookup(manifest->facts, SIGNATURE), our_signature) == 0;
    SnugLeftover leftover = {g_strdup(atlas), g_ptr_array_new_with_free_func(g_free),
                             g_ptr_array_new_with_free_func(g_free)};
    for (GTreeNode *node = g_tree_node_first(manifest->records); node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        g_autofree char *file = g_build_filename(report->output, name, NULL);
        if (g_hash_table_contains(our_files, name))
            continue;
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            g_ptr_array_add(leftover.files, g_strdup(name));
        if (was_ours)
            g_ptr_array_add(leftover.disowned, g_strdup(name));
    }
    g_ptr_array_add(report->leftovers, g_memdup2(&leftover, sizeof leftover));
}

void
snug_leftovers_find(SnugReport *report, const GPtrArray *plans)
{
    /* An atlas whose folder is out of reach only seems to be gone. */
    for (guint i = 0; i < plans->len; i++)
        if (snug_problems_block_export(((const SnugPlan *)plans->pdata[i])->problems))
            return;
    g_autoptr(GPtrArray) exported = snug_plans_choose(plans, NULL, NULL);
    g_autoptr(GPtrArray) atlases = list_other_atlases(report, exported);
    if (atlases->len == 0)
        return;
    g_autofree char *signature = signature_of(exported->pdata[0]);
    g_autoptr(GHashTable) our_files = list_our_files(report, exported);
    for (guint i = 0; i < atlases->len; i++)
        add_leftover(report, atlases->pdata[i], signature, our_files);
}

char *
snug_report_describe_leftovers(const SnugReport *report)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;
    for (guint i = 0; i < report->leftovers->len; i++) {
        const SnugLeftover *leftover = report->leftovers->pdata[i];
        if (leftover->files->len > 0)
            g_string_append_printf(names, "%s%s", count++ ? ", " : "", leftover->atlas);
    }
    if (count == 0)
        return NULL;
    g_autofree char *text =
        g_strdup_printf(ngettext("The output folder also holds an atlas that this project does not have: %s. "
                                 "If it was renamed or deleted, its files can go",
                                 "The output folder also holds atlases that this project does not have: %s. "
                                 "If they were renamed or deleted, their files can go",
                                 count),
                        names->str);
    return g_utf8_make_valid(text, -1);
}
