/* TexturePacker's sources, and what it keeps for single sprites. */
#include "import/texture-packer.h"

#include "image/decode.h"
#include "import/page.h"
#include "sheet/reading.h"

enum { MAX_SHEETS = 1000 };

typedef struct {
    SnugConversion *conversion;
    GHashTable *atlases; /* from a source's key to the index of its atlas */
    GPtrArray *sheets;
} Sources;

static gboolean
add_sheet(Sources *sources, const char *name, JsonArray *files, GError **error)
{
    SnugConversion *conversion = sources->conversion;
    if (sources->sheets->len == MAX_SHEETS)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the project is over the limit of %d sheets"),
                         conversion->path, MAX_SHEETS);
    g_autofree char *number = g_strdup_printf("%u", sources->sheets->len);
    guint atlas = sources->sheets->len > 0 ? snug_project_add_atlas(conversion->project, number) : 0;
    g_ptr_array_add(sources->sheets, (gpointer)name);
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    snug_collect_strings(stored, files);
    g_autoptr(GPtrArray) paths = snug_conversion_add_sources(conversion, atlas, stored, error);
    for (guint i = 0; paths && i < paths->len; i++)
        g_hash_table_insert(sources->atlases, snug_key_for_path(paths->pdata[i]), GUINT_TO_POINTER(atlas));
    return paths != NULL;
}

static gboolean
add_sheets(Sources *sources, JsonObject *settings, GError **error)
{
    JsonObject *lists = snug_conversion_take_map(sources->conversion, settings, "fileLists");
    g_autoptr(GList) names = lists ? json_object_get_members(lists) : NULL;
    for (const GList *name = names; name; name = name->next) {
        JsonArray *files = snug_json_get_array(snug_json_get_object(lists, name->data), "files");
        if (files && json_array_get_length(files) > 0 && !add_sheet(sources, name->data, files, error))
            return FALSE;
    }
    return sources->sheets->len > 0 ||
           add_sheet(sources, "", snug_conversion_take_list(sources->conversion, settings, "fileList"),
                     error);
}

/* The key of a sprite or folder that one of the atlases holds, or NULL. */
static char *
find_sprite(const Sources *sources, const char *stored, int *atlas)
{
    g_autofree char *path = snug_locate(&sources->conversion->locator, stored);
    g_autofree char *key = path ? snug_key_for_path(path) : NULL;
    const char *source = key ? snug_path_find_holder(sources->atlases, key) : NULL;
    if (!source)
        return NULL;
    *atlas = GPOINTER_TO_INT(g_hash_table_lookup(sources->atlases, source));
    return g_steal_pointer(&key);
}

static void
set_pivot(SnugConversion *conversion, SnugWhere where, const char *text)
{
    double share[2];
    if (snug_scan_numbers(text, share, 2) == 2)
        snug_conversion_set_numbers(conversion, where, "pivot", share, 2);
}

/* TexturePacker stores the middle, so the image's size is needed for the borders. */
static void
set_nine_slice(SnugConversion *conversion, SnugWhere where, const char *text)
{
    if (snug_conversion_target(conversion)->flags & SNUG_TARGET_READS_MARKERS) {
        snug_conversion_note(
            conversion, _("The nine-slice of %s was left out, since it would rename the frame in Cocos."),
            where.key);
        return;
    }
    g_autoptr(GBytes) file = snug_map_file(where.key, NULL);
    SnugSheetFrame frame = {};
    if (!file || !snug_image_read_size(file, &frame.source, NULL)) {
        snug_conversion_note(
            conversion, _("The nine-slice of %s was left out, since the image cannot be read."), where.key);
        return;
    }
    snug_frame_set_nine_slice_centre(&frame, snug_scan_rect(text));
    snug_conversion_set_nine_slice(conversion, where, frame.nine_slice);
}

static void
read_sprite(SnugConversion *conversion, SnugWhere where, JsonObject *sprite, gboolean has_pivots)
{
    if (has_pivots)
        set_pivot(conversion, where, snug_json_get_string(sprite, "pivotPoint"));
    if (snug_conversion_take_toggle(conversion, sprite, "scale9Enabled", FALSE))
        set_nine_slice(conversion, where, snug_json_get_string(sprite, "scale9Borders"));
    double factor = snug_conversion_take_number(conversion, sprite, "spriteScale", 1);
    if (factor == 1)
        return;
    SnugSettings settings;
    snug_project_resolve(conversion->project, where, &settings);
    double percent = snug_whole(settings.source_scale / factor) / 100.0;
    snug_conversion_set_numbers(conversion, where, "source-scale", &percent, 1);
}

static void
read_sprites(const Sources *sources, JsonObject *settings)
{
    SnugConversion *conversion = sources->conversion;
    JsonObject *general = snug_json_get_object(settings, "globalSpriteSettings");
    /* Unless they were written, the game has never seen the pivots, and they would move its sprites. */
    gboolean has_pivots = snug_conversion_take_toggle(conversion, general, "writePivotPoints", FALSE);
    const char *usual_pivot = snug_conversion_take_text(conversion, general, "defaultPivotPoint", NULL);
    if (has_pivots)
        set_pivot(conversion, SNUG_WHOLE_PROJECT, usual_pivot);

    JsonObject *sprites = snug_conversion_take_map(conversion, settings, "individualSpriteSettings");
    g_autoptr(GList) files = sprites ? json_object_get_members(sprites) : NULL;
    for (const GList *file = files; file; file = file->next) {
        int atlas = 0;
        g_autofree char *key = find_sprite(sources, file->data, &atlas);
        if (key)
            read_sprite(conversion, (SnugWhere){atlas, key}, snug_json_get_object(sprites, file->data),
                        has_pivots);
    }
}

static void
read_exclusions(const Sources *sources, JsonObject *settings)
{
    g_autoptr(GPtrArray) ignored = g_ptr_array_new();
    snug_collect_strings(ignored, snug_conversion_take_list(sources->conversion, settings, "ignoreFileList"));
    for (guint i = 0; i < ignored->len; i++) {
        int atlas = 0;
        g_autofree char *key = find_sprite(sources, ignored->pdata[i], &atlas);
        if (key && !strchr(ignored->pdata[i], '*'))
            snug_conversion_set_at(sources->conversion, (SnugWhere){atlas, key}, "exclude", "true");
        else
            snug_conversion_note(sources->conversion, _("The rule that ignored %s was not carried over."),
                                 (const char *)ignored->pdata[i]);
    }
}

GPtrArray *
snug_tps_read_sprites(SnugConversion *conversion, JsonObject *settings, GError **error)
{
    g_autoptr(GHashTable) atlases = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) sheets = g_ptr_array_new();
    Sources sources = {conversion, atlases, sheets};
    if (!add_sheets(&sources, settings, error))
        return NULL;
    read_sprites(&sources, settings);
    read_exclusions(&sources, settings);
    return g_steal_pointer(&sheets);
}
