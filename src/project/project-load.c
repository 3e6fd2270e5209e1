/* Whatever is not understood is an error, since saving would otherwise lose it. */
#include "base/json.h"
#include "base/names.h"
#include "project/project-file.h"
#include "project/project-format.h"

enum { MAX_HOLD = 10000, MAX_RATE = 1000 };

/* Anything less would be saved as 0. */
#define MIN_RATE 0.000001

static gboolean
wrong_kind(GError **error, const char *key)
{
    return snug_fail(error, SNUG_ERROR_INVALID, _("“%s” holds the wrong kind of value"), key);
}

typedef struct {
    const char *key;
    JsonNodeType type;
} Member;

static gboolean
check_members(JsonObject *object, const Member *known, GError **error)
{
    g_autoptr(GList) keys = json_object_get_members(object);
    for (GList *key = keys; key; key = key->next) {
        const Member *member = known;
        while (member->key && !g_str_equal(member->key, key->data))
            member++;
        if (!member->key)
            return snug_fail(error, SNUG_ERROR_INVALID, _("“%s” is not part of a project"),
                             (char *)key->data);
        if (JSON_NODE_TYPE(json_object_get_member(object, member->key)) != member->type)
            return wrong_kind(error, member->key);
    }
    return TRUE;
}

static char *
resolve_path(const char *stored, const char *folder)
{
    g_autofree char *raw = NULL;
    if (g_str_has_prefix(stored, SNUG_ESCAPED_PATH_MARK))
        raw = g_uri_unescape_string(stored + strlen(SNUG_ESCAPED_PATH_MARK), NULL);
    return raw ? g_canonicalize_filename(raw, folder) : snug_path_resolve(stored, folder);
}

static char *
resolve_key(const char *stored, const char *folder)
{
    g_autofree char *path = resolve_path(stored, folder);
    return snug_key_for_path(path);
}

/* A list may also be written as an array. */
static gboolean
append_value(GString *text, JsonNode *node)
{
    GType type = json_node_get_value_type(node);
    if (type == G_TYPE_STRING)
        g_string_append(text, json_node_get_string(node));
    else if (type == G_TYPE_BOOLEAN)
        g_string_append(text, json_node_get_boolean(node) ? "true" : "false");
    else if (type == G_TYPE_INT64 || type == G_TYPE_DOUBLE)
        snug_append_number(text, json_node_get_double(node));
    else if (type != JSON_TYPE_ARRAY)
        return FALSE;
    for (guint i = 0; type == JSON_TYPE_ARRAY && i < json_array_get_length(json_node_get_array(node)); i++)
        if (!append_value(i ? g_string_append_c(text, ',') : text,
                          json_array_get_element(json_node_get_array(node), i)))
            return FALSE;
    return TRUE;
}

static gboolean
load_values(JsonObject *object, const char *folder, SnugValues **values, GError **error)
{
    g_autoptr(GList) keys = object ? json_object_get_members(object) : NULL;
    for (GList *key = keys; key; key = key->next) {
        const SnugSetting *setting = snug_setting_find(key->data);
        if (!setting)
            return snug_fail(error, SNUG_ERROR_INVALID, _("this version of Snugsheet has no setting “%s”"),
                             (char *)key->data);
        g_autoptr(GString) given = g_string_new(NULL);
        if (!append_value(given, json_object_get_member(object, setting->key)))
            return wrong_kind(error, setting->key);
        g_autofree char *path =
            snug_setting_is_path(setting) && given->len ? resolve_path(given->str, folder) : NULL;
        SnugSettings settings = *snug_settings_defaults();
        g_autoptr(GError) cause = NULL;
        if (!snug_settings_parse(&settings, setting, path ? path : given->str, &cause))
            return snug_fail(error, SNUG_ERROR_INVALID, "%s", cause->message);
        g_autofree char *text = snug_settings_format(&settings, setting);
        snug_values_replace(values, setting, text);
    }
    return TRUE;
}

static gboolean
load_edits(JsonObject *edits, const char *folder, SnugAtlasSpec *spec, GError **error)
{
    g_autoptr(GList) paths = edits ? json_object_get_members(edits) : NULL;
    for (GList *path = paths; path; path = path->next) {
        JsonObject *object = snug_json_get_object(edits, path->data);
        if (!object)
            return wrong_kind(error, path->data);
        g_autofree char *key = resolve_key(path->data, folder);
        SnugValues *values = snug_values_ref(g_hash_table_lookup(spec->edits, key));
        gboolean is_loaded = load_values(object, folder, &values, error);
        if (values)
            g_hash_table_replace(spec->edits, g_ref_string_new(key), values);
        if (!is_loaded)
            return FALSE;
    }
    return TRUE;
}

static guint
length_of(JsonArray *array)
{
    return array ? json_array_get_length(array) : 0;
}

static gboolean
load_step(JsonObject *step, const char *folder, SnugClipSpec *clip, GError **error)
{
    static const Member members[] = {{"frame", JSON_NODE_VALUE},
                                     {"hold", JSON_NODE_VALUE},
                                     {"label", JSON_NODE_VALUE},
                                     {"event", JSON_NODE_VALUE},
                                     {NULL}};
    const char *frame = snug_json_get_string(step, "frame");
    double hold = snug_json_get_number(step, "hold", 1);
    if (!frame || hold < 0 || hold > MAX_HOLD)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("each step of the clip “%s” needs a frame, and a hold up to %d"), clip->name,
                         MAX_HOLD);
    g_autofree char *key = resolve_key(frame, folder);
    snug_clip_spec_add_step(clip, key, (int)hold, snug_json_get_string(step, "label"),
                            snug_json_get_string(step, "event"));
    return check_members(step, members, error);
}

