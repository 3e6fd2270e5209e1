/* free-tex-packer's `.ftpp`. */
#include "import/readers.h"

static const struct {
    const char *exporter, *target;
} targets[] = {
    {"JSON (hash)", "pixi"},
    {"pixi.js", "pixi"},
    {"Phaser (hash)", "pixi"},
    {"Phaser 3", "phaser"},
    {"JSON (array)", "json-array"},
    {"Phaser (array)", "json-array"},
    {"cocos2d", "cocos2d"},
    {"Egret2D", "egret"},
    {"Spine", "spine"},
    {"Starling", "starling"},
    {"Unity3D", "unity"},
    {"css (modern)", "css"},
    {"css (old)", "css"},
};

/* The name of its ZIP download, and its usual way of packing. */
static const char *const harmless[] = {"fileName=*", "packer=MaxRectsBin", "packerMethod=BestShortSideFit",
                                       NULL};

static void
read_output_options(SnugConversion *conversion, JsonObject *options)
{
    const char *exporter = snug_conversion_take_text(conversion, options, "exporter", "JSON (hash)"),
               *target = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_str_equal(targets[i].exporter, exporter))
            target = targets[i].target;
    snug_conversion_set_target(conversion, target, exporter);
    const char *format = snug_conversion_take_text(conversion, options, "textureFormat", "png");
    snug_conversion_set_texture(conversion, g_str_equal(format, "jpg") ? "jpeg" : format, format);
    snug_conversion_set_extension(
        conversion, !snug_conversion_take_toggle(conversion, options, "removeFileExtension", FALSE));
    snug_conversion_set_factor(conversion, snug_conversion_take_number(conversion, options, "scale", 1));
    if (snug_conversion_take_toggle(conversion, options, "disableSmoothing", FALSE))
        snug_conversion_set(conversion, "filter", "nearest");
    /* Phaser draws turned frames wrongly, whichever of the JSON forms they come in. */
    snug_conversion_set_toggle(conversion, "rotate",
                               snug_conversion_take_toggle(conversion, options, "allowRotation", TRUE) &&
                                   !g_str_has_prefix(exporter, "Phaser"));
}

static void
read_layout_options(SnugConversion *conversion, JsonObject *options)
{
    snug_conversion_set_max_size(conversion, snug_conversion_take_number(conversion, options, "width", 2048),
                                 snug_conversion_take_number(conversion, options, "height", 2048));
    if (snug_conversion_take_toggle(conversion, options, "powerOfTwo", FALSE))
        snug_conversion_set(conversion, "size", "pot");
    if (snug_conversion_take_toggle(conversion, options, "fixedSize", FALSE))
        snug_conversion_set(conversion, "size", "fixed");
    double margin =
        snug_conversion_take_number(conversion, options, "padding", 0); /* on every side of each sprite */
    snug_conversion_set_spacing(conversion, 2 * margin, margin,
                                snug_conversion_take_number(conversion, options, "extrude", 0));
    snug_conversion_set_toggle(conversion, "trim",
                               snug_conversion_take_toggle(conversion, options, "allowTrim", TRUE));
    snug_conversion_set_number(conversion, "trim-threshold",
                               snug_conversion_take_number(conversion, options, "alphaThreshold", 0));
    snug_conversion_set_toggle(conversion, "merge",
                               snug_conversion_take_toggle(conversion, options, "detectIdentical", TRUE));
    if (!g_str_equal(snug_conversion_take_text(conversion, options, "trimMode", "trim"), "trim"))
        snug_conversion_note_option(conversion, "trimMode");
}

/* An image that was added by itself may still be named with folders. */
static void
keep_folders_in_name(SnugConversion *conversion, const char *path, const char *name)
{
    const char *slash = name ? strrchr(name, '/') : NULL;
    g_autofree char *prefix = slash ? g_strndup(name, (gsize)(slash + 1 - name)) : NULL;
    g_autofree char *key = snug_key_for_path(path);
    if (prefix)
        snug_conversion_set_at(conversion, (SnugWhere){0, key}, "name-prefix", prefix);
}

static gboolean
read_sources(SnugConversion *conversion, JsonObject *root, gboolean has_folders_in_names, GError **error)
{
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    snug_collect_strings(stored, snug_json_get_array(root, "folders"));
    g_autoptr(GHashTable) folders = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < stored->len; i++)
        g_hash_table_add(folders, stored->pdata[i]);

    guint first_image = stored->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    JsonArray *images = snug_json_get_array(root, "images");
    for (guint i = 0; images && i < json_array_get_length(images); i++) {
        JsonObject *image = snug_json_object_at(images, i);
        const char *path = snug_json_get_string(image, "path"),
                   *folder = snug_json_get_string(image, "folder");
        if (!path || !*path || (folder && g_hash_table_contains(folders, folder)))
            continue;
        g_ptr_array_add(stored, (gpointer)path);
        g_ptr_array_add(names, (gpointer)snug_json_get_string(image, "name"));
    }
    g_autoptr(GPtrArray) paths = snug_conversion_add_sources(conversion, 0, stored, error);
    for (guint i = 0; paths && has_folders_in_names && i < names->len; i++)
        keep_folders_in_name(conversion, paths->pdata[first_image + i], names->pdata[i]);
    snug_conversion_set_toggle(conversion, "prefix-folder", has_folders_in_names);
    snug_conversion_set_toggle(conversion, "name-folders", has_folders_in_names);
    return paths != NULL;
}

gboolean
snug_read_free_tex_packer(SnugConversion *conversion, GError **error)
{
    g_autoptr(JsonObject) root = snug_json_load(conversion->path, error);
    if (!root)
        return FALSE;
    JsonObject *options = snug_json_get_object(root, "packOptions");
    if (!options)
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s: this is not a free-tex-packer project"),
                         conversion->path);
    if (!read_sources(conversion, root,
                      snug_conversion_take_toggle(conversion, options, "prependFolderName", TRUE), error))
        return FALSE;
    snug_conversion_set_name(conversion, 0,
                             snug_conversion_take_text(conversion, options, "textureName", "texture"));
    const char *output = snug_conversion_take_text(conversion, options, "savePath", "");
    output = *output ? output : snug_conversion_take_text(conversion, root, "savePath", "");
    if (*output)
        snug_conversion_set_output(conversion, output);
    read_output_options(conversion, options);
    read_layout_options(conversion, options);
    snug_conversion_note_rest(conversion, options, harmless);
    return TRUE;
}
