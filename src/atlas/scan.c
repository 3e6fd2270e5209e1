#include "atlas/scan.h"

#include "atlas/own-output.h"
#include "atlas/walk.h"

#include <errno.h>

/* A few folders that all link to one another have billions of paths between them. */
enum { MAX_REVISITS = 2000 };

struct SnugScanner {
    SnugOwnOutput *own_output;
    GCancellable *cancellable;
    guint sprite_count, revisit_count;
    GPtrArray *limits; /* the problem that stopped the scan, if one has */
};

/* The scan of one root. It goes in order, so that which file meets a limit does not depend on the threads. */
typedef struct {
    SnugScanner *scanner;
    SnugPlan *plan;
    SnugWalk *walk;
    SnugSubfolderFunc on_subfolder;
    gpointer data;
    GHashTable *entered; /* the identities of folders */
} Scan;

SnugScanner *
snug_scanner_new(const SnugProject *project, GCancellable *cancellable)
{
    SnugScanner *scanner = g_new0(SnugScanner, 1);
    scanner->own_output = snug_own_output_new();
    scanner->limits = snug_problems_new();
    scanner->cancellable = cancellable;
    if (project->output)
        snug_own_output_learn(scanner->own_output, project->output);
    return scanner;
}

void
snug_scanner_free(SnugScanner *scanner)
{
    snug_own_output_free(scanner->own_output);
    g_ptr_array_unref(scanner->limits);
    g_free(scanner);
}

void
snug_scanner_mark_if_stopped(const SnugScanner *scanner, SnugPlan *plan)
{
    plan->is_incomplete = scanner->limits->len > 0;
    snug_problems_append(plan->problems, scanner->limits);
}

void
snug_source_free(SnugSource *source)
{
    g_free(source->path);
    g_free(source->key);
    g_free(source->inner_name);
    g_free(source->name);
    g_free(source->egret_key);
    g_free(source);
}

static void
reject(const Scan *scan, SnugFind *find, SnugProblemKind kind, const char *cause)
{
    SnugSource *source = g_steal_pointer(&find->source);
    g_ptr_array_add(scan->plan->left_out, source);
    snug_problem_offer_exclusion(
        snug_problems_add(scan->plan->problems, kind, source->path, "%s: %s", source->path, cause),
        source->key);
}

static void
visit_file(const Scan *scan, SnugFind *file)
{
    SnugScanner *scanner = scan->scanner;
    const char *path = file->source->path;
    if (file->stat_error == ENOENT)
        reject(scan, file, SNUG_PROBLEM_MISSING, _("there is no such file or folder"));
    else if (file->stat_error)
        reject(scan, file, SNUG_PROBLEM_BROKEN, g_strerror(file->stat_error));
    else if (!file->is_regular)
        reject(scan, file, SNUG_PROBLEM_BROKEN, _("this is not a file"));
    else if (file->has_bad_name && !*file->source->settings->frame_name)
        reject(scan, file, SNUG_PROBLEM_BROKEN, _("its name is not UTF-8 text, so it needs another"));
    else if (++scanner->sprite_count <= SNUG_MAX_SPRITES)
        g_ptr_array_add(scan->plan->sources, g_steal_pointer(&file->source));
    else
        snug_problems_add(scanner->limits, SNUG_PROBLEM_OVERSIZED, path,
                          _("%s: the project is over the limit of %d sprites"), path, SNUG_MAX_SPRITES);
}

static gboolean
should_stop(const SnugScanner *scanner)
{
    return scanner->limits->len > 0 || g_cancellable_is_cancelled(scanner->cancellable);
}

static gboolean
enter(const Scan *scan, const SnugSource *folder)
{
    if (g_hash_table_add(scan->entered, g_memdup2(&folder->identity, sizeof folder->identity)) ||
        ++scan->scanner->revisit_count <= MAX_REVISITS)
        return TRUE;
    snug_problems_add(scan->scanner->limits, SNUG_PROBLEM_OVERSIZED, folder->root,
                      _("%s: its links lead to the same folders more than the limit of %d times"),
                      folder->root, MAX_REVISITS);
    return FALSE;
}

static void visit(const Scan *scan, SnugFind *find);

static void
visit_folder(const Scan *scan, SnugFind *folder)
{
    if (folder->depth > SNUG_MAX_DEPTH) {
        g_autofree char *cause =
            g_strdup_printf(_("the nesting is over the limit of %d levels"), SNUG_MAX_DEPTH);
        reject(scan, folder, SNUG_PROBLEM_OVERSIZED, cause);
        return;
    }
    if (!enter(scan, folder->source))
        return;
    gboolean offers_subfolders = !folder->parent && scan->on_subfolder;
    snug_walk_read(scan->walk, folder, !offers_subfolders);
    if (folder->error) {
        reject(scan, folder, SNUG_PROBLEM_BROKEN, folder->error->message);
        return;
    }
    g_ptr_array_add(scan->plan->folders, g_strdup(folder->source->path));
    for (guint i = 0; i < folder->manifests->len; i++)
        snug_own_output_notice(scan->scanner->own_output, folder->source->path, folder->manifests->pdata[i]);
    for (guint i = 0; i < folder->children->len && !should_stop(scan->scanner); i++) {
        SnugFind *child = folder->children->pdata[i];
        const SnugSource *source = child->source;
        if (!offers_subfolders || !source->is_folder || source->settings->exclude ||
            !scan->on_subfolder(source->path, source->inner_name, scan->data))
            visit(scan, child);
    }
}

static void
visit(const Scan *scan, SnugFind *find)
{
    const SnugSource *source = find->source;
    if (!find->stat_error &&
        snug_own_output_contains(scan->scanner->own_output, source->path, source->identity)) {
        if (!find->parent)
            snug_problems_add(scan->plan->problems, SNUG_PROBLEM_NOTE, source->path,
                              _("%s: an export wrote this, so it is left out; a copy of it could be packed"),
                              source->path);
        return;
    }
    if (source->settings->exclude)
        g_ptr_array_add(scan->plan->left_out, g_steal_pointer(&find->source));
    else if (source->is_folder)
        visit_folder(scan, find);
    else
        visit_file(scan, find);
}

void
snug_scan(SnugScanner *scanner, SnugPlan *plan, const char *root, SnugSubfolderFunc on_subfolder,
          gpointer data)
{
    if (should_stop(scanner))
        return;
    g_autoptr(SnugWalk) walk = snug_walk_new(plan, root, scanner->cancellable);
    g_autoptr(GHashTable) entered = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL);
    g_autofree char *parent = g_path_get_dirname(root);
    if (!snug_walk_get_root(walk)->source->is_folder)
        snug_own_output_learn(scanner->own_output, parent);
    visit(&(Scan){scanner, plan, walk, on_subfolder, data, entered}, snug_walk_get_root(walk));
}
