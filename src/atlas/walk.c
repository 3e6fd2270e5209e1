#include "atlas/walk.h"

#include "atlas/art.h"
#include "atlas/scan.h"
#include "base/names.h"
#include "base/parallel.h"
#include "files/manifest.h"
#include "image/nine-slice.h"

#include <errno.h>
#include <glib/gstdio.h>

/* File times are coarse, so a file that changed this recently may change again and keep its stamp. */
enum { SETTLING_SECONDS = 2 };

/* Looking at one file is too little to hand to another thread. */
enum { NAMES_IN_A_STEP = 64 };

struct SnugWalk {
    SnugPlan *plan;
    GCancellable *cancellable;
    gint64 now;
    SnugFind *root;
    const char *root_folder; /* NULL for a file that was added by itself */
    char *root_name;
    GStrv ignored;

    GMutex mutex;           /* guards these, and what the plan owns */
    GHashTable *read_ahead; /* the identities of folders */
    guint name_count;
};

/* One folder while it is read. */
typedef struct {
    SnugWalk *walk;
    SnugFind *folder;
    GPtrArray *names, *subfolders;
} Reading;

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
    return g_stat(path, &status) == 0 ? identify(path, &status) : (SnugHash){};
}

static void
free_find(gpointer data)
{
    SnugFind *find = data;
    if (!find)
        return;
    g_clear_pointer(&find->source, snug_source_free);
    g_clear_pointer(&find->children, g_ptr_array_unref);
    g_clear_pointer(&find->manifests, g_ptr_array_unref);
    g_clear_error(&find->error);
    g_free(find);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugFind, free_find)

/* Takes the three strings. */
static SnugFind *
find_new(const SnugWalk *walk, const SnugFind *parent, char *path, char *key, char *inner_name)
{
    SnugSource *source = g_new(SnugSource, 1);
    *source = (SnugSource){.path = path, .key = key, .root = walk->root_folder, .inner_name = inner_name};
    SnugFind *find = g_new(SnugFind, 1);
    *find = (SnugFind){parent, parent ? parent->depth + 1 : 0, source};
    return find;
}

static void
look_at(const SnugWalk *walk, SnugFind *find)
{
    SnugSource *source = find->source;
    GStatBuf status;
    if (g_stat(source->path, &status) != 0) {
        find->stat_error = errno;
        return;
    }
    find->is_regular = S_ISREG(status.st_mode);
    source->is_folder = S_ISDIR(status.st_mode);
    source->identity = identify(source->path, &status);
    gint64 facts[] = {status.st_size, status.st_mtime, status.st_ctime};
    if (MAX(status.st_mtime, status.st_ctime) < walk->now - SETTLING_SECONDS)
        source->stamp = snug_hash_more(source->identity, facts, sizeof facts);
}

static char *
frame_name(const SnugWalk *walk, const SnugSource *source)
{
    const SnugSettings *settings = source->settings;
    if (*settings->frame_name)
        return g_strdup(settings->frame_name);
    const char *slash = strrchr(source->inner_name, '/');
    const char *inner = slash && !settings->name_folders ? slash + 1 : source->inner_name;
    const char *extension = snug_name_extension(inner);
    gsize stem_length = (gsize)(extension - inner);
    if (snug_nine_slice_is_marked_name(inner))
        stem_length -= strlen(".9");

    GString *name = g_string_new(settings->name_prefix);
    if (settings->prefix_folder && walk->root_folder)
        g_string_append_c(g_string_append(name, walk->root_name), '/');
    g_string_append_len(name, inner, (gssize)stem_length);
    if (settings->name_extension)
        g_string_append(name, extension);
    return g_string_free(name, FALSE);
}

static void
give_name(const SnugWalk *walk, SnugFind *find)
{
    SnugSource *source = find->source;
    if (!g_utf8_validate(source->inner_name, -1, NULL)) {
        g_autofree char *bad = source->inner_name;
        source->inner_name = g_utf8_make_valid(bad, -1);
        find->has_bad_name = TRUE;
    }
    find->has_bad_name |= find->depth > 1 && find->parent->has_bad_name;
    source->name = frame_name(walk, source);
}

/* A subfolder that is an atlas of its own is walked as a root, but a pattern may still start with its name.
 */
static gboolean
is_ignored(const SnugWalk *walk, const char *name, const char *inner_name)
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
leads_back(const SnugFind *folder)
{
    for (const SnugFind *ancestor = folder->parent; ancestor; ancestor = ancestor->parent)
        if (snug_hash_equal(&folder->source->identity, &ancestor->source->identity))
            return TRUE;
    return FALSE;
}

/* The folder's path is canonical, so this needs none of g_build_filename()'s slow care. */
static char *
join(const char *folder, const char *name)
{
    return g_strconcat(folder, g_str_has_suffix(folder, G_DIR_SEPARATOR_S) ? "" : G_DIR_SEPARATOR_S, name,
                       NULL);
}

