#include "ui/sprite/font/font-atlas.h"

#include "base/names.h"
#include "project/rules.h"
#include "ui/sprite/tool.h"

gboolean
snug_session_shows_font(SnugSession *session)
{
    SnugSettings settings = snug_settings_at(session, NULL);
    return snug_settings_any_target(&settings, SNUG_TARGET_IS_FONT);
}

/* The font format of the engine that the current atlas is for. */
static const char *
font_target(SnugSession *session)
{
    return g_str_has_prefix(snug_settings_at(session, NULL).targets.items[0]->id, "egret") ? "egret-font"
                                                                                           : "bmfont";
}

static SnugWhere
add_atlas(SnugSession *session, SnugProject *draft, const char *folder)
{
    g_autofree char *name = snug_atlas_name_for_folder(folder);
    SnugWhere where = {(int)snug_project_add_atlas(draft, name)};
    snug_project_set(draft, where, "target", font_target(session), NULL);
    snug_project_set(draft, where, "each-folder", "false", NULL);
    return where;
}

/* Whether `path` is one of the atlas's sources, or with `or_inside` lies in one. */
static gboolean
has_source(const SnugProject *project, guint atlas, const char *path, gboolean or_inside)
{
    const GPtrArray *sources = snug_project_atlas(project, atlas)->sources;
    for (guint i = 0; i < sources->len; i++) {
        const char *rest = snug_path_below(path, sources->pdata[i]);
        if (rest && (or_inside || !*rest))
            return TRUE;
    }
    return FALSE;
}

void
snug_font_add_folder(SnugSession *session, const char *folder)
{
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    g_autofree char *key = snug_key_for_path(folder);
    for (guint i = 0; i < draft->atlases->len; i++) {
        if (has_source(draft, i, folder, FALSE)) {
            snug_session_set_where(session, (SnugWhere){(int)i});
            snug_session_refresh(session);
            return;
        }
    }
    /* A project may lie among its art, whose atlas must not gain the glyphs. */
    for (guint i = 0; i < draft->atlases->len; i++)
        if (has_source(draft, i, folder, TRUE))
            snug_project_remove_sources(draft, i, (const char *const[]){key}, 1);
    SnugWhere where = add_atlas(session, draft, folder);
    snug_project_set(draft, where, "cut", "none", NULL);
    snug_project_set(draft, where, "colour-key", "none", NULL);
    snug_project_add_source(draft, (guint)where.atlas, folder);
    snug_session_commit(session, draft, NULL);
    snug_session_set_where(session, where);
}

/* SnugMovedSource: each once, in the order of the selection. A strip goes whole. */
static GArray *
list_selected_sources(SnugSession *session)
{
    const SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    g_autoptr(GArray) frames = snug_session_list_selected_frames(session);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(SnugMovedSource));
    for (guint i = 0; i < frames->len; i++) {
        const SnugSource *source = snug_atlas_frame(atlas, g_array_index(frames, guint, i))->source;
        if (g_hash_table_add(listed, (gpointer)source))
            g_array_append_val(sources, ((SnugMovedSource){source->path, source->inner_name}));
    }
    return sources;
}

void
snug_font_add_selection(SnugSession *session)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    g_autoptr(GArray) sources = preview ? list_selected_sources(session) : NULL;
    if (!sources || sources->len == 0) {
        snug_session_notify(session, _("First select the images of the characters, or their folder"));
        return;
    }
    g_autoptr(SnugProject) draft = snug_session_draft(session);
    guint from = (guint)snug_session_get_where(session).atlas;
    const GPtrArray *keys = snug_session_get_selection(session);
    const SnugNode *node = snug_preview_find_node(preview, keys->pdata[0]);
    gboolean is_one_folder = keys->len == 1 && node && node->is_folder;
    g_autofree char *folder = is_one_folder
                                  ? g_strdup(node->path)
                                  : g_path_get_dirname(g_array_index(sources, SnugMovedSource, 0).path);
    SnugWhere where = add_atlas(session, draft, folder);
    if (is_one_folder)
        snug_project_move_sources(draft, from, (guint)where.atlas, &(SnugMovedSource){folder, ""}, 1);
    else
        snug_project_move_sources(draft, from, (guint)where.atlas,
                                  &g_array_index(sources, SnugMovedSource, 0), sources->len);
    /* An atlas that gave all that it had is of no more use. */
    if (snug_project_atlas(draft, from)->sources->len == 0) {
        snug_project_remove_atlas(draft, from);
        where.atlas--;
    }
    snug_session_commit(session, draft, NULL);
    snug_session_set_where(session, where);
}
