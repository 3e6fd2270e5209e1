#include "atlas/layout-file.h"

#include "atlas/stages.h"
#include "base/json.h"
#include "base/names.h"
#include "project/project-file.h"
#include "project/rules.h"

enum { LAYOUT_VERSION = 1, PLACE_NUMBERS = 7, SPREAD_DEPTH = 4 };

struct SnugLayoutFile {
    GMutex mutex;
    GTree *layouts; /* "ui@100" to SnugKeptLayout */
};

gboolean
snug_plan_keeps_layout(const SnugPlan *plan)
{
    gboolean is_needed = snug_settings_has_target(&plan->settings, "creator");
    return plan->project->path && (plan->settings.keep_layout || is_needed);
}

static SnugKeptLayout *
kept_layout_new(const char *rules)
{
    SnugKeptLayout *layout = g_atomic_rc_box_new(SnugKeptLayout);
    *layout = (SnugKeptLayout){g_strdup(rules), g_array_new(FALSE, FALSE, sizeof(SnugSize)),
                               g_tree_new_full(snug_name_compare_keys, NULL, g_free, g_free)};
    return layout;
}

static void
clear_kept_layout(gpointer data)
{
    SnugKeptLayout *layout = data;
    g_free(layout->rules);
    g_array_unref(layout->pages);
    g_tree_unref(layout->places);
}

void
snug_kept_layout_unref(SnugKeptLayout *layout)
{
    g_atomic_rc_box_release_full(layout, clear_kept_layout);
}

char *
snug_atlas_layout_rules(const SnugAtlas *atlas)
{
    const SnugPackOptions *options = &atlas->pack_options;
    return g_strdup_printf("%dx%d %d %d %dx%d %d %d %dx%d %d %d", options->max_size.width,
                           options->max_size.height, options->page_rule, options->square,
                           options->multiple.width, options->multiple.height, options->padding,
                           options->border, options->block.width, options->block.height, options->layout,
                           atlas->plan->settings.repack_count);
}

SnugKeptLayout *
snug_kept_layout_from_atlas(const SnugAtlas *atlas)
{
    g_autofree char *rules = snug_atlas_layout_rules(atlas);
    SnugKeptLayout *layout = kept_layout_new(rules);
    for (guint i = 0; i < atlas->pages->len; i++)
        g_array_append_val(layout->pages, snug_atlas_page(atlas, i)->size);
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        if (frame->region < 0)
            continue;
        const SnugRegion *region = snug_atlas_region(atlas, frame->region);
        SnugKeptPlace place = {region->page, region->rect, region->turn != SNUG_TURN_NONE,
                               (guint32)snug_frame_hash(frame).low};
        g_tree_insert(layout->places, g_strdup(frame->name), g_memdup2(&place, sizeof place));
    }
    return layout;
}

SnugLayoutFile *
snug_layout_file_new(void)
{
    SnugLayoutFile *file = g_atomic_rc_box_new0(SnugLayoutFile);
    g_mutex_init(&file->mutex);
    file->layouts =
        g_tree_new_full(snug_name_compare_keys, NULL, g_free, (GDestroyNotify)snug_kept_layout_unref);
    return file;
}

static void
clear_layout_file(gpointer data)
{
    SnugLayoutFile *file = data;
    g_tree_unref(file->layouts);
    g_mutex_clear(&file->mutex);
}

void
snug_layout_file_unref(SnugLayoutFile *file)
{
    g_atomic_rc_box_release_full(file, clear_layout_file);
}

static char *
section_name(const char *atlas, int scale)
{
    g_autofree char *percent = snug_scale_to_text(scale);
    return g_strconcat(atlas, "@", percent, NULL);
}

SnugKeptLayout *
snug_layout_file_find(const SnugLayoutFile *file, const char *atlas, int scale)
{
    g_autofree char *name = section_name(atlas, scale);
    return g_tree_lookup(file->layouts, name);
}

void
snug_layout_file_put(SnugLayoutFile *file, const char *atlas, int scale, SnugKeptLayout *layout)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&file->mutex);
    g_tree_insert(file->layouts, section_name(atlas, scale), g_atomic_rc_box_acquire(layout));
}

static gboolean
read_numbers(JsonNode *node, gint64 *numbers, guint count)
{
    JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    for (guint i = 0; array && json_array_get_length(array) == count && i < count; i++) {
        JsonNode *element = json_array_get_element(array, i);
        numbers[i] = json_node_get_value_type(element) == G_TYPE_INT64 ? json_node_get_int(element) : -1;
        if (numbers[i] < 0 || numbers[i] > (i + 1 == PLACE_NUMBERS ? G_MAXUINT32 : SNUG_MAX_SPRITES))
            return FALSE;
        if (i + 1 == count)
            return TRUE;
    }
    return FALSE;
}

static gboolean
read_layout(JsonArray *pages, JsonObject *places, SnugKeptLayout *layout)
{
    gint64 n[PLACE_NUMBERS];
    for (guint i = 0; i < json_array_get_length(pages); i++) {
        if (!read_numbers(json_array_get_element(pages, i), n, 2))
            return FALSE;
        g_array_append_vals(layout->pages, &(SnugSize){(int)n[0], (int)n[1]}, 1);
    }
    g_autoptr(GList) names = json_object_get_members(places);
    for (GList *name = names; name; name = name->next) {
        if (!read_numbers(json_object_get_member(places, name->data), n, PLACE_NUMBERS) ||
            n[0] >= layout->pages->len)
            return FALSE;
        SnugKeptPlace place = {
            (guint)n[0], {(int)n[1], (int)n[2], (int)n[3], (int)n[4]}, n[5] != 0, (guint32)n[6]};
        g_tree_insert(layout->places, g_strdup(name->data), g_memdup2(&place, sizeof place));
    }
    return TRUE;
}

