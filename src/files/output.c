#include "files/output.h"

#include "base/names.h"
#include "files/staging.h"

#include <glib/gstdio.h>

typedef struct {
    char *name, *path;
    guint64 size;
    SnugFileState state;
    const char *draft;
    GBytes *content;     /* in a dry run, what would be written, unless it has a recipe */
    char *found;         /* the content that stands at its path now, or NULL */
    gboolean is_foreign; /* something that we did not write stands there */
} Change;

struct SnugFileSet {
    SnugOutput *output;
    char *manifest_path;
    GStrv owners;
    SnugManifest *old, *new;
    GPtrArray *changes;
};

struct SnugOutput {
    char *folder;
    SnugStaging *staging; /* NULL in a dry run */
    GMutex mutex;
    GPtrArray *sets;
    GPtrArray *edits;    /* Change */
    GHashTable *claimed; /* names in lower case, since some file systems cannot tell the difference */
};

static void
free_change(gpointer data)
{
    Change *change = data;
    g_free(change->name);
    g_free(change->path);
    g_free(change->found);
    g_bytes_unref(change->content);
    g_free(change);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, free_change)

static void
free_set(gpointer data)
{
    SnugFileSet *set = data;
    g_free(set->manifest_path);
    g_strfreev(set->owners);
    snug_manifest_free(set->old);
    snug_manifest_free(set->new);
    g_ptr_array_unref(set->changes);
    g_free(set);
}

SnugOutput *
snug_output_new(const char *folder, gboolean dry_run, GCancellable *cancellable, GError **error)
{
    SnugStaging *staging = dry_run ? NULL : snug_staging_new(folder, cancellable, error);
    if (!dry_run && !staging)
        return NULL;
    SnugOutput *output = g_new0(SnugOutput, 1);
    output->folder = g_strdup(folder);
    output->staging = staging;
    g_mutex_init(&output->mutex);
    output->sets = g_ptr_array_new_with_free_func(free_set);
    output->edits = g_ptr_array_new_with_free_func(free_change);
    output->claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return output;
}

void
snug_output_free(SnugOutput *output)
{
    g_ptr_array_unref(output->sets);
    g_ptr_array_unref(output->edits);
    g_hash_table_unref(output->claimed);
    g_clear_pointer(&output->staging, snug_staging_free);
    g_mutex_clear(&output->mutex);
    g_free(output->folder);
    g_free(output);
}

SnugFileSet *
snug_output_add_set(SnugOutput *output, const char *atlas, const char *const *owners)
{
    g_autofree char *name = snug_manifest_file_name(atlas);
    SnugFileSet *set = g_new(SnugFileSet, 1);
    *set = (SnugFileSet){.output = output,
                         .manifest_path = g_build_filename(output->folder, name, NULL),
                         .owners = g_strdupv((char **)owners),
                         .new = snug_manifest_new(),
                         .changes = g_ptr_array_new_with_free_func(free_change)};
    set->old = snug_manifest_load(set->manifest_path);
    g_ptr_array_add(output->sets, set);
    return set;
}

const char *
snug_file_set_get_old_fact(const SnugFileSet *set, const char *key)
{
    return g_tree_lookup(set->old->facts, key);
}

void
snug_file_set_put_fact(SnugFileSet *set, const char *key, const char *value)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&set->output->mutex);
    if (value)
        g_tree_insert(set->new->facts, g_strdup(key), g_strdup(value));
    else
        g_tree_remove(set->new->facts, key);
}

static Change *
look_at(const SnugFileSet *set, const char *name)
{
    Change *change = g_new0(Change, 1);
    change->name = g_strdup(name);
    change->path = g_build_filename(set->output->folder, name, NULL);
    change->found = snug_file_content_id(change->path, &change->size);
    return change;
}

/* Takes `change`. */
static void
accept(SnugFileSet *set, Change *change, const SnugRecord *record)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&set->output->mutex);
    g_ptr_array_add(set->changes, change);
    snug_manifest_put(set->new, change->name, record);
}

