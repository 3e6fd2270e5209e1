#include "atlas/scan.h"

#include "atlas/art.h"
#include "atlas/own-output.h"
#include "base/names.h"
#include "image/nine-slice.h"

#include <errno.h>
#include <glib/gstdio.h>

/* File times are coarse, so a file that changed this recently may change again and keep its stamp. */
enum { SETTLING_SECONDS = 2 };

/* A few folders that all link to one another have billions of paths between them. */
enum { MAX_REVISITS = 2000 };

struct SnugScanner {
    SnugOwnOutput *own_output;
    GCancellable *cancellable;
    gint64 now;
    guint sprite_count, revisit_count;
    GPtrArray *limits; /* the problem that stopped the scan, if one has */
};

typedef struct {
    SnugScanner *scanner;
    SnugPlan *plan;
    const char *root; /* NULL for a file that was added by itself */
    char *root_name;
    GStrv ignored;
    SnugSubfolderFunc on_subfolder;
    gpointer data;
    GHashTable *entered; /* the identities of folders */
} Walk;

/* A file or folder, and the chain of those that lead to it. */
typedef struct Item Item;
struct Item {
    const Item *parent;
    int depth;
    const char *path, *key, *inner_name;
    const SnugSettings *settings;
    GStatBuf status;
    int stat_error; /* or 0 */
};

