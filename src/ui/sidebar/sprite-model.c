#include "ui/sidebar/sprite-model.h"

enum { SMALL_FOLDER = 40 };

typedef struct {
    guint node, id;
} Row;

struct _SnugSpriteModel {
    GObject parent_instance;
    SnugSession *session;
    SnugPreview *preview;
    GArray *rows;
    gboolean by_area;
    GHashTable *expanded; /* key to gboolean, for the folders that the user folded or unfolded */
    GStrv words;          /* NULL unless searching */
};

static void list_model_init(GListModelInterface *interface);
static void selection_model_init(GtkSelectionModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(SnugSpriteModel, snug_sprite_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, selection_model_init))

static const char *
key_at(SnugSpriteModel *self, guint position)
{
    return snug_tree_node(self->preview->tree, g_array_index(self->rows, Row, position).node)->key;
}

/* Dropped folders start unfolded, and so does their first subfolder if it is small, to show some sprites. */
static gboolean
is_expanded(SnugSpriteModel *self, guint index)
{
    const SnugNode *node = snug_tree_node(self->preview->tree, index);
    gpointer chosen = NULL;
    if (self->words)
        return TRUE;
    if (g_hash_table_lookup_extended(self->expanded, node->key, NULL, &chosen))
        return GPOINTER_TO_INT(chosen);
    return node->depth == 0 || ((int)index == node->parent + 1 && node->end - index <= SMALL_FOLDER);
}

static gboolean
matches(const SnugNode *node, char **words)
{
    while (node->searchable && *words && strstr(node->searchable, *words))
        words++;
    return !*words;
}

/* For each node, whether it or one below it matches. */
static guint8 *
find_matches(const SnugTree *tree, char **words)
{
    guint8 *found = g_new0(guint8, tree->nodes->len);
    for (guint i = tree->nodes->len; i-- > 0;) {
        const SnugNode *node = snug_tree_node(tree, i);
        found[i] = found[i] || matches(node, words);
        if (found[i] && node->parent >= 0)
            found[node->parent] = TRUE;
    }
    return found;
}

static GArray *
list_rows(SnugSpriteModel *self)
{
    if (!self->preview)
        return g_array_new(FALSE, FALSE, sizeof(Row));
    const SnugTree *tree = self->preview->tree;
    g_autofree guint8 *found = self->words ? find_matches(tree, self->words) : NULL;
    Row *rows = g_new(Row, tree->nodes->len);
    guint count = 0;
    for (guint i = 0; self->by_area && i < tree->by_area->len; i++) {
        guint index = g_array_index(tree->by_area, guint, i);
        if (!found || found[index])
            rows[count++] = (Row){index, snug_tree_node(tree, index)->id};
    }
    for (guint i = 0; !self->by_area && i < tree->nodes->len;) {
        const SnugNode *node = snug_tree_node(tree, i);
        gboolean is_shown = !found || found[i];
        if (is_shown)
            rows[count++] = (Row){i, node->id};
        i = is_shown && node->end > i + 1 && is_expanded(self, i) ? i + 1 : node->end;
    }
    g_autofree Row *listed = rows;
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Row)), listed, count);
}

/* Only the rows that differ are announced, so the list keeps its place and its widgets. */
static void
update_rows(SnugSpriteModel *self)
{
    g_autoptr(GArray) old = self->rows;
    self->rows = list_rows(self);
    const Row *before = (gpointer)old->data;
    const Row *after = (gpointer)self->rows->data;
    guint removed = old->len;
    guint added = self->rows->len;
    guint start = 0;
    while (start < MIN(removed, added) && before[start].id == after[start].id)
        start++;
    for (; MIN(removed, added) > start && before[removed - 1].id == after[added - 1].id; added--)
        removed--;
    if (MAX(removed, added) > start)
        g_list_model_items_changed(G_LIST_MODEL(self), start, removed - start, added - start);
    g_signal_emit_by_name(self, "refreshed");
}

static void
preview_changed(SnugSpriteModel *self)
{
    snug_preview_replace(&self->preview, snug_session_get_preview(self->session));
    update_rows(self);
}

static void
selection_changed(SnugSpriteModel *self)
{
    if (self->rows->len > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, self->rows->len);
}

const SnugPreview *
snug_sprite_model_get_preview(SnugSpriteModel *self)
{
    return self->preview;
}

