/* An atlas's folders and sprites as an outline. It can be made on any thread, and never changes. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    const char *key;
    const char *label;
    const char *path;       /* on disk; for a piece, that of its file */
    const char *searchable; /* its path inside the dropped folder, case-folded; NULL for a folder */
    guint id;               /* the hash of its key, for comparing two trees quickly */
    int parent;             /* -1 at the top */
    guint end;              /* the index that follows its last descendant */
    guint depth;
    guint frame_count; /* at or below it */
    int frame;         /* in the atlas, or -1 */
    guint is_folder : 1;
    guint is_left_out : 1;
    guint has_problem : 1; /* at or below it */
} SnugNode;

typedef struct {
    GArray *nodes;   /* SnugNode: each parent followed by its descendants, folders first */
    GArray *by_area; /* guint indices of the sprites, largest first */
    GHashTable *indices;
    GStringChunk *text;
} SnugTree;

#define snug_tree_node(tree, index) (&g_array_index((tree)->nodes, SnugNode, index))

/* `atlas` is made of `plan`, or of its first sources. Both must outlive the tree. */
SnugTree *snug_tree_new(const SnugPlan *plan, const SnugAtlas *atlas);
void snug_tree_free(SnugTree *tree);

/* The node's index, or -1. */
int snug_tree_find(const SnugTree *tree, const char *key);

/* The form in which names are searched. */
char *snug_tree_fold(const char *text);