SnugScanner *
snug_scanner_new(const SnugProject *project, GCancellable *cancellable)
{
    SnugScanner *scanner = g_new0(SnugScanner, 1);
    scanner->own_output = snug_own_output_new();
    scanner->limits = snug_problems_new();
    scanner->cancellable = cancellable;
    scanner->now = g_get_real_time() / G_USEC_PER_SEC;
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

static SnugHash
identify(const char *path, const GStatBuf *status)
{
    /* Some systems have no inode numbers. */
    return status->st_ino ? (SnugHash){status->st_ino, status->st_dev} : snug_hash(path, strlen(path));
}

SnugHash
snug_file_identity(const char *path)
{
    GStatBuf status;
    return g_stat(path, &status) == 0 ? identify(path, &status) : (SnugHash){0};
}

static SnugHash
stamp_of(const SnugScanner *scanner, const Item *item)
{
    gint64 facts[] = {item->status.st_size, item->status.st_mtime, item->status.st_ctime};
    if (MAX(item->status.st_mtime, item->status.st_ctime) >= scanner->now - SETTLING_SECONDS)
        return (SnugHash){0};
    return snug_hash_more(identify(item->path, &item->status), facts, sizeof facts);
}

static char *
frame_name(const Walk *walk, const Item *item)
{
    const SnugSettings *settings = item->settings;
    if (*settings->frame_name)
        return g_strdup(settings->frame_name);
    const char *slash = strrchr(item->inner_name, '/');
    const char *inner = slash && !settings->name_folders ? slash + 1 : item->inner_name;
    const char *extension = snug_name_extension(inner);
    gsize stem_length = (gsize)(extension - inner);
    if (snug_nine_slice_is_marked_name(inner))
        stem_length -= strlen(".9");

    GString *name = g_string_new(settings->name_prefix);
    if (settings->prefix_folder && walk->root)
        g_string_append_c(g_string_append(name, walk->root_name), '/');
    g_string_append_len(name, inner, (gssize)stem_length);
    if (settings->name_extension)
        g_string_append(name, extension);
    return g_string_free(name, FALSE);
}

static void
list_source(const Walk *walk, const Item *item, GPtrArray *list)
{
    SnugSource *source = g_new0(SnugSource, 1);
    source->path = g_strdup(item->path);
    source->key = g_strdup(item->key);
    source->root = walk->root;
    source->inner_name = g_utf8_make_valid(item->inner_name, -1);
    g_autofree char *name = frame_name(walk, item);
    source->name = g_utf8_make_valid(name, -1);
    source->settings = item->settings;
    if (!item->stat_error) {
        source->is_folder = S_ISDIR(item->status.st_mode);
        source->identity = identify(item->path, &item->status);
        source->stamp = stamp_of(walk->scanner, item);
    }
    g_ptr_array_add(list, source);
}

static void
reject(const Walk *walk, const Item *item, SnugProblemKind kind, const char *cause)
{
    list_source(walk, item, walk->plan->left_out);
    snug_problem_offer_exclusion(
        snug_problems_add(walk->plan->problems, kind, item->path, "%s: %s", item->path, cause), item->key);
}

static void
visit_file(const Walk *walk, const Item *item)
{
    SnugScanner *scanner = walk->scanner;
    if (item->stat_error == ENOENT)
        reject(walk, item, SNUG_PROBLEM_MISSING, _("there is no such file or folder"));
    else if (item->stat_error)
        reject(walk, item, SNUG_PROBLEM_BROKEN, g_strerror(item->stat_error));
    else if (!S_ISREG(item->status.st_mode))
        reject(walk, item, SNUG_PROBLEM_BROKEN, _("this is not a file"));
    else if (!*item->settings->frame_name && !g_utf8_validate(item->inner_name, -1, NULL))
        reject(walk, item, SNUG_PROBLEM_BROKEN, _("its name is not UTF-8 text, so it needs another"));
    else if (++scanner->sprite_count <= SNUG_MAX_SPRITES)
        list_source(walk, item, walk->plan->sources);
    else
        snug_problems_add(scanner->limits, SNUG_PROBLEM_OVERSIZED, item->path,
                          _("%s: the project is over the limit of %d sprites"), item->path, SNUG_MAX_SPRITES);
}

static gboolean
should_stop(const SnugScanner *scanner)
{
    return scanner->limits->len > 0 || g_cancellable_is_cancelled(scanner->cancellable);
}

/* A subfolder that is an atlas of its own is walked as a root, but a pattern may still start with its name.
 */
static gboolean
is_ignored(const Walk *walk, const char *name, const char *inner_name)
{
    g_autofree char *longer_name =
        *walk->ignored && walk->plan->where.key ? g_strconcat(walk->root_name, "/", inner_name, NULL) : NULL;
    for (char **pattern = walk->ignored; *pattern; pattern++) {
        gboolean is_path = strchr(*pattern, '/') != NULL;
        if (g_pattern_match_simple(*pattern, is_path ? inner_name : name) ||
            (is_path && longer_name && g_pattern_match_simple(*pattern, longer_name)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
leads_back(const Item *folder)
{
    SnugHash identity = identify(folder->path, &folder->status);
    for (const Item *ancestor = folder->parent; ancestor; ancestor = ancestor->parent) {
        SnugHash other = identify(ancestor->path, &ancestor->status);
        if (snug_hash_equal(&identity, &other))
            return TRUE;
    }
    return FALSE;
}

static gboolean
enter(const Walk *walk, const Item *folder)
{
    SnugHash identity = identify(folder->path, &folder->status);
    if (g_hash_table_add(walk->entered, g_memdup2(&identity, sizeof identity)) ||
        ++walk->scanner->revisit_count <= MAX_REVISITS)
        return TRUE;
    snug_problems_add(walk->scanner->limits, SNUG_PROBLEM_OVERSIZED, walk->root,
                      _("%s: its links lead to the same folders more than the limit of %d times"), walk->root,
                      MAX_REVISITS);
    return FALSE;
}

static void visit(const Walk *walk, Item *item);

/* The folder's path is canonical, so this needs none of g_build_filename()'s slow care. */
static char *
join(const char *folder, const char *name)
{
    return g_strconcat(folder, g_str_has_suffix(folder, G_DIR_SEPARATOR_S) ? "" : G_DIR_SEPARATOR_S, name,
                       NULL);
}

static void
visit_entry(const Walk *walk, const Item *folder, const char *name)
{
    g_autofree char *normal = snug_key_for_path(name);
    g_autofree char *path = join(folder->path, name);
    g_autofree char *key = join(folder->key, normal);
    g_autofree char *inner_name =
        g_strconcat(folder->parent ? folder->inner_name : "", folder->parent ? "/" : "", normal, NULL);
    if (is_ignored(walk, normal, inner_name))
        return;
    Item item = {folder, folder->depth + 1, path, key, inner_name};
    item.stat_error = g_stat(path, &item.status) == 0 ? 0 : errno;
    gboolean is_folder = !item.stat_error && S_ISDIR(item.status.st_mode);
    /* In a folder that may be listed but not entered, there is no telling what is art. */
    if (is_folder ? leads_back(&item) : item.stat_error != EACCES && !snug_art_is_candidate(path))
        return;
    item.settings = snug_plan_settings_at(walk->plan, folder->settings, key, walk->plan->owned);
    if (is_folder && !folder->parent && !item.settings->exclude && walk->on_subfolder &&
        walk->on_subfolder(path, normal, walk->data))
        return;
    visit(walk, &item);
}

static void
visit_folder(const Walk *walk, const Item *folder)
{
    if (folder->depth > SNUG_MAX_DEPTH) {
        g_autofree char *cause =
            g_strdup_printf(_("the nesting is over the limit of %d levels"), SNUG_MAX_DEPTH);
        reject(walk, folder, SNUG_PROBLEM_OVERSIZED, cause);
        return;
    }
    if (!enter(walk, folder))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) dir = g_dir_open(folder->path, 0, &error);
    if (!dir) {
        reject(walk, folder, SNUG_PROBLEM_BROKEN, error->message);
        return;
    }
    g_ptr_array_add(walk->plan->folders, g_strdup(folder->path));
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
        else
            snug_own_output_notice(walk->scanner->own_output, folder->path, name);
    g_ptr_array_sort(names, snug_name_compare_at);
    for (guint i = 0; i < names->len && !should_stop(walk->scanner); i++)
        visit_entry(walk, folder, names->pdata[i]);
}

static void
visit(const Walk *walk, Item *item)
{
    if (!item->stat_error && snug_own_output_contains(walk->scanner->own_output, item->path,
                                                      identify(item->path, &item->status))) {
        if (!item->parent)
            snug_problems_add(walk->plan->problems, SNUG_PROBLEM_NOTE, item->path,
                              _("%s: an export wrote this, so it is left out; a copy of it could be packed"),
                              item->path);
        return;
    }
    if (item->settings->exclude)
        list_source(walk, item, walk->plan->left_out);
    else if (!item->stat_error && S_ISDIR(item->status.st_mode))
        visit_folder(walk, item);
    else
        visit_file(walk, item);
}

/* The folders that a root lies in may have been given settings while they were sources themselves. */
static const SnugSettings *
settings_at_root(SnugPlan *plan, const char *key)
{
    g_autofree char *parent = g_path_get_dirname(key);
    const SnugSettings *outer = g_str_equal(parent, key) ? &plan->settings : settings_at_root(plan, parent);
    return snug_plan_settings_at(plan, outer, key, plan->owned);
}

static GStrv
split_patterns(const char *text)
{
    g_autofree char *forward = g_strdelimit(g_strdup(text), "\\", '/');
    GStrv patterns = g_strsplit(forward, ",", -1);
    for (char **pattern = patterns; *pattern; pattern++)
        if (g_str_has_suffix(g_strstrip(*pattern), "/"))
            (*pattern)[strlen(*pattern) - 1] = '\0';
    return patterns;
}

void
snug_scan(SnugScanner *scanner, SnugPlan *plan, const char *root, SnugSubfolderFunc on_subfolder,
          gpointer data)
{
    if (should_stop(scanner))
        return;
    g_autofree char *key = snug_key_for_path(root);
    g_autofree char *name = g_path_get_basename(key);
    g_autofree char *parent = g_path_get_dirname(root);
    g_auto(GStrv) ignored = split_patterns(plan->settings.ignore);
    Item item = {NULL, 0, root, key, name, settings_at_root(plan, key)};
    item.stat_error = g_stat(root, &item.status) == 0 ? 0 : errno;

    g_autoptr(GHashTable) entered = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL);
    Walk walk = {scanner, plan, NULL, name, ignored, on_subfolder, data, entered};
    if (!item.stat_error && S_ISDIR(item.status.st_mode)) {
        g_ptr_array_add(plan->owned, g_strdup(root));
        walk.root = plan->owned->pdata[plan->owned->len - 1];
    } else {
        snug_own_output_learn(scanner->own_output, parent);
    }
    visit(&walk, &item);
}
