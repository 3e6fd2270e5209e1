#include "base/json.h"
#include "base/names.h"
#include "files/draft.h"
#include "project/project-file.h"
#include "project/project-format.h"

/* One line for each edit and each step of a clip, so that a change is a small diff. */
enum { SPREAD_DEPTH = 4 };

typedef struct {
    SnugJsonWriter *json;
    const char *folder;     /* NULL keeps paths absolute */
    const char *folder_key; /* the same, for keys */
} Saver;

static char *
stored_path(const char *path, const char *folder)
{
    char *stored = folder ? snug_path_relative(path, folder) : g_strdup(path);
    /* On loading, a backslash is taken for Windows' separator. */
    if (g_utf8_validate(stored, -1, NULL) && (G_DIR_SEPARATOR == '\\' || !strchr(stored, '\\')))
        return stored;
    GString *escaped = g_string_append_uri_escaped(g_string_new(SNUG_ESCAPED_PATH_MARK), stored, "/", FALSE);
    g_free(stored);
    return g_string_free(escaped, FALSE);
}

static void
put_path(const Saver *saver, const char *key, const char *path, const char *folder)
{
    g_autofree char *stored = stored_path(path, folder);
    snug_json_put_string(saver->json, key, stored);
}

static void
put_values(const Saver *saver, const char *key, const SnugValues *values)
{
    if (!values)
        return;
    snug_json_begin_object(saver->json, key);
    for (guint i = 0; i < values->count; i++) {
        const SnugSetting *setting = values->items[i].setting;
        const char *text = values->items[i].text;
        if (setting->type == SNUG_TYPE_TOGGLE)
            snug_json_put_boolean(saver->json, setting->key, g_str_equal(text, "true"));
        else if (setting->type == SNUG_TYPE_NUMBER && g_ascii_isdigit(*text))
            snug_json_put_int(saver->json, setting->key, g_ascii_strtoll(text, NULL, 10));
        else if (snug_setting_is_path(setting) && *text)
            put_path(saver, setting->key, text, saver->folder);
        else
            snug_json_put_string(saver->json, setting->key, text);
    }
    snug_json_end(saver->json);
}

static gboolean
put_edit(gpointer key, gpointer values, gpointer saver)
{
    put_values(saver, key, values);
    return FALSE;
}

/* Sorted as they are stored, so that the order is the same wherever the project lies. */
static void
put_edits(Saver *saver, GHashTable *edits)
{
    g_autoptr(GTree) sorted = g_tree_new_full(snug_name_compare_keys, NULL, g_free, NULL);
    GHashTableIter iter;
    gpointer key = NULL, values = NULL;
    g_hash_table_iter_init(&iter, edits);
    while (g_hash_table_iter_next(&iter, &key, &values))
        g_tree_insert(sorted, stored_path(key, saver->folder_key), values);
    snug_json_begin_object(saver->json, "edits");
    g_tree_foreach(sorted, put_edit, saver);
    snug_json_end(saver->json);
}

static void
put_step(const Saver *saver, const SnugStepSpec *step)
{
    snug_json_begin_object(saver->json, NULL);
    put_path(saver, "frame", step->key, saver->folder_key);
    if (step->hold != 1)
        snug_json_put_int(saver->json, "hold", step->hold);
    if (step->label)
        snug_json_put_string(saver->json, "label", step->label);
    if (step->event)
        snug_json_put_string(saver->json, "event", step->event);
    snug_json_end(saver->json);
}

static void
put_clips(const Saver *saver, const GPtrArray *clips)
{
    snug_json_begin_array(saver->json, "clips");
    for (guint i = 0; i < clips->len; i++) {
        const SnugClipSpec *clip = clips->pdata[i];
        snug_json_begin_object(saver->json, NULL);
        snug_json_put_string(saver->json, "name", clip->name);
        if (clip->follows)
            snug_json_put_string(saver->json, "follows", clip->follows);
        snug_json_put_number(saver->json, "rate", clip->rate);
        if (clip->playback != SNUG_PLAY_LOOP)
            snug_json_put_string(saver->json, "playback", snug_playback_ids[clip->playback]);
        snug_json_begin_array(saver->json, "steps");
        for (guint step = 0; step < clip->steps->len; step++)
            put_step(saver, &g_array_index(clip->steps, SnugStepSpec, step));
        snug_json_end(saver->json);
        snug_json_end(saver->json);
    }
    snug_json_end(saver->json);
}

static void
put_atlas(Saver *saver, const SnugAtlasSpec *spec)
{
    snug_json_begin_object(saver->json, NULL);
    put_values(saver, "settings", spec->values);
    snug_json_begin_array(saver->json, "sources");
    for (guint i = 0; i < spec->sources->len; i++)
        put_path(saver, NULL, spec->sources->pdata[i], saver->folder);
    snug_json_end(saver->json);
    if (g_hash_table_size(spec->edits) > 0)
        put_edits(saver, spec->edits);
    if (spec->clips->len > 0) {
        snug_json_set_spread(saver->json, SPREAD_DEPTH + 2);
        put_clips(saver, spec->clips);
        snug_json_set_spread(saver->json, SPREAD_DEPTH);
    }
    snug_json_end(saver->json);
}

GBytes *
snug_project_to_bytes(const SnugProject *project, const char *path)
{
    g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(absolute) : NULL;
    g_autofree char *folder_key = path ? snug_key_for_path(folder) : NULL;
    Saver saver = {snug_json_writer_new(SPREAD_DEPTH), folder, folder_key};
    snug_json_put_int(saver.json, "snugsheet", SNUG_PROJECT_VERSION);
    if (project->output)
        put_path(&saver, "output", project->output, folder);
    put_values(&saver, "settings", project->values);
    snug_json_begin_array(saver.json, "atlases");
    for (guint i = 0; i < project->atlases->len; i++)
        put_atlas(&saver, snug_project_atlas(project, i));
    return snug_json_writer_finish(saver.json);
}

char *
snug_project_layout_path(const SnugProject *project)
{
    return project->path ? g_strconcat(project->path, "-layout", NULL) : NULL;
}

static gboolean
copy_layout(const SnugProject *from, const SnugProject *to, GError **error)
{
    g_autofree char *old_path = snug_project_layout_path(from);
    g_autofree char *new_path = snug_project_layout_path(to);
    if (!old_path || g_str_equal(old_path, new_path) || !g_file_test(old_path, G_FILE_TEST_EXISTS))
        return TRUE;
    g_autoptr(GBytes) layout = snug_read_document(old_path, error);
    return layout && snug_write_document(new_path, layout, error);
}

SnugProject *
snug_project_save(const SnugProject *project, const char *path, GError **error)
{
    g_autoptr(SnugProject) saved = snug_project_copy(project);
    g_free(saved->path);
    saved->path = g_canonicalize_filename(path, NULL);
    g_autoptr(GBytes) text = snug_project_to_bytes(saved, saved->path);
    if (!copy_layout(project, saved, error) || !snug_write_document(saved->path, text, error))
        return NULL;
    return g_steal_pointer(&saved);
}
