#include "ui/session/tree.h"

#include "base/names.h"

/* A node before it has its place in the outline. */
typedef struct {
    SnugNode node;
    GPtrArray *children; /* Branch, or NULL */
} Branch;

typedef struct {
    SnugTree *tree;
    Branch top;
    GHashTable *branches; /* by key */
} Builder;

char *
snug_tree_fold(const char *text)
{
    if (g_str_is_ascii(text))
        return g_ascii_strdown(text, -1);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *composed = g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
    return g_utf8_casefold(composed, -1);
}

static const char *
keep(Builder *builder, char *text)
{
    g_autofree char *taken = text;
    return g_string_chunk_insert(builder->tree->text, taken);
}

static void
free_branch(gpointer data)
{
    Branch *branch = data;
    g_clear_pointer(&branch->children, g_ptr_array_unref);
    g_free(branch);
}

static Branch *
add_branch(Builder *builder, Branch *parent, const char *key, const char *path)
{
    const char *slash = strrchr(key, G_DIR_SEPARATOR);
    const char *label = slash && slash[1] ? slash + 1 : key;
    Branch *branch = g_new0(Branch, 1);
    branch->node = (SnugNode){.key = key, .path = path, .label = label, .id = g_str_hash(key), .frame = -1};
    if (!g_utf8_validate(label, -1, NULL))
        branch->node.label = keep(builder, g_utf8_make_valid(label, -1));
    if (!parent->children)
        parent->children = g_ptr_array_new_with_free_func(free_branch);
    g_ptr_array_add(parent->children, branch);
    g_hash_table_insert(builder->branches, (gpointer)key, branch);
    return branch;
}

/* The folder that holds `key`, made along with those above it as far as `root`. */
static Branch *
folder_of(Builder *builder, const char *key, const char *path, const char *root)
{
    if (!root || strlen(path) <= strlen(root))
        return &builder->top;
    g_autofree char *folder_key = g_path_get_dirname(key);
    Branch *folder = g_hash_table_lookup(builder->branches, folder_key);
    if (!folder) {
        const char *folder_path = keep(builder, g_path_get_dirname(path));
        Branch *parent = folder_of(builder, folder_key, folder_path, root);
        folder = add_branch(builder, parent, keep(builder, g_steal_pointer(&folder_key)), folder_path);
        folder->node.is_folder = TRUE;
    }
    return folder;
}

static void
add_sources(Builder *builder, const GPtrArray *sources, gboolean left_out)
{
    for (guint i = 0; i < sources->len; i++) {
        const SnugSource *source = sources->pdata[i];
        if (g_hash_table_contains(builder->branches, source->key))
            continue;
        Branch *parent = folder_of(builder, source->key, source->path, source->root);
        SnugNode *node = &add_branch(builder, parent, source->key, source->path)->node;
        node->searchable =
            keep(builder, snug_tree_fold(source->inner_name ? source->inner_name : node->label));
        if (*source->settings->frame_name) {
            g_autofree char *folded = snug_tree_fold(source->name);
            node->label = source->name;
            node->searchable = keep(builder, g_strconcat(node->searchable, " ", folded, NULL));
        }
        node->is_folder = source->is_folder != FALSE;
        node->is_left_out = left_out;
    }
}

/* Folders that hold no image are listed too, or they could never be removed. */
static void
add_bare_roots(Builder *builder, const SnugPlan *plan)
{
    const GPtrArray *paths = snug_project_atlas(plan->project, (guint)plan->where.atlas)->sources;
    for (guint i = 0; !plan->where.key && i < paths->len; i++) {
        g_autofree char *key = snug_key_for_path(paths->pdata[i]);
        if (!g_hash_table_contains(builder->branches, key))
            add_branch(builder, &builder->top, keep(builder, g_steal_pointer(&key)), paths->pdata[i])
                ->node.is_folder = TRUE;
    }
}

static void
add_frames(Builder *builder, const SnugAtlas *atlas)
{
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        Branch *branch = g_hash_table_lookup(builder->branches, frame->source->key);
        if (frame->piece > 0) {
            const char *searchable = branch->node.searchable;
            branch = add_branch(builder, branch, frame->key, frame->source->path);
            branch->node.searchable = searchable;
        }
        branch->node.frame = (int)i;
    }
}

