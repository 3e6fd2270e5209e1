/* Sprite names and relative paths, treated alike in every locale. */
#pragma once

#include "base/base.h"

/* Natural order: `a2` before `a10`, capitals beside small letters. Only identical names compare equal. */
int snug_name_compare(const char *a, const char *b);

/* The same for a GTree, and for sorting an array of names. */
int snug_name_compare_keys(gconstpointer a, gconstpointer b, gpointer unused);
int snug_name_compare_at(gconstpointer a, gconstpointer b);

/* The last extension of the last component, from its dot; the end of the string if it has none. */
const char *snug_name_extension(const char *name);

char *snug_name_strip_extension(const char *name);

/* Whether joining `name` to a folder stays inside that folder, on any system. */
gboolean snug_name_is_contained(const char *name);

/* The rest of `path` after `folder` and its separator; "" for the folder itself; NULL if it lies elsewhere.
 */
const char *snug_path_below(const char *path, const char *folder);

/* Shortens `path` to its folder, or returns FALSE at the top. */
gboolean snug_path_go_up(char *path);

/* The key of `table` that is `path` or its nearest folder; or NULL. */
const char *snug_path_find_holder(GHashTable *table, const char *path);

/* `path` as seen from `folder`, with forward slashes. Both are absolute and canonical. */
char *snug_path_relative(const char *path, const char *folder);

/* The canonical absolute path for one that a document in `folder` stores, with slashes of either kind. */
char *snug_path_resolve(const char *stored, const char *folder);