gboolean
snug_file_set_put(SnugFileSet *set, const SnugFileTag *tag, GBytes *content, GError **error)
{
    if (!snug_name_is_contained(tag->name))
        return snug_fail(error, SNUG_ERROR_REFUSED, _("%s: this would lie outside the output folder"),
                         tag->name);
    Change *change = look_at(set, tag->name);
    g_autofree char *id = snug_content_id(content);
    change->size = g_bytes_get_size(content);
    if (g_strcmp0(change->found, id) != 0) {
        change->state = SNUG_FILE_WRITTEN;
        change->content = set->output->staging || tag->recipe ? NULL : g_bytes_ref(content);
        gboolean is_taken = g_file_test(change->path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
        change->is_foreign =
            is_taken && !snug_record_matches(g_tree_lookup(set->old->records, tag->name), change->found);
    }
    accept(set, change, &(SnugRecord){id, NULL, (char *)tag->recipe, (char *)tag->owners});
    if (change->state == SNUG_FILE_UNCHANGED || !set->output->staging)
        return TRUE;
    change->draft = snug_staging_write(set->output->staging, change->path, content, FALSE, error);
    return change->draft != NULL;
}

GBytes *
snug_file_set_reuse(SnugFileSet *set, const SnugFileTag *tag)
{
    const SnugRecord *record = g_tree_lookup(set->old->records, tag->name);
    g_autofree char *path = g_build_filename(set->output->folder, tag->name, NULL);
    char *data = NULL;
    gsize size = 0;
    if (!record || g_strcmp0(record->recipe, tag->recipe) != 0 ||
        !g_file_get_contents(path, &data, &size, NULL))
        return NULL;
    g_autoptr(GBytes) content = g_bytes_new_take(data, size);
    g_autofree char *id = snug_content_id(content);
    return g_str_equal(id, record->content) ? g_steal_pointer(&content) : NULL;
}

GBytes *
snug_file_set_read(const SnugFileSet *set, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(set->output->folder, name, NULL);
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        if (change->state == SNUG_FILE_WRITTEN && g_str_equal(change->name, name))
            return change->content ? g_bytes_ref(change->content) : snug_read_document(change->draft, error);
    }
    return snug_read_document(path, error);
}

/* Those of a record's owners that this export does not speak for. */
static char *
other_owners(const SnugFileSet *set, const SnugRecord *record)
{
    GString *others = g_string_new(NULL);
    g_auto(GStrv) owners = g_strsplit(record->owners, " ", -1);
    for (char **owner = owners; *owner; owner++)
        if (!g_strv_contains((const char *const *)set->owners, *owner))
            g_string_append_printf(others, "%s%s", others->len ? " " : "", *owner);
    return g_string_free(others, FALSE);
}

gboolean
snug_file_set_reuse_all(SnugFileSet *set)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(free_change);
    for (GTreeNode *node = g_tree_node_first(set->old->records); node; node = g_tree_node_next(node)) {
        const SnugRecord *record = g_tree_node_value(node);
        g_autofree char *others = other_owners(set, record);
        if (g_str_equal(others, record->owners))
            continue;
        Change *change = look_at(set, g_tree_node_key(node));
        g_ptr_array_add(kept, change);
        if (g_strcmp0(change->found, record->content) != 0)
            return FALSE;
    }
    while (kept->len > 0) {
        Change *change = g_ptr_array_steal_index_fast(kept, 0);
        accept(set, change, g_tree_lookup(set->old->records, change->name));
    }
    for (GTreeNode *node = g_tree_node_first(set->old->facts); node; node = g_tree_node_next(node))
        snug_file_set_put_fact(set, g_tree_node_key(node), g_tree_node_value(node));
    return TRUE;
}

gboolean
snug_output_edit(SnugOutput *output, const char *path, GBytes *content, GError **error)
{
    if (!output->staging)
        return TRUE;
    g_autofree char *real = snug_real_path(path);
    if (!content) {
        snug_staging_sweep_beside(output->staging, real);
        return TRUE;
    }
    Change *edit = g_new0(Change, 1);
    g_ptr_array_insert(output->edits, 0, edit);
    edit->path = g_steal_pointer(&real);
    edit->draft = snug_staging_write(output->staging, edit->path, content, TRUE, error);
    return edit->draft != NULL;
}

static int
compare_changes(gconstpointer a, gconstpointer b)
{
    return snug_name_compare((*(Change *const *)a)->name, (*(Change *const *)b)->name);
}

GPtrArray *
snug_output_list_foreign(SnugOutput *output)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < output->sets->len; i++) {
        GPtrArray *changes = ((SnugFileSet *)output->sets->pdata[i])->changes;
        for (guint j = 0; j < changes->len; j++) {
            const Change *change = changes->pdata[j];
            if (change->is_foreign)
                g_ptr_array_add(paths, g_strdup(change->path));
        }
    }
    return paths;
}

/* An old file that is not given again stays if another owner has it, and goes if it is ours and unedited. */
static void
settle_old_files(SnugFileSet *set)
{
    for (GTreeNode *node = g_tree_node_first(set->old->records); node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        SnugRecord record = *(SnugRecord *)g_tree_node_value(node);
        g_autofree char *folded = g_utf8_casefold(name, -1);
        if (g_hash_table_contains(set->output->claimed, folded))
            continue;
        g_autofree char *others = other_owners(set, &record);
        g_autoptr(Change) change = *others ? NULL : look_at(set, name);
        record.owners = others;
        if (!change) {
            snug_manifest_put(set->new, name, &record);
        } else if (snug_record_matches(&record, change->found)) {
            change->state = SNUG_FILE_REMOVED;
            g_ptr_array_add(set->changes, g_steal_pointer(&change));
        }
    }
    g_ptr_array_sort(set->changes, compare_changes);
}

static gboolean
claim_names(SnugFileSet *set, GError **error)
{
    g_ptr_array_sort(set->changes, compare_changes);
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        if (!g_hash_table_add(set->output->claimed, g_utf8_casefold(change->name, -1)))
            return snug_fail(error, SNUG_ERROR_REFUSED,
                             _("%s: two of the exported files would have this name"), change->path);
    }
    return TRUE;
}

