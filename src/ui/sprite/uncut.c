#include "ui/sprite/uncut.h"

#include "atlas/art.h"
#include "image/cutting.h"
#include "ui/sprite/tool.h"

/* Found by its path, because a file that cannot be cut as asked has no frames. */
static const SnugSource *
find_source(const SnugPreview *preview, const char *key)
{
    const SnugNode *node = snug_preview_find_node(preview, key);
    const SnugNode *end = node ? snug_tree_node(preview->tree, 0) + node->end : NULL;
    while (node != end && (!node->searchable || node->is_left_out))
        node++;
    for (guint i = 0; node != end && i < preview->atlas->plan->sources->len; i++) {
        const SnugSource *source = preview->atlas->plan->sources->pdata[i];
        if (g_str_equal(source->path, node->path))
            return source;
    }
    return NULL;
}

SnugUncut *
snug_uncut_new(SnugSession *session)
{
    const SnugPreview *preview = snug_session_get_preview(session);
    const GPtrArray *keys = snug_session_get_selection(session);
    const SnugSource *source = preview && keys->len > 0 ? find_source(preview, keys->pdata[0]) : NULL;
    if (!source)
        return NULL;
    SnugUncut uncut = {snug_cache_ref(snug_session_get_cache(session)), snug_atlas_ref(preview->atlas),
                       source, snug_settings_at(session, source->key)};
    return g_atomic_rc_box_dup(sizeof uncut, &uncut);
}

static SnugArt *
load_whole(const SnugUncut *self)
{
    SnugSettings settings = *snug_settings_defaults();
    SnugSource source = *self->source;
    source.settings = &settings;
    return snug_art_load(self->cache, &source, settings.source_scale);
}

void
snug_uncut_load(gpointer uncut, GCancellable *cancellable)
{
    SnugUncut *self = uncut;
    const SnugSettings *settings = &self->settings;
    g_autoptr(SnugArt) art = load_whole(self);
    if (art->pieces->len == 0)
        return;
    self->image = snug_art_piece_draw(&g_array_index(art->pieces, SnugArtPiece, 0));
    g_autoptr(SnugImage) keyed = snug_image_crop(self->image, snug_image_bounds(self->image));
    if (settings->colour_key >= 0)
        snug_image_key_out(keyed, (guint32)settings->colour_key);
    self->picture = snug_picture_new(keyed);

    if (settings->cut == SNUG_CUT_NONE || g_cancellable_is_cancelled(cancellable))
        return;
    if (art->pieces->len > 1 || art->markers.is_set || art->emitter)
        snug_fail(&self->error, SNUG_ERROR_REFUSED,
                  _("animations, .9.png files and particles are never cut"));
    else
        self->cells = snug_art_list_cells(keyed, settings, &self->error);
}

static void
clear_uncut(gpointer data)
{
    SnugUncut *self = data;
    g_clear_error(&self->error);
    g_clear_pointer(&self->cells, g_array_unref);
    g_clear_pointer(&self->picture, snug_picture_unref);
    g_clear_pointer(&self->image, snug_image_unref);
    snug_atlas_unref(self->atlas);
    snug_cache_unref(self->cache);
}

void
snug_uncut_unref(gpointer uncut)
{
    g_atomic_rc_box_release_full(uncut, clear_uncut);
}
