/* Adding, removing, moving and relinking sources. Each goes through an atlas once, however many it is given.
 */
#include "base/names.h"
#include "project/values.h"

static GHashTable *
new_path_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static gboolean
is_held(gpointer path, gpointer, gpointer table)
{
    return snug_path_find_holder(table, path) != NULL;
}

static GHashTable *
list_sources(const SnugAtlasSpec *spec)
{
    GHashTable *listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < spec->sources->len; i++)
        g_hash_table_add(listed, spec->sources->pdata[i]);
    return listed;
}

void
snug_project_add_sources(SnugProject *draft, guint atlas, const char *const *paths)
{
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    gboolean was_empty = spec->sources->len == 0;
    g_autoptr(GHashTable) listed = list_sources(spec);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        g_autofree char *path = g_canonicalize_filename(*paths, NULL);
        if (g_hash_table_size(spec->edits) > 0)
            g_ptr_array_add(keys, snug_key_for_path(path));
        if (!g_hash_table_contains(listed, path)) {
            char *source = g_ref_string_new(path);
            g_ptr_array_add(spec->sources, source);
            g_hash_table_add(listed, source);
        }
    }
    snug_project_set_at_keys(draft, atlas, (const char *const *)keys->pdata, keys->len, "exclude", "false",
                             NULL);
    if (was_empty) {
        g_autofree char *name = snug_project_atlas_name(draft, atlas);
        snug_project_set(draft, (SnugWhere){(int)atlas}, "name", name, NULL);
    }
}

void
snug_project_add_source(SnugProject *draft, guint atlas, const char *path)
{
    snug_project_add_sources(draft, atlas, (const char *const[]){path, NULL});
}

/* Returns the keys of the sources that stay. */
static GHashTable *
drop_sources(SnugAtlasSpec *spec, GHashTable *keys)
{
    GHashTable *staying = new_path_set();
    g_autoptr(GPtrArray) sources = g_steal_pointer(&spec->sources);
    spec->sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release);
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *key = snug_key_for_path(sources->pdata[i]);
        if (!snug_path_find_holder(keys, key)) {
            g_ptr_array_add(spec->sources, g_ref_string_acquire(sources->pdata[i]));
            g_hash_table_add(staying, g_steal_pointer(&key));
        }
    }
    return staying;
}

void
snug_project_remove_sources(SnugProject *draft, guint atlas, const char *const *keys, guint count)
{
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    g_autoptr(GHashTable) removed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++)
        g_hash_table_add(removed, (gpointer)keys[i]);
    g_autoptr(GHashTable) staying = drop_sources(spec, removed);

    g_autoptr(GPtrArray) excluded = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        if (snug_path_find_holder(staying, keys[i])) {
            g_ptr_array_add(excluded, (gpointer)keys[i]);
            g_hash_table_remove(removed, keys[i]);
        }
    }
    g_hash_table_foreach_remove(spec->edits, is_held, removed);
    snug_project_set_at_keys(draft, atlas, (const char *const *)excluded->pdata, excluded->len, "exclude",
                             "true", NULL);
}

/* `moves` maps old paths to new ones. Where `path` goes, or NULL if it stays. */
static char *
moved(const char *path, GHashTable *moves)
{
    const char *start = snug_path_find_holder(moves, path);
    return start ? g_build_filename(g_hash_table_lookup(moves, start), snug_path_below(path, start), NULL)
                 : NULL;
}

/* Copies the edits that move to their new keys. Returns whether there were any. */
static gboolean
copy_edits(GHashTable *edits, GHashTable *moves, SnugAtlasSpec *to)
{
    gboolean found = FALSE;
    GHashTableIter iter;
    gpointer old_key = NULL, values = NULL;
    g_hash_table_iter_init(&iter, edits);
    while (g_hash_table_iter_next(&iter, &old_key, &values)) {
        g_autofree char *key = moved(old_key, moves);
        if (key)
            snug_atlas_spec_put_edit(to, key, values);
        found |= key != NULL;
    }
    return found;
}