gboolean
snug_output_settle(SnugOutput *output, GError **error)
{
    for (guint i = 0; i < output->sets->len; i++)
        if (!claim_names(output->sets->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < output->sets->len; i++)
        settle_old_files(output->sets->pdata[i]);
    return TRUE;
}

/* Vouches for both the old and the new files, so that after a kill the next export finishes the job. */
static GBytes *
describe_transition(const SnugFileSet *set)
{
    g_autoptr(SnugManifest) both = snug_manifest_new();
    for (GTreeNode *node = g_tree_node_first(set->old->records); node; node = g_tree_node_next(node))
        snug_manifest_put(both, g_tree_node_key(node), g_tree_node_value(node));
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        const SnugRecord *record = g_tree_lookup(set->new->records, change->name);
        if (record)
            snug_manifest_put(both, change->name,
                              &(SnugRecord){record->content, change->found, NULL, record->owners});
    }
    return snug_manifest_to_bytes(both);
}

typedef struct {
    const char *transition, *final; /* drafts of the manifest; NULL if it is up to date */
} ManifestDrafts;

static gboolean
stage_manifests(SnugFileSet *set, ManifestDrafts *drafts, GError **error)
{
    g_autoptr(GBytes) final = snug_manifest_to_bytes(set->new);
    g_autofree char *id = snug_content_id(final);
    g_autofree char *found = snug_file_content_id(set->manifest_path, NULL);
    if (g_strcmp0(found, id) == 0)
        return TRUE;
    g_autoptr(GBytes) transition = describe_transition(set);
    SnugStaging *staging = set->output->staging;
    drafts->transition = snug_staging_write(staging, set->manifest_path, transition, FALSE, error);
    drafts->final =
        drafts->transition ? snug_staging_write(staging, set->manifest_path, final, FALSE, error) : NULL;
    return drafts->final != NULL;
}

static gboolean
publish(const GPtrArray *changes, GError **error)
{
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        if (change->draft && !snug_draft_publish(change->draft, change->path, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
begin_set(const SnugFileSet *set, const char *manifest, GError **error)
{
    return (!manifest || snug_draft_publish(manifest, set->manifest_path, error)) &&
           publish(set->changes, error);
}

static gboolean
finish_set(const SnugFileSet *set, const char *manifest, GError **error)
{
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        if (change->state == SNUG_FILE_REMOVED)
            g_unlink(change->path);
    }
    return !manifest || snug_draft_publish(manifest, set->manifest_path, error);
}

/* The edits come before the removals, so that after a kill the next export still knows which files are going,
 * and can take them out of the user's. */
gboolean
snug_output_commit(SnugOutput *output, GError **error)
{
    if (!output->staging)
        return TRUE;
    g_autofree ManifestDrafts *drafts = g_new0(ManifestDrafts, output->sets->len + 1);
    for (guint i = 0; i < output->sets->len; i++)
        if (!stage_manifests(output->sets->pdata[i], &drafts[i], error))
            return FALSE;
    for (guint i = 0; i < output->sets->len; i++)
        if (!begin_set(output->sets->pdata[i], drafts[i].transition, error))
            return FALSE;
    if (!publish(output->edits, error))
        return FALSE;
    for (guint i = 0; i < output->sets->len; i++)
        if (!finish_set(output->sets->pdata[i], drafts[i].final, error))
            return FALSE;
    snug_staging_forget_drafts(output->staging);
    return TRUE;
}

static void
clear_file_report(gpointer report)
{
    g_free(((SnugFileReport *)report)->name);
}

GArray *
snug_file_set_report(const SnugFileSet *set)
{
    GArray *reports = g_array_new(FALSE, FALSE, sizeof(SnugFileReport));
    g_array_set_clear_func(reports, clear_file_report);
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        SnugFileReport report = {g_strdup(change->name), change->size, change->state};
        g_array_append_val(reports, report);
    }
    return reports;
}

GPtrArray *
snug_file_set_list_outdated(const SnugFileSet *set)
{
    g_autoptr(GHashTable) robbed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < set->changes->len; i++) {
        const Change *change = set->changes->pdata[i];
        const SnugRecord *old = g_tree_lookup(set->old->records, change->name);
        g_autofree char *others =
            old && change->state == SNUG_FILE_WRITTEN ? other_owners(set, old) : g_strdup("");
        g_auto(GStrv) owners = g_strsplit(others, " ", -1);
        for (char **owner = owners; *owner; owner++)
            g_hash_table_add(robbed, g_strdup(*owner));
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (GTreeNode *node = g_tree_node_first(set->new->records); node; node = g_tree_node_next(node))
        if (g_hash_table_contains(robbed, ((const SnugRecord *)g_tree_node_value(node))->owners))
            g_ptr_array_add(names, g_strdup(g_tree_node_key(node)));
    return names;
}
