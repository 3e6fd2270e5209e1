#include "base/names.h"
#include "project/values.h"

static void
put_edit(SnugAtlasSpec *spec, const char *key, SnugValues *values)
{
    if (values)
        g_hash_table_replace(spec->edits, g_ref_string_new(key), values);
    else
        g_hash_table_remove(spec->edits, key);
}

static void
store(SnugProject *draft, SnugWhere where, const SnugSetting *setting, const char *text)
{
    SnugAtlasSpec *spec = where.atlas >= 0 ? snug_project_atlas(draft, where.atlas) : NULL;
    if (spec && where.key)
        put_edit(spec, where.key,
                 snug_values_with(g_hash_table_lookup(spec->edits, where.key), setting, text));
    else
        snug_values_replace(spec ? &spec->values : &draft->values, setting, text);
}

gboolean
snug_project_set(SnugProject *draft, SnugWhere where, const char *key, const char *value, GError **error)
{
    const SnugSetting *setting = snug_setting_find(key);
    g_return_val_if_fail(setting != NULL, FALSE);

    g_autofree char *text = NULL;
    SnugSettings settings = *snug_settings_defaults();
    if (value) {
        if (!snug_settings_parse(&settings, setting, value, error))
            return FALSE;
        text = snug_settings_format(&settings, setting);
    }
    store(draft, where, setting, NULL);
    snug_project_resolve(draft, where, &settings);
    g_autofree char *inherited = snug_settings_format(&settings, setting);
    if (text && !g_str_equal(text, inherited))
        store(draft, where, setting, text);
    return TRUE;
}

void
snug_project_set_output(SnugProject *draft, const char *folder)
{
    g_free(draft->output);
    draft->output = folder ? g_canonicalize_filename(folder, NULL) : NULL;
}

void
snug_project_add_sources(SnugProject *draft, guint atlas, const char *const *paths)
{
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    gboolean was_empty = spec->sources->len == 0;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < spec->sources->len; i++)
        g_hash_table_add(listed, spec->sources->pdata[i]);

    for (; *paths; paths++) {
        g_autofree char *path = g_canonicalize_filename(*paths, NULL);
        g_autofree char *key = snug_key_for_path(path);
        if (g_hash_table_size(spec->edits) > 0)
            snug_project_set(draft, (SnugWhere){(int)atlas, key}, "exclude", "false", NULL);
        if (!g_hash_table_contains(listed, path)) {
            char *source = g_ref_string_new(path);
            g_ptr_array_add(spec->sources, source);
            g_hash_table_add(listed, source);
        }
    }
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

static gboolean
is_below(gpointer key, gpointer values, gpointer folder)
{
    return snug_path_below(key, folder) != NULL;
}

void
snug_project_remove_source(SnugProject *draft, guint atlas, const char *key)
{
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    gboolean comes_with_folder = FALSE;
    for (guint i = spec->sources->len; i-- > 0;) {
        const char *path = spec->sources->pdata[i];
        g_autofree char *normal = g_str_is_ascii(path) ? NULL : snug_key_for_path(path);
        const char *source_key = normal ? normal : path;
        if (snug_path_below(source_key, key))
            g_ptr_array_remove_index(spec->sources, i);
        else if (snug_path_below(key, source_key))
            comes_with_folder = TRUE;
    }
    if (comes_with_folder)
        snug_project_set(draft, (SnugWhere){(int)atlas, key}, "exclude", "true", NULL);
    else
        g_hash_table_foreach_remove(spec->edits, is_below, (gpointer)key);
}

/* `path` with its start changed from `old_start` to `new_start`, or NULL if it lies elsewhere. */
static char *
moved(const char *path, const char *old_start, const char *new_start)
{
    const char *rest = snug_path_below(path, old_start);
    return rest ? g_build_filename(new_start, rest, NULL) : NULL;
}

/* Copies the edits at or below `old_key` so that they lie below `new_key`. Returns whether there were any. */
static gboolean
copy_edits(const SnugAtlasSpec *from, const char *old_key, SnugAtlasSpec *to, const char *new_key)
{
    gboolean found = FALSE;
    g_autoptr(GList) keys = g_hash_table_get_keys(from->edits);
    for (GList *link = keys; link; link = link->next) {
        g_autofree char *key = moved(link->data, old_key, new_key);
        if (key)
            put_edit(to, key, snug_values_ref(g_hash_table_lookup(from->edits, link->data)));
        found |= key != NULL;
    }
    return found;
}

/* The clip with its steps moved, or NULL if none lies at or below `old_key`. */
static SnugClipSpec *
moved_clip(const SnugClipSpec *clip, const char *old_key, const char *new_key)
{
    g_autoptr(SnugClipSpec) copy = snug_clip_spec_new(clip->name, clip->follows, clip->rate, clip->playback);
    gboolean found = FALSE;
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugStepSpec *step = &g_array_index(clip->steps, SnugStepSpec, i);
        g_autofree char *key = moved(step->key, old_key, new_key);
        snug_clip_spec_add_step(copy, key ? key : step->key, step->hold, step->label, step->event);
        found |= key != NULL;
    }
    return found ? g_steal_pointer(&copy) : NULL;
}

static gboolean
has_clip(const SnugAtlasSpec *spec, const char *name)
{
    for (guint i = 0; i < spec->clips->len; i++)
        if (g_str_equal(((const SnugClipSpec *)spec->clips->pdata[i])->name, name))
            return TRUE;
    return FALSE;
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
        g_autofree char *general = snug_settings_format(&in_atlas, setting);
        g_autofree char *own = snug_settings_format(&at_key, setting);
        if ((setting->scope & (SNUG_AT_FOLDER | SNUG_AT_SPRITE)) && !g_str_equal(general, own))
            snug_project_set(draft, (SnugWhere){(int)to, key}, setting->key, own, NULL);
    }
}