static gboolean
read_file(GBytes *text, SnugLayoutFile *file, GError **error)
{
    g_autoptr(JsonObject) root = snug_json_parse(text, error);
    if (!root)
        return FALSE;
    JsonObject *atlases = snug_json_get_object(root, "atlases");
    if (snug_json_get_number(root, "snugsheet-layout", 0) != LAYOUT_VERSION || !atlases)
        return snug_fail(error, SNUG_ERROR_INVALID, _("this is not a layout that Snugsheet %s can read"),
                         SNUG_VERSION);
    g_autoptr(GList) names = json_object_get_members(atlases);
    for (GList *name = names; name; name = name->next) {
        JsonObject *object = snug_json_get_object(atlases, name->data),
                   *places = snug_json_get_object(object, "places");
        JsonArray *pages = snug_json_get_array(object, "pages");
        SnugKeptLayout *layout = kept_layout_new(snug_json_get_string(object, "rules"));
        g_tree_insert(file->layouts, g_strdup(name->data), layout);
        if (!layout->rules || !pages || !places || !read_layout(pages, places, layout))
            return snug_fail(error, SNUG_ERROR_INVALID, _("the layout of “%s” is damaged"),
                             (char *)name->data);
    }
    return TRUE;
}

SnugLayoutFile *
snug_layout_file_load(SnugCache *cache, const SnugProject *project, GError **error)
{
    g_autofree char *path = snug_project_layout_path(project);
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return snug_layout_file_new();
    g_autoptr(GBytes) text = snug_read_document(path, error);
    if (!text)
        return NULL;
    gsize size = g_bytes_get_size(text);
    SnugHash key = SNUG_STAGE_KEY("layout file", snug_hash(g_bytes_get_data(text, NULL), size), 0);
    g_autoptr(SnugLayoutFile) file = snug_cache_get(cache, key);
    if (file)
        return g_steal_pointer(&file);
    file = snug_layout_file_new();
    if (!read_file(text, file, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    snug_cache_put(cache, key, file, 3 * size, (GDestroyNotify)snug_layout_file_unref);
    return g_steal_pointer(&file);
}

static void
put_numbers(SnugJsonWriter *json, const char *key, const gint64 *numbers, guint count)
{
    snug_json_begin_array(json, key);
    for (guint i = 0; i < count; i++)
        snug_json_put_int(json, NULL, numbers[i]);
    snug_json_end(json);
}

static gboolean
write_place(gpointer name, gpointer value, gpointer json)
{
    const SnugKeptPlace *place = value;
    SnugRect rect = place->rect;
    put_numbers(json, name,
                (gint64[]){place->page, rect.x, rect.y, rect.width, rect.height, place->turned, place->look},
                PLACE_NUMBERS);
    return FALSE;
}

static gboolean
write_layout(gpointer name, gpointer value, gpointer json)
{
    const SnugKeptLayout *layout = value;
    snug_json_begin_object(json, name);
    snug_json_put_string(json, "rules", layout->rules);
    snug_json_begin_array(json, "pages");
    for (guint i = 0; i < layout->pages->len; i++) {
        SnugSize size = g_array_index(layout->pages, SnugSize, i);
        put_numbers(json, NULL, (gint64[]){size.width, size.height}, 2);
    }
    snug_json_end(json);
    snug_json_begin_object(json, "places");
    g_tree_foreach(layout->places, write_place, json);
    snug_json_end(json);
    snug_json_end(json);
    return FALSE;
}

SnugHash
snug_kept_layout_hash(const SnugKeptLayout *layout)
{
    if (!layout)
        return (SnugHash){};
    SnugJsonWriter *json = snug_json_writer_new(0);
    write_layout("", (gpointer)layout, json);
    g_autoptr(GBytes) text = snug_json_writer_finish(json);
    return snug_hash(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

static GBytes *
file_to_bytes(const SnugLayoutFile *file)
{
    SnugJsonWriter *json = snug_json_writer_new(SPREAD_DEPTH);
    snug_json_put_int(json, "snugsheet-layout", LAYOUT_VERSION);
    snug_json_begin_object(json, "atlases");
    g_tree_foreach(file->layouts, write_layout, json);
    return snug_json_writer_finish(json);
}

static gboolean
copy_layout(gpointer name, gpointer layout, gpointer layouts)
{
    g_tree_insert(layouts, g_strdup(name), g_atomic_rc_box_acquire(layout));
    return FALSE;
}

GBytes *
snug_layout_file_merge(SnugCache *cache, const SnugProject *project, SnugLayoutFile *changes, GError **error)
{
    g_autoptr(SnugLayoutFile) old =
        g_tree_nnodes(changes->layouts) ? snug_layout_file_load(cache, project, error) : NULL;
    if (!old)
        return NULL;
    g_autoptr(SnugLayoutFile) merged = snug_layout_file_new();
    g_tree_foreach(old->layouts, copy_layout, merged->layouts);
    g_tree_foreach(changes->layouts, copy_layout, merged->layouts);
    g_autoptr(GBytes) before = file_to_bytes(old);
    g_autoptr(GBytes) after = file_to_bytes(merged);
    return g_bytes_equal(before, after) ? NULL : g_steal_pointer(&after);
}
