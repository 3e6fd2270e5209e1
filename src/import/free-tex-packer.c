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
read_output_options(SnugDraft *draft, JsonObject *options)
{
    const char *exporter = snug_draft_take_text(draft, options, "exporter", "JSON (hash)"), *target = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_str_equal(targets[i].exporter, exporter))
            target = targets[i].target;
    snug_draft_set_target(draft, target, exporter);
    const char *format = snug_draft_take_text(draft, options, "textureFormat", "png");
    snug_draft_set_texture(draft, g_str_equal(format, "jpg") ? "jpeg" : format, format);
    snug_draft_set_extension(draft, !snug_draft_take_toggle(draft, options, "removeFileExtension", FALSE));
    snug_draft_set_factor(draft, snug_draft_take_number(draft, options, "scale", 1));
    if (snug_draft_take_toggle(draft, options, "disableSmoothing", FALSE))
        snug_draft_set(draft, "filter", "nearest");
    /* Phaser draws turned frames wrongly, whichever of the JSON forms they come in. */
    snug_draft_set_toggle(draft, "rotate",
                          snug_draft_take_toggle(draft, options, "allowRotation", TRUE) &&
                              !g_str_has_prefix(exporter, "Phaser"));
}

static void
read_layout_options(SnugDraft *draft, JsonObject *options)
{
    snug_draft_set_max_size(draft, snug_draft_take_number(draft, options, "width", 2048),
                            snug_draft_take_number(draft, options, "height", 2048));
    if (snug_draft_take_toggle(draft, options, "powerOfTwo", FALSE))
        snug_draft_set(draft, "size", "pot");
    if (snug_draft_take_toggle(draft, options, "fixedSize", FALSE))
        snug_draft_set(draft, "size", "fixed");
    double margin = snug_draft_take_number(draft, options, "padding", 0); /* on every side of each sprite */
    snug_draft_set_spacing(draft, 2 * margin, margin, snug_draft_take_number(draft, options, "extrude", 0));
    snug_draft_set_toggle(draft, "trim", snug_draft_take_toggle(draft, options, "allowTrim", TRUE));
    snug_draft_set_number(draft, "trim-threshold",
                          snug_draft_take_number(draft, options, "alphaThreshold", 0));
    snug_draft_set_toggle(draft, "merge", snug_draft_take_toggle(draft, options, "detectIdentical", TRUE));
    if (!g_str_equal(snug_draft_take_text(draft, options, "trimMode", "trim"), "trim"))
        snug_draft_note_option(draft, "trimMode");
}

/* An image that was added by itself may still be named with folders. */
static void
keep_folders_in_name(SnugDraft *draft, const char *path, const char *name)
{
    const char *slash = name ? strrchr(name, '/') : NULL;
    g_autofree char *prefix = slash ? g_strndup(name, (gsize)(slash + 1 - name)) : NULL;
    g_autofree char *key = snug_key_for_path(path);
    if (prefix)
        snug_draft_set_at(draft, (SnugWhere){0, key}, "name-prefix", prefix);
}

static gboolean
read_sources(SnugDraft *draft, JsonObject *root, gboolean has_folders_in_names, GError **error)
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
    g_autoptr(GPtrArray) paths = snug_draft_add_sources(draft, 0, stored, error);
    for (guint i = 0; paths && has_folders_in_names && i < names->len; i++)
        keep_folders_in_name(draft, paths->pdata[first_image + i], names->pdata[i]);
    snug_draft_set_toggle(draft, "prefix-folder", has_folders_in_names);
    snug_draft_set_toggle(draft, "name-folders", has_folders_in_names);
    return paths != NULL;
}

gboolean
snug_read_free_tex_packer(SnugDraft *draft, GError **error)
{
    g_autoptr(JsonObject) root = snug_json_load(draft->path, error);
    if (!root)
        return FALSE;
    JsonObject *options = snug_json_get_object(root, "packOptions");
    if (!options)
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s: this is not a free-tex-packer project"),
                         draft->path);
    if (!read_sources(draft, root, snug_draft_take_toggle(draft, options, "prependFolderName", TRUE), error))
        return FALSE;
    snug_draft_set_name(draft, 0, snug_draft_take_text(draft, options, "textureName", "texture"));
    const char *output = snug_draft_take_text(draft, options, "savePath", "");
    output = *output ? output : snug_draft_take_text(draft, root, "savePath", "");
    if (*output)
        snug_draft_set_output(draft, output);
    read_output_options(draft, options);
    read_layout_options(draft, options);
    snug_draft_note_rest(draft, options, harmless);
    return TRUE;
}
