/* Sprites coming into an atlas: from the disk, or from another atlas. */
#include "base/names.h"
#include "ui/session/session-private.h"
#include "ui/session/subfolder-atlas.h"

typedef struct {
    SnugPlan *subfolder_atlas; /* or NULL */
    guint atlas, destination;
    GStrv paths;
    GPtrArray *prefixed; /* the names of the folders that would have clashed */
} Addition;

typedef struct {
    SnugPreview *from;
    GPtrArray *keys;
    SnugPlan *to; /* NULL for a new atlas */
    char *name;
} Move;

static void
add_folder(SnugProject *draft, Addition *addition, const char *path)
{
    guint atlas = addition->destination;
    gboolean clashes = snug_plan_would_clash(draft, atlas, path);
    snug_project_add_source(draft, atlas, path);
    if (clashes) {
        g_autofree char *key = snug_key_for_path(path);
        snug_project_set(draft, (SnugWhere){(int)atlas, key}, "prefix-folder", "true", NULL);
        g_ptr_array_add(addition->prefixed, g_filename_display_basename(path));
    }
}

static gboolean
add_paths(SnugProject *draft, gpointer data, GError **error)
{
    Addition *addition = data;
    const SnugPlan *plan = addition->subfolder_atlas;
    if (plan && !snug_check_plan_stands(plan, draft, error))
        return FALSE;
    addition->destination =
        plan ? snug_subfolder_atlas_detach(draft, plan) : MIN(addition->atlas, draft->atlases->len - 1);
    g_ptr_array_set_size(addition->prefixed, 0);
    g_autoptr(GPtrArray) files = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (char **path = addition->paths; *path; path++) {
        if (g_file_test(*path, G_FILE_TEST_IS_DIR))
            add_folder(draft, addition, *path);
        else
            g_ptr_array_add(files, *path);
    }
    if (files->len > 0)
        snug_project_add_sources(draft, addition->destination, (const char *const *)files->pdata);
    return TRUE;
}

static void
paths_added(SnugSession *self, gpointer data)
{
    const Addition *addition = data;
    if (addition->subfolder_atlas)
        snug_session_set_where(self, (SnugWhere){(int)addition->destination});
    for (guint i = 0; i < addition->prefixed->len; i++) {
        g_autofree char *text = g_strdup_printf(_("Some names were taken, so the new ones start with “%s/”"),
                                                (char *)addition->prefixed->pdata[i]);
        snug_session_notify(self, text);
    }
}

static void
free_addition(gpointer data)
{
    g_autofree Addition *addition = data;
    g_clear_pointer(&addition->subfolder_atlas, snug_plan_unref);
    g_strfreev(addition->paths);
    g_ptr_array_unref(addition->prefixed);
}

void
snug_session_add_paths(SnugSession *self, const char *const *paths)
{
    static const SnugSlowEdit edit = {add_paths, paths_added, free_addition};
    SnugPlan *plan = snug_session_get_plan(self);
    Addition *addition = g_new(Addition, 1);
    *addition = (Addition){
        .subfolder_atlas = plan && plan->where.key ? snug_plan_ref(plan) : NULL,
        .atlas = (guint)self->atlas,
        .paths = g_strdupv((char **)paths),
        .prefixed = g_ptr_array_new_with_free_func(g_free),
    };
    snug_session_queue_edit(self, &edit, addition);
}

/* The selected nodes, in the tree's order. A folder stands for all in it, and a piece for its file. */
static GPtrArray *
list_moved_nodes(const Move *move)
{
    const SnugTree *tree = move->from->tree;
    g_autofree guint8 *is_moved = g_new0(guint8, tree->nodes->len);
    for (guint i = 0; i < move->keys->len; i++) {
        int index = snug_tree_find(tree, move->keys->pdata[i]);
        int parent = index < 0 ? -1 : snug_tree_node(tree, index)->parent;
        if (index >= 0)
            is_moved[parent >= 0 && !snug_tree_node(tree, parent)->is_folder ? parent : index] = TRUE;
    }
    GPtrArray *nodes = g_ptr_array_new();
    for (guint i = 0; i < tree->nodes->len; i = is_moved[i] ? snug_tree_node(tree, i)->end : i + 1)
        if (is_moved[i])
            g_ptr_array_add(nodes, snug_tree_node(tree, i));
    return nodes;
}

static guint
open_destination(SnugProject *draft, const Move *move, const GPtrArray *nodes)
{
    if (!move->to)
        return snug_project_add_atlas(draft, move->name);
    SnugWhere to = move->to->where;
    gboolean can_take_all = TRUE;
    for (guint i = 0; to.key && i < nodes->len; i++)
        can_take_all &= snug_path_below(((const SnugNode *)nodes->pdata[i])->key, to.key) != NULL;
    return can_take_all ? (guint)to.atlas : snug_subfolder_atlas_detach(draft, move->to);
}

static gboolean
move_sprites(SnugProject *draft, gpointer data, GError **error)
{
    const Move *move = data;
    const SnugTree *tree = move->from->tree;
    if (!snug_check_plan_stands(move->from->plan, draft, error))
        return FALSE;
    g_autoptr(GPtrArray) nodes = list_moved_nodes(move);
    guint to = open_destination(draft, move, nodes);
    g_autofree SnugMovedSource *sources = g_new(SnugMovedSource, nodes->len);
    for (guint i = 0; i < nodes->len; i++) {
        const SnugNode *node = nodes->pdata[i];
        const SnugNode *top = node;
        while (top->parent >= 0)
            top = snug_tree_node(tree, top->parent);
        sources[i] = (SnugMovedSource){node->path, snug_path_below(node->key, top->key)};
    }
    snug_project_move_sources(draft, (guint)move->from->plan->where.atlas, to, sources, nodes->len);
    return TRUE;
}

static void
sprites_moved(SnugSession *self, gpointer data)
{
    g_autofree char *text = g_strdup_printf(_("Moved to “%s”"), ((const Move *)data)->name);
    snug_session_select(self, NULL, 0);
    snug_session_notify(self, text);
}

static void
free_move(gpointer data)
{
    g_autofree Move *move = data;
    snug_preview_unref(move->from);
    g_ptr_array_unref(move->keys);
    g_clear_pointer(&move->to, snug_plan_unref);
    g_free(move->name);
}

gboolean
snug_session_can_move_to(SnugSession *self, const SnugPlan *plan)
{
    return !snug_plan_is_rule(plan) && !snug_where_equal(plan->where, snug_session_get_where(self));
}

void
snug_session_move_selection(SnugSession *self, SnugPlan *to, const char *new_name)
{
    static const SnugSlowEdit edit = {move_sprites, sprites_moved, free_move};
    if (!self->preview || self->selection->len == 0)
        return;
    Move *move = g_new(Move, 1);
    *move = (Move){snug_preview_ref(self->preview), g_ptr_array_ref(self->selection),
                   to ? snug_plan_ref(to) : NULL, g_strdup(to ? to->name : new_name)};
    snug_session_queue_edit(self, &edit, move);
}
