#include "ui/sprite/originals.h"

#include "atlas/art.h"

static void
clear_original(gpointer data)
{
    g_clear_pointer(&((SnugOriginal *)data)->picture, snug_picture_unref);
}

SnugOriginals *
snug_originals_new(SnugSession *session, guint count)
{
    g_autoptr(GArray) selected = snug_session_list_selected_frames(session);
    if (selected->len == 0)
        return NULL;
    SnugOriginals *originals = g_atomic_rc_box_new(SnugOriginals);
    *originals = (SnugOriginals){
        .cache = snug_cache_ref(snug_session_get_cache(session)),
        .atlas = snug_atlas_ref(snug_session_get_preview(session)->atlas),
        .selected = g_array_ref(selected),
        .shown = g_array_new(FALSE, FALSE, sizeof(SnugOriginal)),
    };
    g_array_set_clear_func(originals->shown, clear_original);
    count = MIN(count, selected->len);
    for (gsize i = 0; i < count; i++) {
        SnugOriginal original = {snug_originals_frame(originals, i * selected->len / count)};
        g_array_append_val(originals->shown, original);
    }
    return originals;
}

SnugImage *
snug_frame_load_original(SnugCache *cache, const SnugFrame *frame)
{
    g_autoptr(SnugArt) art = snug_art_load(cache, frame->source, frame->source->settings->source_scale);
    guint index = (guint)MAX(frame->piece - 1, 0);
    return index < art->pieces->len ? snug_art_piece_draw(&g_array_index(art->pieces, SnugArtPiece, index))
                                    : NULL;
}

void
snug_originals_load(gpointer originals, GCancellable *cancellable)
{
    const SnugOriginals *self = originals;
    for (guint i = 0; i < self->shown->len && !g_cancellable_is_cancelled(cancellable); i++) {
        SnugOriginal *original = &g_array_index(self->shown, SnugOriginal, i);
        g_autoptr(SnugImage) image = snug_frame_load_original(self->cache, original->frame);
        original->picture = image ? snug_picture_new(image) : NULL;
    }
}

static void
clear_originals(gpointer data)
{
    SnugOriginals *self = data;
    g_array_unref(self->shown);
    g_array_unref(self->selected);
    snug_atlas_unref(self->atlas);
    snug_cache_unref(self->cache);
}

void
snug_originals_unref(gpointer originals)
{
    g_atomic_rc_box_release_full(originals, clear_originals);
}

void
snug_originals_replace(SnugOriginals **field, SnugOriginals *originals)
{
    snug_release_in_background(*field, snug_originals_unref);
    *field = originals ? g_atomic_rc_box_acquire(originals) : NULL;
}