static gboolean
load_clip(JsonObject *object, const char *folder, SnugAtlasSpec *spec, GError **error)
{
    static const Member members[] = {{"name", JSON_NODE_VALUE},  {"follows", JSON_NODE_VALUE},
                                     {"rate", JSON_NODE_VALUE},  {"playback", JSON_NODE_VALUE},
                                     {"steps", JSON_NODE_ARRAY}, {NULL}};
    const char *name = snug_json_get_string(object, "name"),
               *playback_id = snug_json_get_string(object, "playback");
    double rate = snug_json_get_number(object, "rate", 0);
    if (!name || rate < MIN_RATE || rate > MAX_RATE)
        return snug_fail(error, SNUG_ERROR_INVALID, _("each clip needs a name, and a rate up to %d"),
                         MAX_RATE);
    guint playback = 0;
    while (playback_id && !g_str_equal(playback_id, snug_playback_ids[playback]))
        if (++playback == G_N_ELEMENTS(snug_playback_ids))
            return wrong_kind(error, "playback");

    SnugClipSpec *clip = snug_clip_spec_new(name, snug_json_get_string(object, "follows"), rate, playback);
    g_ptr_array_add(spec->clips, clip);
    JsonArray *steps = snug_json_get_array(object, "steps");
    for (guint i = 0; i < length_of(steps); i++)
        if (!load_step(snug_json_object_at(steps, i), folder, clip, error))
            return FALSE;
    return check_members(object, members, error);
}

static gboolean
load_atlas(JsonObject *object, const char *folder, SnugAtlasSpec *spec, GError **error)
{
    static const Member members[] = {{"settings", JSON_NODE_OBJECT},
                                     {"sources", JSON_NODE_ARRAY},
                                     {"edits", JSON_NODE_OBJECT},
                                     {"clips", JSON_NODE_ARRAY},
                                     {NULL}};
    if (!object)
        return wrong_kind(error, "atlases");
    JsonArray *sources = snug_json_get_array(object, "sources"),
              *clips = snug_json_get_array(object, "clips");
    if (length_of(sources) > SNUG_MAX_SPRITES)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("it lists more sources than the limit of %d sprites"),
                         SNUG_MAX_SPRITES);
    for (guint i = 0; i < length_of(sources); i++) {
        if (!snug_json_string_at(sources, i))
            return wrong_kind(error, "sources");
        g_autofree char *path = resolve_path(snug_json_string_at(sources, i), folder);
        g_ptr_array_add(spec->sources, g_ref_string_new(path));
    }
    for (guint i = 0; i < length_of(clips); i++)
        if (!load_clip(snug_json_object_at(clips, i), folder, spec, error))
            return FALSE;
    return check_members(object, members, error) &&
           load_values(snug_json_get_object(object, "settings"), folder, &spec->values, error) &&
           load_edits(snug_json_get_object(object, "edits"), folder, spec, error);
}

static gboolean
load_root(JsonObject *root, SnugProject *project, GError **error)
{
    static const Member members[] = {{"snugsheet", JSON_NODE_VALUE},
                                     {"output", JSON_NODE_VALUE},
                                     {"settings", JSON_NODE_OBJECT},
                                     {"atlases", JSON_NODE_ARRAY},
                                     {NULL}};
    double version = snug_json_get_number(root, "snugsheet", 0);
    if (version < 1)
        return snug_fail(error, SNUG_ERROR_INVALID, _("this is not a Snugsheet project"));
    if (version > SNUG_PROJECT_VERSION)
        return snug_fail(error, SNUG_ERROR_REFUSED,
                         _("this project has format version %.0f, which needs a newer Snugsheet than %s"),
                         version, SNUG_VERSION);
    g_autofree char *folder = project->path ? g_path_get_dirname(project->path) : NULL;
    if (!check_members(root, members, error) ||
        !load_values(snug_json_get_object(root, "settings"), folder, &project->values, error))
        return FALSE;
    if (snug_json_get_string(root, "output"))
        project->output = resolve_path(snug_json_get_string(root, "output"), folder);

    JsonArray *atlases = snug_json_get_array(root, "atlases");
    for (guint i = 0; i < length_of(atlases); i++) {
        if (i > 0)
            g_ptr_array_add(project->atlases, snug_atlas_spec_new());
        if (!load_atlas(snug_json_object_at(atlases, i), folder, snug_project_atlas(project, i), error))
            return FALSE;
    }
    return TRUE;
}

SnugProject *
snug_project_parse(GBytes *text, const char *path, GError **error)
{
    g_autoptr(SnugProject) project = snug_project_new();
    project->path = path ? g_canonicalize_filename(path, NULL) : NULL;
    g_autoptr(JsonObject) root = snug_json_parse(text, error);
    if (root && load_root(root, project, error))
        return g_steal_pointer(&project);
    if (path)
        g_prefix_error(error, "%s: ", path);
    return NULL;
}

SnugProject *
snug_project_load(const char *path, GError **error)
{
    g_autoptr(GBytes) text = snug_read_document(path, error);
    return text ? snug_project_parse(text, path, error) : NULL;
}