/* A source that stands alone is named without its old folders, so a prefix puts them back. */
static void
keep_names(SnugProject *draft, SnugWhere where, const char *path, const char *name)
{
    SnugSettings settings;
    snug_project_resolve(draft, where, &settings);
    gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    const char *slash = strrchr(name, '/');
    if (!settings.name_folders || (is_folder ? !*name : !slash))
        return;
    int length = (int)(is_folder ? strlen(name) : (gsize)(slash - name));
    g_autofree char *prefix = g_strdup_printf("%s%.*s/", settings.name_prefix, length, name);
    snug_project_set(draft, where, "name-prefix", prefix, NULL);
    snug_project_set(draft, where, "prefix-folder", "false", NULL);
}

void
snug_project_move_source(SnugProject *draft, guint from, guint to, const char *path, const char *name)
{
    SnugAtlasSpec *old_spec = snug_project_atlas(draft, from), *new_spec = snug_project_atlas(draft, to);
    g_autofree char *key = snug_key_for_path(path);
    if (from == to)
        return;
    copy_edits(old_spec, key, new_spec, key);
    keep_inherited(draft, from, to, key);
    for (guint i = 0; i < old_spec->clips->len; i++) {
        g_autoptr(SnugClipSpec) clip = moved_clip(old_spec->clips->pdata[i], key, key);
        if (clip && !has_clip(new_spec, clip->name))
            snug_project_put_clip(draft, to, NULL, clip);
    }

    gboolean is_coming_back = FALSE;
    for (guint i = 0; i < new_spec->sources->len; i++)
        is_coming_back |= snug_path_below(path, new_spec->sources->pdata[i]) != NULL;
    SnugWhere where = {(int)to, key};
    if (is_coming_back) {
        snug_project_set(draft, where, "exclude", "false", NULL);
        snug_project_set(draft, where, "name-prefix", NULL, NULL);
    } else {
        snug_project_add_source(draft, to, path);
        keep_names(draft, where, path, name);
    }
    snug_project_remove_source(draft, from, key);
}

static gboolean
relink_atlas(SnugProject *draft, guint atlas, const char *old_path, const char *new_path)
{
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    g_autofree char *old_key = snug_key_for_path(old_path);
    g_autofree char *new_key = snug_key_for_path(new_path);
    gboolean found = FALSE;
    for (guint i = 0; i < spec->sources->len; i++) {
        g_autofree char *path = moved(spec->sources->pdata[i], old_path, new_path);
        if (path) {
            g_ref_string_release(spec->sources->pdata[i]);
            spec->sources->pdata[i] = g_ref_string_new(path);
            found = TRUE;
        }
    }
    /* By way of a copy, since one of the two may lie inside the other. */
    g_autoptr(SnugProject) aside = snug_project_new();
    if (copy_edits(spec, old_key, snug_project_atlas(aside, 0), new_key)) {
        g_hash_table_foreach_remove(spec->edits, is_below, old_key);
        found |= copy_edits(snug_project_atlas(aside, 0), new_key, spec, new_key);
    }
    for (guint i = 0; i < spec->clips->len; i++) {
        g_autoptr(SnugClipSpec) clip = moved_clip(spec->clips->pdata[i], old_key, new_key);
        if (clip)
            snug_project_put_clip(draft, atlas, spec->clips->pdata[i], clip);
        found |= clip != NULL;
    }
    return found;
}

gboolean
snug_project_relink(SnugProject *draft, const char *old_path, const char *new_path)
{
    gboolean found = FALSE;
    for (guint i = 0; i < draft->atlases->len; i++)
        found |= relink_atlas(draft, i, old_path, new_path);
    return found;
}

static gboolean
is_name_taken(const SnugProject *project, const char *name)
{
    for (guint i = 0; i < project->atlases->len; i++) {
        g_autofree char *other = snug_project_atlas_name(project, i);
        if (g_ascii_strcasecmp(other, name) == 0)
            return TRUE;
    }
    return FALSE;
}

static guint
add_named(SnugProject *draft, SnugAtlasSpec *spec, const char *wanted)
{
    g_autofree char *name = g_strdup(wanted);
    for (int number = 2; is_name_taken(draft, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", wanted, number);
    }
    g_ptr_array_add(draft->atlases, spec);
    guint index = draft->atlases->len - 1;
    snug_project_set(draft, (SnugWhere){(int)index}, "name", name, NULL);
    return index;
}

guint
snug_project_add_atlas(SnugProject *draft, const char *name)
{
    return add_named(draft, snug_atlas_spec_new(), name);
}

guint
snug_project_duplicate_atlas(SnugProject *draft, guint atlas)
{
    g_autofree char *name = snug_project_atlas_name(draft, atlas);
    return add_named(draft, snug_atlas_spec_copy(snug_project_atlas(draft, atlas)), name);
}

void
snug_project_remove_atlas(SnugProject *draft, guint atlas)
{
    g_ptr_array_remove_index(draft->atlases, atlas);
    if (draft->atlases->len == 0)
        g_ptr_array_add(draft->atlases, snug_atlas_spec_new());
}

void
snug_project_put_clip(SnugProject *draft, guint atlas, const SnugClipSpec *old_clip, SnugClipSpec *clip)
{
    GPtrArray *clips = snug_project_atlas(draft, atlas)->clips;
    guint place = clips->len;
    gboolean replaces = old_clip && g_ptr_array_find(clips, old_clip, &place);
    if (clip)
        g_ptr_array_insert(clips, (int)place++, snug_clip_spec_ref(clip));
    if (replaces)
        g_ptr_array_remove_index(clips, place);
}
