/* Egret Texture Merger's `.tmproject`. */
#include "import/readers.h"

/* Texture Merger never starts a second page, and a game that lists one sheet would not load it. */
enum { ONE_PAGE_SIDE = 8192 };

static void
read_options(SnugDraft *draft, JsonObject *options)
{
    snug_draft_set(draft, "target", "egret");
    snug_draft_set_toggle(draft, "name-folders", FALSE);
    snug_draft_set_toggle(draft, "name-extension",
                          snug_draft_take_toggle(draft, options, "useExtension", TRUE));
    snug_draft_set_max_size(draft, ONE_PAGE_SIDE, ONE_PAGE_SIDE);
    if (g_str_equal(snug_draft_take_text(draft, options, "sizeMode", "2n"), "2n"))
        snug_draft_set(draft, "size", "pot");
    double gap = snug_draft_take_number(draft, options, "layoutGap", 1);
    snug_draft_set_spacing(draft, gap, gap, snug_draft_take_number(draft, options, "extend", 0));
    snug_draft_note_rest(draft, options, (const char *const[]){"layoutMath=2", NULL});
}

gboolean
snug_read_texture_merger(SnugDraft *draft, GError **error)
{
    g_autoptr(JsonObject) root = snug_json_load(draft->path, error);
    if (!root)
        return FALSE;
    JsonArray *files = snug_json_get_array(root, "files");
    if (!files)
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("%s: this is not a Texture Merger project for a sprite sheet"), draft->path);
    g_autoptr(GPtrArray) stored = g_ptr_array_new();
    snug_collect_strings(stored, files);
    g_autoptr(GPtrArray) sources = snug_draft_add_sources(draft, 0, stored, error);
    if (!sources)
        return FALSE;
    snug_draft_set_name(draft, 0, snug_draft_take_text(draft, root, "projectName", ""));
    snug_draft_set_output(draft, ".");
    read_options(draft, snug_json_get_object(root, "options"));
    return TRUE;
}
