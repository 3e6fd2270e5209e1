/* TexturePacker's sources, and what it keeps for single sprites. */
#include "import/texture-packer.h"

#include "image/decode.h"
#include "import/page.h"
#include "sheet/reading.h"

enum { MAX_SHEETS = 1000 };

typedef struct {
    SnugDraft *draft;
    GHashTable *atlases; /* from a source's key to the index of its atlas */
    GPtrArray *sheets;
} Sources;

static gboolean
add_sheet(Sources *sources, const char *name, JsonArray *files, GError **error)
{
    SnugDraft *draft = sources->draft;
    if (sources->sheets->len == MAX_SHEETS)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the project is over the limit of %d sheets"),
                         draft->path, MAX_SHEETS);
    g_autofree char *number = g_strdup_printf("%u", sources->sheets->len);
    guint atlas = sources->sheets->len > 0 ? snug_project_add_atlas(draft->project, number) : 0;
    g_ptr_array_add(sources->sheets, (gpointer)name);
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    snug_collect_strings(stored, files);
    g_autoptr(GPtrArray) paths = snug_draft_add_sources(draft, atlas, stored, error);
    for (guint i = 0; paths && i < paths->len; i++)
        g_hash_table_insert(sources->atlases, snug_key_for_path(paths->pdata[i]), GUINT_TO_POINTER(atlas));
    return paths != NULL;
}

static gboolean
add_sheets(Sources *sources, JsonObject *settings, GError **error)
{
    JsonObject *lists = snug_draft_take_map(sources->draft, settings, "fileLists");
    g_autoptr(GList) names = lists ? json_object_get_members(lists) : NULL;
    for (const GList *name = names; name; name = name->next) {
        JsonArray *files = snug_json_get_array(snug_json_get_object(lists, name->data), "files");
        if (files && json_array_get_length(files) > 0 && !add_sheet(sources, name->data, files, error))
            return FALSE;
    }
    return sources->sheets->len > 0 ||
           add_sheet(sources, "", snug_draft_take_list(sources->draft, settings, "fileList"), error);
}

/* The key of a sprite or folder that one of the atlases holds, or NULL. */
static char *
find_sprite(const Sources *sources, const char *stored, int *atlas)
{
    g_autofree char *path = snug_locate(&sources->draft->locator, stored);
    g_autofree char *key = path ? snug_key_for_path(path) : NULL;
    g_autofree char *source = g_strdup(key);
    gpointer index = NULL;
    for (int depth = 0; source && depth <= SNUG_MAX_DEPTH; depth++) {
        if (g_hash_table_lookup_extended(sources->atlases, source, NULL, &index)) {
            *atlas = GPOINTER_TO_INT(index);
            return g_steal_pointer(&key);
        }
        g_autofree char *child = source;
        source = g_path_get_dirname(child);
    }
    return NULL;
}

static void
set_pivot(SnugDraft *draft, SnugWhere where, const char *text)
{
    double share[2];
    if (snug_scan_numbers(text, share, 2) == 2)
        snug_draft_set_numbers(draft, where, "pivot", share, 2);
}

/* TexturePacker stores the middle, so the image's size is needed for the borders. */
static void
set_nine_slice(SnugDraft *draft, SnugWhere where, const char *text)
{
    if (snug_draft_target(draft)->flags & SNUG_TARGET_READS_MARKERS) {
        snug_draft_note(draft,
                        _("The nine-slice of %s was left out, since it would rename the frame in Cocos."),
                        where.key);
        return;
    }
    g_autoptr(GBytes) file = snug_map_file(where.key, NULL);
    SnugSheetFrame frame = {};
    if (!file || !snug_image_read_size(file, &frame.source, NULL)) {
        snug_draft_note(draft, _("The nine-slice of %s was left out, since the image cannot be read."),
                        where.key);
        return;
    }
    snug_frame_set_nine_slice_centre(&frame, snug_scan_rect(text));
    snug_draft_set_nine_slice(draft, where, frame.nine_slice);
}

static void
read_sprite(SnugDraft *draft, SnugWhere where, JsonObject *sprite, gboolean has_pivots)
{
    if (has_pivots)
        set_pivot(draft, where, snug_json_get_string(sprite, "pivotPoint"));
    if (snug_draft_take_toggle(draft, sprite, "scale9Enabled", FALSE))
        set_nine_slice(draft, where, snug_json_get_string(sprite, "scale9Borders"));
    double factor = snug_draft_take_number(draft, sprite, "spriteScale", 1);
    if (factor == 1)
        return;
    SnugSettings settings;
    snug_project_resolve(draft->project, where, &settings);
    double percent = snug_whole(settings.source_scale / factor) / 100.0;
    snug_draft_set_numbers(draft, where, "source-scale", &percent, 1);
}

static void
read_sprites(const Sources *sources, JsonObject *settings)
{
    SnugDraft *draft = sources->draft;
    JsonObject *general = snug_json_get_object(settings, "globalSpriteSettings");
    /* Unless they were written, the game has never seen the pivots, and they would move its sprites. */
    gboolean has_pivots = snug_draft_take_toggle(draft, general, "writePivotPoints", FALSE);
    const char *usual_pivot = snug_draft_take_text(draft, general, "defaultPivotPoint", NULL);
    if (has_pivots)
        set_pivot(draft, SNUG_WHOLE_PROJECT, usual_pivot);

    JsonObject *sprites = snug_draft_take_map(draft, settings, "individualSpriteSettings");
    g_autoptr(GList) files = sprites ? json_object_get_members(sprites) : NULL;
    for (const GList *file = files; file; file = file->next) {
        int atlas = 0;
        g_autofree char *key = find_sprite(sources, file->data, &atlas);
        if (key)
            read_sprite(draft, (SnugWhere){atlas, key}, snug_json_get_object(sprites, file->data),
                        has_pivots);
    }
}

static void
read_exclusions(const Sources *sources, JsonObject *settings)
{
    g_autoptr(GPtrArray) ignored = g_ptr_array_new();
    snug_collect_strings(ignored, snug_draft_take_list(sources->draft, settings, "ignoreFileList"));
    for (guint i = 0; i < ignored->len; i++) {
        int atlas = 0;
        g_autofree char *key = find_sprite(sources, ignored->pdata[i], &atlas);
        if (key && !strchr(ignored->pdata[i], '*'))
            snug_draft_set_at(sources->draft, (SnugWhere){atlas, key}, "exclude", "true");
        else
            snug_draft_note(sources->draft, _("The rule that ignored %s was not carried over."),
                            (const char *)ignored->pdata[i]);
    }
}

GPtrArray *
snug_tps_read_sprites(SnugDraft *draft, JsonObject *settings, GError **error)
{
    g_autoptr(GHashTable) atlases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new();
    Sources sources = {draft, atlases, sheets};
    if (!add_sheets(&sources, settings, error))
        return NULL;
    read_sprites(&sources, settings);
    read_exclusions(&sources, settings);
    return g_steal_pointer(&sheets);
}
