/* Edits to settings, atlases and clips. */
#include "project/values.h"

/* The value in its one spelling, or NULL. */
static gboolean
spell(const SnugSetting *setting, const char *value, char **text, GError **error)
{
    SnugSettings settings = *snug_settings_defaults();
    if (value && !snug_settings_parse(&settings, setting, value, error))
        return FALSE;
    *text = value ? snug_settings_format(&settings, setting) : NULL;
    return TRUE;
}

/* `text`, or NULL if that is what stands at `where` already. */
static const char *
unless_given_at(const SnugProject *project, SnugWhere where, const SnugSetting *setting, const char *text)
{
    SnugSettings settings;
    snug_project_resolve(project, where, &settings);
    g_autofree char *given = snug_settings_format(&settings, setting);
    return g_strcmp0(text, given) == 0 ? NULL : text;
}

gboolean
snug_project_set_at_keys(SnugProject *draft, guint atlas, const char *const *keys, guint count,
                         const char *setting_key, const char *value, GError **error)
{
    const SnugSetting *setting = snug_setting_find(setting_key);
    g_return_val_if_fail(setting != NULL, FALSE);
    g_autofree char *text = NULL;
    if (!spell(setting, value, &text, error))
        return FALSE;

    /* Neighbours mostly share a folder and their edits, so each answer is kept for the next key. */
    SnugAtlasSpec *spec = snug_project_atlas(draft, atlas);
    g_autofree char *last_folder = NULL;
    g_autoptr(SnugValues) before = NULL;
    g_autoptr(SnugValues) after = NULL;
    const char *own_text = NULL;
    for (guint i = 0; i < count; i++) {
        g_autofree char *folder = g_path_get_dirname(keys[i]);
        gboolean is_new_folder = g_strcmp0(folder, last_folder) != 0;
        if (is_new_folder) {
            own_text = unless_given_at(draft, (SnugWhere){(int)atlas, folder}, setting, text);
            g_free(last_folder);
            last_folder = g_steal_pointer(&folder);
        }
        SnugValues *values = g_hash_table_lookup(spec->edits, keys[i]);
        if (is_new_folder || values != before) {
            snug_values_unref(before);
            snug_values_unref(after);
            before = snug_values_ref(values);
            after = snug_values_with(values, setting, own_text);
        }
        snug_atlas_spec_put_edit(spec, keys[i], after);
    }
    return TRUE;
}

gboolean
snug_project_set(SnugProject *draft, SnugWhere where, const char *key, const char *value, GError **error)
{
    if (where.atlas >= 0 && where.key)
        return snug_project_set_at_keys(draft, (guint)where.atlas, &where.key, 1, key, value, error);

    const SnugSetting *setting = snug_setting_find(key);
    g_return_val_if_fail(setting != NULL, FALSE);
    g_autofree char *text = NULL;
    if (!spell(setting, value, &text, error))
        return FALSE;
    SnugValues **values = where.atlas >= 0 ? &snug_project_atlas(draft, where.atlas)->values : &draft->values;
    snug_values_replace(values, setting, NULL);
    snug_values_replace(values, setting, unless_given_at(draft, where, setting, text));
    return TRUE;
}

void
snug_project_set_output(SnugProject *draft, const char *folder)
{
    g_free(draft->output);
    draft->output = folder ? g_canonicalize_filename(folder, NULL) : NULL;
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
