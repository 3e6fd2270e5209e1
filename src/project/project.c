/* Making, copying, comparing and reading projects. */
#include "project/project-file.h"
#include "project/values.h"

char *
snug_key_for_path(const char *path)
{
    gboolean may_differ = !g_str_is_ascii(path) && g_utf8_validate(path, -1, NULL);
    return may_differ ? g_utf8_normalize(path, -1, G_NORMALIZE_NFC) : g_strdup(path);
}

static void
clear_step(gpointer data)
{
    SnugStepSpec *step = data;
    g_free(step->key);
    g_free(step->label);
    g_free(step->event);
}

SnugClipSpec *
snug_clip_spec_new(const char *name, const char *follows, double rate, SnugPlayback playback)
{
    SnugClipSpec *clip = g_atomic_rc_box_new(SnugClipSpec);
    *clip = (SnugClipSpec){g_strdup(name), g_strdup(follows), rate, playback,
                           g_array_new(FALSE, FALSE, sizeof(SnugStepSpec))};
    g_array_set_clear_func(clip->steps, clear_step);
    return clip;
}

static char *
copy_unless_empty(const char *text)
{
    return text && *text ? g_strdup(text) : NULL;
}

void
snug_clip_spec_add_step(SnugClipSpec *clip, const char *key, int hold, const char *label, const char *event)
{
    SnugStepSpec step = {g_strdup(key), hold, copy_unless_empty(label), copy_unless_empty(event)};
    g_array_append_val(clip->steps, step);
}

SnugClipSpec *
snug_clip_spec_ref(SnugClipSpec *clip)
{
    return g_atomic_rc_box_acquire(clip);
}

static void
clear_clip(gpointer data)
{
    SnugClipSpec *clip = data;
    g_free(clip->name);
    g_free(clip->follows);
    g_array_unref(clip->steps);
}

void
snug_clip_spec_unref(SnugClipSpec *clip)
{
    g_atomic_rc_box_release_full(clip, clear_clip);
}

SnugAtlasSpec *
snug_atlas_spec_new(void)
{
    SnugAtlasSpec *spec = g_new0(SnugAtlasSpec, 1);
    spec->sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_ref_string_release);
    spec->edits = g_hash_table_new_full(g_str_hash, g_str_equal, (GDestroyNotify)g_ref_string_release,
                                        (GDestroyNotify)snug_values_unref);
    spec->clips = g_ptr_array_new_with_free_func((GDestroyNotify)snug_clip_spec_unref);
    return spec;
}

SnugAtlasSpec *
snug_atlas_spec_copy(const SnugAtlasSpec *spec)
{
    SnugAtlasSpec *copy = snug_atlas_spec_new();
    copy->values = snug_values_ref(spec->values);
    for (guint i = 0; i < spec->sources->len; i++)
        g_ptr_array_add(copy->sources, g_ref_string_acquire(spec->sources->pdata[i]));
    for (guint i = 0; i < spec->clips->len; i++)
        g_ptr_array_add(copy->clips, snug_clip_spec_ref(spec->clips->pdata[i]));
    GHashTableIter edits;
    gpointer key = NULL, values = NULL;
    g_hash_table_iter_init(&edits, spec->edits);
    while (g_hash_table_iter_next(&edits, &key, &values))
        g_hash_table_insert(copy->edits, g_ref_string_acquire(key), snug_values_ref(values));
    return copy;
}

void
snug_atlas_spec_put_edit(SnugAtlasSpec *spec, const char *key, SnugValues *values)
{
    if (values)
        g_hash_table_replace(spec->edits, g_ref_string_new(key), snug_values_ref(values));
    else
        g_hash_table_remove(spec->edits, key);
}

void
snug_atlas_spec_free(SnugAtlasSpec *spec)
{
    snug_values_unref(spec->values);
    g_ptr_array_unref(spec->sources);
    g_hash_table_unref(spec->edits);
    g_ptr_array_unref(spec->clips);
    g_free(spec);
}

static SnugProject *
new_without_atlases(void)
{
    SnugProject *project = g_atomic_rc_box_new0(SnugProject);
    project->atlases = g_ptr_array_new_with_free_func((GDestroyNotify)snug_atlas_spec_free);
    return project;
}

SnugProject *
snug_project_new(void)
{
    SnugProject *project = new_without_atlases();
    g_ptr_array_add(project->atlases, snug_atlas_spec_new());
    return project;
}

SnugProject *
snug_project_copy(const SnugProject *project)
{
    SnugProject *copy = new_without_atlases();
    copy->path = g_strdup(project->path);
    copy->output = g_strdup(project->output);
    copy->values = snug_values_ref(project->values);
    for (guint i = 0; i < project->atlases->len; i++)
        g_ptr_array_add(copy->atlases, snug_atlas_spec_copy(snug_project_atlas(project, i)));
    return copy;
}

SnugProject *
snug_project_ref(SnugProject *project)
{
    return g_atomic_rc_box_acquire(project);
}

static void
clear_project(gpointer data)
{
    SnugProject *project = data;
    g_free(project->path);
    g_free(project->output);
    snug_values_unref(project->values);
    g_ptr_array_unref(project->atlases);
}