/* NULL if the name is of no interest. */
static SnugFind *
find_child(const SnugWalk *walk, const SnugFind *folder, const char *name, GPtrArray *owned)
{
    const SnugSource *outer = folder->source;
    g_autofree char *normal = snug_key_for_path(name);
    g_autoptr(SnugFind) find =
        find_new(walk, folder, join(outer->path, name), join(outer->key, normal),
                 folder->parent ? g_strconcat(outer->inner_name, "/", normal, NULL) : g_strdup(normal));
    SnugSource *source = find->source;
    if (is_ignored(walk, normal, source->inner_name))
        return NULL;
    look_at(walk, find);
    /* In a folder that may be listed but not entered, there is no telling what is art. */
    if (source->is_folder ? leads_back(find)
                          : find->stat_error != EACCES && !snug_art_is_candidate(source->path))
        return NULL;
    source->settings = snug_plan_settings_at(walk->plan, outer->settings, source->key, owned);
    give_name(walk, find);
    return g_steal_pointer(&find);
}

static void
find_children(guint step, gpointer data)
{
    const Reading *reading = data;
    SnugWalk *walk = reading->walk;
    g_autoptr(GPtrArray) owned = g_ptr_array_new();
    guint end = MIN((step + 1) * NAMES_IN_A_STEP, reading->names->len);
    for (guint i = step * NAMES_IN_A_STEP; i < end && !g_cancellable_is_cancelled(walk->cancellable); i++)
        reading->folder->children->pdata[i] =
            find_child(walk, reading->folder, reading->names->pdata[i], owned);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&walk->mutex);
    g_ptr_array_extend(walk->plan->owned, owned, NULL, NULL);
    walk->name_count += end - step * NAMES_IN_A_STEP;
}

static GPtrArray *
list_names(SnugFind *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) dir = g_dir_open(folder->source->path, 0, &folder->error);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(names, g_strdup(name));
        else if (snug_is_manifest_file_name(name))
            g_ptr_array_add(folder->manifests, g_strdup(name));
    g_ptr_array_sort(names, snug_name_compare_at);
    return names;
}

/* A folder that several links lead to is read ahead just once, or a few links would make billions. */
static gboolean
may_read_ahead(SnugWalk *walk, const SnugFind *folder)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&walk->mutex);
    return !folder->source->settings->exclude && folder->depth <= SNUG_MAX_DEPTH &&
           walk->name_count <= SNUG_MAX_SPRITES &&
           g_hash_table_add(walk->read_ahead, g_memdup2(&folder->source->identity, sizeof(SnugHash)));
}

static void
read_subfolder(guint index, gpointer data)
{
    const Reading *reading = data;
    if (may_read_ahead(reading->walk, reading->subfolders->pdata[index]))
        snug_walk_read(reading->walk, reading->subfolders->pdata[index], TRUE);
}

void
snug_walk_read(SnugWalk *walk, SnugFind *folder, gboolean go_deeper)
{
    if (folder->children)
        return;
    GPtrArray *children = folder->children = g_ptr_array_new_with_free_func(free_find);
    folder->manifests = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = list_names(folder);
    g_autoptr(GPtrArray) subfolders = g_ptr_array_new();
    Reading reading = {walk, folder, names, subfolders};
    g_ptr_array_set_size(children, (int)names->len);
    snug_parallel_for((names->len + NAMES_IN_A_STEP - 1) / NAMES_IN_A_STEP, find_children, &reading);

    int count = 0;
    for (guint i = 0; i < children->len; i++) {
        SnugFind *child = g_steal_pointer(&children->pdata[i]);
        if (child)
            children->pdata[count++] = child;
        if (child && child->source->is_folder && go_deeper)
            g_ptr_array_add(subfolders, child);
    }
    g_ptr_array_set_size(children, count);
    snug_parallel_for(subfolders->len, read_subfolder, &reading);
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

SnugWalk *
snug_walk_new(SnugPlan *plan, const char *root, GCancellable *cancellable)
{
    SnugWalk *walk = g_new(SnugWalk, 1);
    *walk = (SnugWalk){plan, cancellable, g_get_real_time() / G_USEC_PER_SEC,
                       .ignored = split_patterns(plan->settings.ignore),
                       .read_ahead = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL)};
    g_mutex_init(&walk->mutex);

    char *key = snug_key_for_path(root);
    walk->root = find_new(walk, NULL, g_strdup(root), key, g_path_get_basename(key));
    SnugSource *source = walk->root->source;
    look_at(walk, walk->root);
    if (source->is_folder) {
        g_ptr_array_add(plan->owned, g_strdup(root));
        source->root = walk->root_folder = plan->owned->pdata[plan->owned->len - 1];
    }
    walk->root_name = g_utf8_make_valid(source->inner_name, -1);
    source->settings = settings_at_root(plan, key);
    give_name(walk, walk->root);
    return walk;
}

void
snug_walk_free(SnugWalk *walk)
{
    free_find(walk->root);
    g_free(walk->root_name);
    g_strfreev(walk->ignored);
    g_hash_table_unref(walk->read_ahead);
    g_mutex_clear(&walk->mutex);
    g_free(walk);
}

SnugFind *
snug_walk_get_root(const SnugWalk *walk)
{
    return walk->root;
}
