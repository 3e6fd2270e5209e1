/* Finds the sheets in `default.res.json` that this export takes the place of. Their files are left alone. */
#include "export/egret-list.h"

#include "base/names.h"

char *
snug_egret_find_shared_key(const Job *job, guint index)
{
    g_auto(GStrv) keys = snug_egret_entry_subkeys(entry_at(job, index));
    for (char **key = keys; *key; key++)
        if (g_hash_table_contains(job->project->sheets_by_key, *key))
            return g_strdup(*key);
    return NULL;
}

static gboolean
is_gone(const Job *job, guint index)
{
    return !job->project->is_partial && !g_file_test(job->files->pdata[index], G_FILE_TEST_EXISTS);
}

static void
retire(const Job *job, guint index, gpointer former_plan)
{
    g_hash_table_insert(job->project->removed_files, g_strdup(job->files->pdata[index]), former_plan);
}

static SnugLeftover *
leftover_at(const Job *job, guint index)
{
    const char *file = job->files->pdata[index];
    return file ? g_hash_table_lookup(job->project->disowned_files, file) : NULL;
}

/* An atlas that the project no longer has may only be away for a while, as on another branch. It stays listed
 * until its frames turn up in our sheets, or its files are deleted. */
static void
retire_leftovers(const Job *job)
{
    g_autoptr(GHashTable) ended = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->files->len; i++) {
        g_autofree char *shared = leftover_at(job, i) ? snug_egret_find_shared_key(job, i) : NULL;
        if (shared || (leftover_at(job, i) && is_gone(job, i)))
            g_hash_table_add(ended, leftover_at(job, i));
    }
    for (guint i = 0; i < job->files->len; i++)
        if (g_hash_table_contains(ended, leftover_at(job, i)))
            retire(job, i, leftover_at(job, i));
}

/* Whether it has the usual name of one of our sheets, and no frame that we lack. */
static gboolean
is_earlier_copy(const Job *job, guint index)
{
    g_auto(GStrv) keys = snug_egret_entry_subkeys(entry_at(job, index));
    for (char **key = keys; *key; key++)
        if (!g_hash_table_contains(job->project->sheets_by_key, *key))
            return FALSE;
    for (guint i = 0; i < job->project->sheets->len; i++) {
        g_autofree char *name =
            snug_egret_usual_name(((const SnugEgretSheet *)job->project->sheets->pdata[i])->data_path);
        if (g_str_equal(name, name_at(job, index)))
            return TRUE;
    }
    return FALSE;
}

/* An atlas that is not listed yet may have been under another folder, scale or name. */
static gboolean
is_superseded(const Job *job, guint index, GHashTable *listed_plans)
{
    const char *file = job->files->pdata[index];
    g_autofree char *shared = snug_egret_find_shared_key(job, index);
    const GPtrArray *heirs = shared ? g_hash_table_lookup(job->project->sheets_by_key, shared) : NULL;
    if (!file || !heirs || !snug_egret_entry_is(entry_at(job, index), "sheet") || is_stale(job, index) ||
        g_hash_table_contains(listed_plans, ((const SnugEgretSheet *)heirs->pdata[0])->plan))
        return FALSE;
    return g_hash_table_contains(job->project->own_files, file) || is_gone(job, index) ||
           is_earlier_copy(job, index);
}

static void
retire_with_page(const Job *job, guint sheet)
{
    g_autofree char *stem = snug_name_strip_extension(job->files->pdata[sheet]);
    g_autofree char *page = g_strconcat(stem, ".ktx", NULL);
    retire(job, sheet, entry_at(job, sheet));
    g_hash_table_insert(job->project->removed_files, g_steal_pointer(&page), entry_at(job, sheet));
}

void
snug_egret_retire_sheets(const Job *job)
{
    retire_leftovers(job);
    g_autoptr(GHashTable) listed_plans = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < job->project->sheets->len; i++) {
        const SnugEgretSheet *sheet = job->project->sheets->pdata[i];
        if (g_hash_table_contains(job->by_file, sheet->data_path))
            g_hash_table_add(listed_plans, (gpointer)sheet->plan);
    }
    for (guint i = 0; i < job->files->len; i++)
        if (is_superseded(job, i, listed_plans))
            retire_with_page(job, i);
}