/* The clip with its steps moved, or NULL if none of them moves. */
static SnugClipSpec *
moved_clip(const SnugClipSpec *clip, GHashTable *moves)
{
    g_autoptr(SnugClipSpec) copy = snug_clip_spec_new(clip->name, clip->follows, clip->rate, clip->playback);
    gboolean found = FALSE;
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugStepSpec *step = &g_array_index(clip->steps, SnugStepSpec, i);
        g_autofree char *key = moved(step->key, moves);
        snug_clip_spec_add_step(copy, key ? key : step->key, step->hold, step->label, step->event);
        found |= key != NULL;
    }
    return found ? g_steal_pointer(&copy) : NULL;
}

static void
copy_clips(const SnugAtlasSpec *from, GHashTable *moves, SnugAtlasSpec *to)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < to->clips->len; i++)
        g_hash_table_add(names, ((const SnugClipSpec *)to->clips->pdata[i])->name);
    for (guint i = 0; i < from->clips->len; i++) {
        const SnugClipSpec *clip = from->clips->pdata[i];
        SnugClipSpec *copy = g_hash_table_contains(names, clip->name) ? NULL : moved_clip(clip, moves);
        if (copy)
            g_ptr_array_add(to->clips, copy);
    }
}

/* Whatever the sprite's old folders gave it is now given at the sprite itself. */
static void
keep_inherited(SnugProject *draft, guint from, guint to, const char *key)
{
    SnugSettings in_atlas, at_key;
    snug_project_resolve(draft, (SnugWhere){(int)from}, &in_atlas);
    snug_project_resolve(draft, (SnugWhere){(int)from, key}, &at_key);
    for (guint i = 0; i < snug_setting_count(); i++) {
        const SnugSetting *setting = snug_setting_at(i);
        if (!(setting->scope & (SNUG_AT_FOLDER | SNUG_AT_SPRITE)))
            continue;
        g_autofree char *general = snug_settings_format(&in_atlas, setting);
        g_autofree char *own = snug_settings_format(&at_key, setting);
        if (!g_str_equal(general, own))
            snug_project_set(draft, (SnugWhere){(int)to, key}, setting->key, own, NULL);
    }
}

/* A source that stands alone is named without its old folders, so a prefix puts them back. */
static void
keep_names(SnugProject *draft, SnugWhere where, SnugMovedSource source)
{
    SnugSettings settings;
    snug_project_resolve(draft, where, &settings);
    gboolean is_folder = g_file_test(source.path, G_FILE_TEST_IS_DIR);
    const char *slash = strrchr(source.name, '/');
    if (!settings.name_folders || (is_folder ? !*source.name : !slash))
        return;
    int length = (int)(is_folder ? strlen(source.name) : (gsize)(slash - source.name));
    g_autofree char *prefix = g_strdup_printf("%s%.*s/", settings.name_prefix, length, source.name);
    snug_project_set(draft, where, "name-prefix", prefix, NULL);
    snug_project_set(draft, where, "prefix-folder", "false", NULL);
}

void
snug_project_move_sources(SnugProject *draft, guint from, guint to, const SnugMovedSource *sources,
                          guint count)
{
    if (from == to)
        return;
    SnugAtlasSpec *old_spec = snug_project_atlas(draft, from), *new_spec = snug_project_atlas(draft, to);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) in_place = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(keys, snug_key_for_path(sources[i].path));
        g_hash_table_add(in_place, keys->pdata[i]);
    }
    copy_edits(old_spec->edits, in_place, new_spec);
    copy_clips(old_spec, in_place, new_spec);

    g_autoptr(GHashTable) listed = list_sources(new_spec);
    g_autoptr(GPtrArray) added = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; i < count; i++) {
        SnugWhere where = {(int)to, keys->pdata[i]};
        keep_inherited(draft, from, to, where.key);
        gboolean is_coming_back = snug_path_find_holder(listed, sources[i].path) != NULL;
        if (is_coming_back) {
            snug_project_set(draft, where, "exclude", "false", NULL);
            snug_project_set(draft, where, "name-prefix", NULL, NULL);
        } else {
            g_ptr_array_add(added, (gpointer)sources[i].path);
            keep_names(draft, where, sources[i]);
        }
    }
    if (added->len > 0)
        snug_project_add_sources(draft, to, (const char *const *)added->pdata);
    snug_project_remove_sources(draft, from, (const char *const *)keys->pdata, keys->len);
}