void
snug_project_unref(SnugProject *project)
{
    g_atomic_rc_box_release_full(project, clear_project);
}

static gboolean
clips_equal(gconstpointer first, gconstpointer second)
{
    const SnugClipSpec *a = first, *b = second;
    if (!g_str_equal(a->name, b->name) || g_strcmp0(a->follows, b->follows) != 0 || a->rate != b->rate ||
        a->playback != b->playback || a->steps->len != b->steps->len)
        return FALSE;
    for (guint i = 0; i < a->steps->len; i++) {
        const SnugStepSpec *p = &g_array_index(a->steps, SnugStepSpec, i);
        const SnugStepSpec *q = &g_array_index(b->steps, SnugStepSpec, i);
        if (!g_str_equal(p->key, q->key) || p->hold != q->hold || g_strcmp0(p->label, q->label) != 0 ||
            g_strcmp0(p->event, q->event) != 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean
lists_equal(const GPtrArray *a, const GPtrArray *b, GEqualFunc equal)
{
    if (a->len != b->len)
        return FALSE;
    for (guint i = 0; i < a->len; i++)
        if (a->pdata[i] != b->pdata[i] && !equal(a->pdata[i], b->pdata[i]))
            return FALSE;
    return TRUE;
}

static gboolean
differs_in(gpointer key, gpointer values, gpointer other_edits)
{
    return !snug_values_equal(values, g_hash_table_lookup(other_edits, key));
}

static gboolean
specs_equal(gconstpointer first, gconstpointer second)
{
    const SnugAtlasSpec *a = first, *b = second;
    return snug_values_equal(a->values, b->values) && lists_equal(a->sources, b->sources, g_str_equal) &&
           lists_equal(a->clips, b->clips, clips_equal) &&
           g_hash_table_size(a->edits) == g_hash_table_size(b->edits) &&
           !g_hash_table_find(a->edits, differs_in, b->edits);
}

gboolean
snug_project_equal(const SnugProject *a, const SnugProject *b)
{
    return a == b || (g_strcmp0(a->output, b->output) == 0 && snug_values_equal(a->values, b->values) &&
                      lists_equal(a->atlases, b->atlases, specs_equal));
}

gboolean
snug_project_has_sources(const SnugProject *project)
{
    for (guint i = 0; i < project->atlases->len; i++)
        if (snug_project_atlas(project, i)->sources->len > 0)
            return TRUE;
    return FALSE;
}

void
snug_project_apply_edits(const SnugProject *project, SnugWhere where, SnugSettings *settings)
{
    GHashTable *edits = snug_project_atlas(project, where.atlas)->edits;
    snug_values_apply(g_hash_table_lookup(edits, where.key), SNUG_AT_FOLDER | SNUG_AT_SPRITE, settings);
}

void
snug_project_resolve(const SnugProject *project, SnugWhere where, SnugSettings *settings)
{
    const SnugScope anywhere = SNUG_AT_PROJECT | SNUG_AT_ATLAS | SNUG_AT_FOLDER | SNUG_AT_SPRITE;
    *settings = *snug_settings_defaults();
    snug_values_apply(project->values, anywhere, settings);
    if (where.atlas < 0)
        return;
    const SnugAtlasSpec *spec = snug_project_atlas(project, where.atlas);
    snug_values_apply(spec->values, anywhere, settings);
    if (!where.key)
        return;
    for (const char *end = where.key + 1; end[-1]; end++)
        if (!*end || G_IS_DIR_SEPARATOR(*end)) {
            g_autofree char *ancestor = g_strndup(where.key, (gsize)(end - where.key));
            snug_values_apply(g_hash_table_lookup(spec->edits, ancestor), anywhere, settings);
        }
}

const char *
snug_project_get_own(const SnugProject *project, SnugWhere where, const char *setting)
{
    const SnugValues *values = project->values;
    if (where.atlas >= 0) {
        const SnugAtlasSpec *spec = snug_project_atlas(project, where.atlas);
        values = where.key ? g_hash_table_lookup(spec->edits, where.key) : spec->values;
    }
    return snug_values_get(values, snug_setting_find(setting));
}

char *
snug_atlas_name_for_folder(const char *folder)
{
    g_autofree char *shown = g_filename_display_basename(folder);
    for (char *c = shown; *c; c++)
        if (g_ascii_iscntrl(*c) || strchr("/\\:*?\"<>|", *c) || (c == shown && *c == '.'))
            *c = '_';
    return g_utf8_normalize(shown, -1, G_NORMALIZE_NFC);
}

char *
snug_project_atlas_name(const SnugProject *project, guint atlas)
{
    const char *name = snug_project_get_own(project, (SnugWhere){(int)atlas}, "name");
    if (name && *name)
        return g_strdup(name);
    const GPtrArray *sources = snug_project_atlas(project, atlas)->sources;
    for (guint i = 0; i < sources->len; i++)
        if (g_file_test(sources->pdata[i], G_FILE_TEST_IS_DIR))
            return snug_atlas_name_for_folder(sources->pdata[i]);
    return g_strdup("atlas");
}
