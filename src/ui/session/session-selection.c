#include "ui/session/session-private.h"

GPtrArray *
snug_session_get_selection(SnugSession *self)
{
    return self->selection;
}

gboolean
snug_session_is_selected(SnugSession *self, const char *key)
{
    return g_hash_table_contains(self->selected, key);
}

void
snug_session_select(SnugSession *self, const char *const *keys, guint count)
{
    if (count == 0 && self->selection->len == 0)
        return;
    GPtrArray *selection = g_ptr_array_new_full(count, g_free);
    GHashTable *selected = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(selected, keys[i]))
            continue;
        char *key = g_strdup(keys[i]);
        g_ptr_array_add(selection, key);
        g_hash_table_add(selected, key);
    }
    snug_release_in_background(self->selected, (GDestroyNotify)g_hash_table_unref);
    snug_release_in_background(self->selection, (GDestroyNotify)g_ptr_array_unref);
    self->selection = selection;
    self->selected = selected;
    g_clear_pointer(&self->selected_frames, g_array_unref);
    g_signal_emit_by_name(self, "selection-changed");
}

void
snug_session_toggle_selected(SnugSession *self, const char *key)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_ptr_array_extend(keys, self->selection, NULL, NULL);
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(keys, key, g_str_equal, &index))
        g_ptr_array_remove_index(keys, index);
    else
        g_ptr_array_add(keys, (gpointer)key);
    snug_session_select(self, (const char *const *)keys->pdata, keys->len);
}

void
snug_session_prune_selection(SnugSession *self)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint i = 0; i < self->selection->len; i++)
        if (snug_preview_find_node(self->preview, self->selection->pdata[i]))
            g_ptr_array_add(keys, self->selection->pdata[i]);
    if (keys->len < self->selection->len)
        snug_session_select(self, (const char *const *)keys->pdata, keys->len);
}

static GArray *
list_frames(SnugSession *self)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
    if (!self->preview)
        return frames;
    const SnugTree *tree = self->preview->tree;
    g_autofree guint8 *is_listed = g_new0(guint8, tree->nodes->len);
    for (guint i = 0; i < self->selection->len; i++) {
        int first = snug_tree_find(tree, self->selection->pdata[i]);
        guint end = first < 0 ? 0 : snug_tree_node(tree, first)->end;
        for (guint index = (guint)MAX(first, 0); index < end; index++) {
            int frame = snug_tree_node(tree, index)->frame;
            if (frame >= 0 && !is_listed[index])
                g_array_append_val(frames, frame);
            is_listed[index] = TRUE;
        }
    }
    return frames;
}

GArray *
snug_session_list_selected_frames(SnugSession *self)
{
    if (!self->selected_frames)
        self->selected_frames = list_frames(self);
    return g_array_ref(self->selected_frames);
}