static void
mark_problems(Builder *builder, const GPtrArray *problems)
{
    for (guint i = 0; i < problems->len; i++) {
        const SnugProblem *problem = problems->pdata[i];
        if (!problem->path || !snug_problem_blocks_export(problem))
            continue;
        g_autofree char *key = snug_key_for_path(problem->path);
        Branch *branch = g_hash_table_lookup(builder->branches, key);
        if (branch)
            branch->node.has_problem = TRUE;
    }
}

static int
compare_branches(gconstpointer a, gconstpointer b)
{
    const SnugNode *first = &(*(Branch *const *)a)->node;
    const SnugNode *second = &(*(Branch *const *)b)->node;
    if (first->is_folder != second->is_folder)
        return first->is_folder ? -1 : 1;
    return snug_name_compare(first->label, second->label);
}

/* Most folders are in order already, and checking that is far quicker than sorting. */
static void
sort_branches(GPtrArray *branches)
{
    for (guint i = 1; i < branches->len; i++) {
        if (compare_branches(&branches->pdata[i - 1], &branches->pdata[i]) > 0) {
            g_ptr_array_sort(branches, compare_branches);
            return;
        }
    }
}

static void
flatten(SnugTree *tree, Branch *parent, int parent_index, guint depth)
{
    if (!parent->children)
        return;
    sort_branches(parent->children);
    for (guint i = 0; i < parent->children->len; i++) {
        Branch *branch = parent->children->pdata[i];
        SnugNode *node = &branch->node;
        guint index = tree->nodes->len;
        g_array_set_size(tree->nodes, index + 1);
        flatten(tree, branch, (int)index, depth + 1);

        node->parent = parent_index;
        node->depth = depth;
        node->end = tree->nodes->len;
        node->frame_count += node->frame >= 0;
        parent->node.frame_count += node->frame_count;
        parent->node.has_problem |= node->has_problem;
        *snug_tree_node(tree, index) = *node;
        g_hash_table_insert(tree->indices, (gpointer)node->key, GUINT_TO_POINTER(index + 1));
    }
}

static int
compare_areas(gconstpointer a, gconstpointer b, gpointer areas)
{
    int first = ((const int *)areas)[*(const guint *)a];
    int second = ((const int *)areas)[*(const guint *)b];
    return (first < second) - (first > second);
}

static GArray *
sort_by_area(const SnugTree *tree, const SnugAtlas *atlas)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree int *areas = g_new0(int, tree->nodes->len);
    for (guint i = 0; i < tree->nodes->len; i++) {
        const SnugNode *node = snug_tree_node(tree, i);
        if (node->is_folder || node->end > i + 1)
            continue;
        g_array_append_val(order, i);
        SnugRect kept = node->frame >= 0 ? snug_atlas_frame(atlas, node->frame)->kept : (SnugRect){};
        areas[i] = (int)MIN((gint64)kept.width * kept.height, G_MAXINT);
    }
    g_array_sort_with_data(order, compare_areas, areas);
    return order;
}

SnugTree *
snug_tree_new(const SnugPlan *plan, const SnugAtlas *atlas)
{
    SnugTree *tree = g_new(SnugTree, 1);
    tree->nodes = g_array_sized_new(FALSE, FALSE, sizeof(SnugNode), plan->sources->len);
    tree->indices = g_hash_table_new(g_str_hash, g_str_equal);
    tree->text = g_string_chunk_new(1 << 16);

    g_autoptr(GHashTable) branches = g_hash_table_new(g_str_hash, g_str_equal);
    Builder builder = {.tree = tree, .branches = branches};
    add_sources(&builder, plan->sources, FALSE);
    add_sources(&builder, plan->left_out, TRUE);
    add_bare_roots(&builder, plan);
    add_frames(&builder, atlas);
    mark_problems(&builder, atlas->problems);
    flatten(tree, &builder.top, -1, 0);
    tree->by_area = sort_by_area(tree, atlas);
    g_clear_pointer(&builder.top.children, g_ptr_array_unref);
    return tree;
}

void
snug_tree_free(SnugTree *tree)
{
    g_array_unref(tree->nodes);
    g_array_unref(tree->by_area);
    g_hash_table_unref(tree->indices);
    g_string_chunk_free(tree->text);
    g_free(tree);
}

int
snug_tree_find(const SnugTree *tree, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(tree->indices, key)) - 1;
}
