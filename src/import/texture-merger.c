/* Egret Texture Merger's `.tmproject`. */
#include "import/readers.h"

/* Texture Merger never starts a second page, and a game that lists one sheet would not load it. */
enum { ONE_PAGE_SIDE = 8192 };

static void
read_options(SnugConversion *conversion, JsonObject *options)
{
    snug_conversion_set(conversion, "target", "egret");
    snug_conversion_set_toggle(conversion, "name-folders", FALSE);
    snug_conversion_set_toggle(conversion, "name-extension",
                               snug_conversion_take_toggle(conversion, options, "useExtension", TRUE));
    snug_conversion_set_max_size(conversion, ONE_PAGE_SIDE, ONE_PAGE_SIDE);
    if (g_str_equal(snug_conversion_take_text(conversion, options, "sizeMode", "2n"), "2n"))
        snug_conversion_set(conversion, "size", "pot");
    double gap = snug_conversion_take_number(conversion, options, "layoutGap", 1);
    snug_conversion_set_spacing(conversion, gap, gap,
                                snug_conversion_take_number(conversion, options, "extend", 0));
    snug_conversion_note_rest(conversion, options, (const char *const[]){"layoutMath=2", NULL});
}

gboolean
snug_read_texture_merger(SnugConversion *conversion, GError **error)
{
    g_autoptr(JsonObject) root = snug_json_load(conversion->path, error);
    if (!root)
        return FALSE;
    JsonArray *files = snug_json_get_array(root, "files");
    if (!files)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("%s: this is not a Texture Merger project for a sprite sheet"), conversion->path);
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    snug_collect_strings(stored, files);
    g_autoptr(GPtrArray) sources = snug_conversion_add_sources(conversion, 0, stored, error);
    if (!sources)
        return FALSE;
    snug_conversion_set_name(conversion, 0, snug_conversion_take_text(conversion, root, "projectName", ""));
    snug_conversion_set_output(conversion, ".");
    read_options(conversion, snug_json_get_object(root, "options"));
    return TRUE;
}