static gboolean
relink_atlas(SnugAtlasSpec *spec, GHashTable *paths, GHashTable *keys)
{
    gboolean found = FALSE;
    for (guint i = 0; i < spec->sources->len; i++) {
        g_autofree char *path = moved(spec->sources->pdata[i], paths);
        if (path) {
            g_ref_string_release(spec->sources->pdata[i]);
            spec->sources->pdata[i] = g_ref_string_new(path);
            found = TRUE;
        }
    }
    for (guint i = 0; i < spec->clips->len; i++) {
        SnugClipSpec *clip = moved_clip(spec->clips->pdata[i], keys);
        if (clip) {
            snug_clip_spec_unref(spec->clips->pdata[i]);
            spec->clips->pdata[i] = clip;
            found = TRUE;
        }
    }
    /* By way of a copy, since a new key may lie inside an old one. */
    g_autoptr(SnugAtlasSpec) before = snug_atlas_spec_copy(spec);
    if (g_hash_table_foreach_remove(spec->edits, is_held, keys) > 0)
        found |= copy_edits(before->edits, keys, spec);
    return found;
}

/* `touched` holds paths, and `above` all their folders. */
static gboolean
meets(GHashTable *touched, GHashTable *above, const char *path)
{
    return snug_path_find_holder(touched, path) || g_hash_table_contains(above, path);
}

static void
touch(GHashTable *touched, GHashTable *above, const char *path)
{
    g_hash_table_add(touched, g_strdup(path));
    g_autofree char *ancestor = g_strdup(path);
    while (snug_path_go_up(ancestor) && !g_hash_table_contains(above, ancestor))
        g_hash_table_add(above, g_strdup(ancestor));
}

/* Follows the renames from `*next` up to the first that depends on one of them, all at once. */
static gboolean
follow_independent(SnugProject *draft, const GPtrArray *renames, guint *next)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) touched = new_path_set();
    g_autoptr(GHashTable) above = new_path_set();
    for (; *next < renames->len; *next += 2) {
        char *old_path = renames->pdata[*next], *new_path = renames->pdata[*next + 1];
        if (meets(touched, above, old_path) || meets(touched, above, new_path))
            break;
        touch(touched, above, old_path);
        touch(touched, above, new_path);
        g_hash_table_insert(paths, old_path, new_path);
        g_hash_table_insert(keys, snug_key_for_path(old_path), snug_key_for_path(new_path));
    }
    gboolean found = FALSE;
    for (guint i = 0; i < draft->atlases->len; i++)
        found |= relink_atlas(snug_project_atlas(draft, i), paths, keys);
    return found;
}

gboolean
snug_project_follow_renames(SnugProject *draft, const GPtrArray *renames)
{
    gboolean found = FALSE;
    for (guint next = 0; next < renames->len;)
        found |= follow_independent(draft, renames, &next);
    return found;
}

gboolean
snug_project_relink(SnugProject *draft, const char *old_path, const char *new_path)
{
    g_autoptr(GPtrArray) renames = g_ptr_array_new();
    g_ptr_array_add(renames, (gpointer)old_path);
    g_ptr_array_add(renames, (gpointer)new_path);
    return snug_project_follow_renames(draft, renames);
}