void
snug_sprite_model_search(SnugSpriteModel *self, const char *text)
{
    g_autofree char *folded = g_strstrip(snug_tree_fold(text));
    g_strfreev(self->words);
    self->words = *folded ? g_strsplit(folded, " ", -1) : NULL;
    update_rows(self);
}

void
snug_sprite_model_set_by_area(SnugSpriteModel *self, gboolean by_area)
{
    self->by_area = by_area;
    update_rows(self);
}

gboolean
snug_sprite_model_is_by_area(SnugSpriteModel *self)
{
    return self->by_area;
}

static int
find_node(SnugSpriteModel *self, const char *key)
{
    return self->preview ? snug_tree_find(self->preview->tree, key) : -1;
}

gboolean
snug_sprite_model_is_expanded(SnugSpriteModel *self, const char *key)
{
    int index = find_node(self, key);
    return index >= 0 && is_expanded(self, (guint)index);
}

void
snug_sprite_model_set_expanded(SnugSpriteModel *self, const char *key, gboolean expanded)
{
    g_hash_table_insert(self->expanded, g_strdup(key), GINT_TO_POINTER(expanded));
    update_rows(self);
}

guint
snug_sprite_model_reveal(SnugSpriteModel *self, const char *key)
{
    int index = find_node(self, key);
    if (index < 0)
        return GTK_INVALID_LIST_POSITION;
    const SnugTree *tree = self->preview->tree;
    for (int up = snug_tree_node(tree, index)->parent; up >= 0; up = snug_tree_node(tree, up)->parent)
        if (!is_expanded(self, (guint)up))
            snug_sprite_model_set_expanded(self, snug_tree_node(tree, up)->key, TRUE);
    for (guint position = 0; position < self->rows->len; position++)
        if (g_array_index(self->rows, Row, position).node == (guint)index)
            return position;
    return GTK_INVALID_LIST_POSITION;
}

static GType
get_item_type(GListModel *model)
{
    return GTK_TYPE_STRING_OBJECT;
}

static guint
get_n_items(GListModel *model)
{
    return SNUG_SPRITE_MODEL(model)->rows->len;
}

static gpointer
get_item(GListModel *model, guint position)
{
    SnugSpriteModel *self = SNUG_SPRITE_MODEL(model);
    return position < self->rows->len ? gtk_string_object_new(key_at(self, position)) : NULL;
}

static void
list_model_init(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static gboolean
is_selected(GtkSelectionModel *model, guint position)
{
    SnugSpriteModel *self = SNUG_SPRITE_MODEL(model);
    return position < self->rows->len && snug_session_is_selected(self->session, key_at(self, position));
}

static gboolean
set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    SnugSpriteModel *self = SNUG_SPRITE_MODEL(model);
    gboolean keeps_others = gtk_bitset_get_size(mask) < self->rows->len;
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint position = 0; position < self->rows->len; position++)
        if (keeps_others && !gtk_bitset_contains(mask, position) ? is_selected(model, position)
                                                                 : gtk_bitset_contains(selected, position))
            g_ptr_array_add(keys, (gpointer)key_at(self, position));
    snug_session_select(self->session, (const char *const *)keys->pdata, keys->len);
    return TRUE;
}

static void
selection_model_init(GtkSelectionModelInterface *interface)
{
    interface->is_selected = is_selected;
    interface->set_selection = set_selection;
}

static void
snug_sprite_model_finalize(GObject *object)
{
    SnugSpriteModel *self = SNUG_SPRITE_MODEL(object);
    snug_preview_replace(&self->preview, NULL);
    g_array_unref(self->rows);
    g_hash_table_unref(self->expanded);
    g_strfreev(self->words);
    g_object_unref(self->session);
    G_OBJECT_CLASS(snug_sprite_model_parent_class)->finalize(object);
}

static void
snug_sprite_model_class_init(SnugSpriteModelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = snug_sprite_model_finalize;
    g_signal_new("refreshed", SNUG_TYPE_SPRITE_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
snug_sprite_model_init(SnugSpriteModel *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->expanded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

SnugSpriteModel *
snug_sprite_model_new(SnugSession *session)
{
    SnugSpriteModel *self = g_object_new(SNUG_TYPE_SPRITE_MODEL, NULL);
    self->session = g_object_ref(session);
    snug_session_follow(session, "preview-changed", G_CALLBACK(preview_changed), self);
    snug_session_follow(session, "selection-changed", G_CALLBACK(selection_changed), self);
    return self;
}
