/* `.snug` files. */
#pragma once

#include "project/project.h"

/* Errors name the file. */
SnugProject *snug_project_load(const char *path, GError **error);

/* `path` is where the project lives, or NULL if it has no file, in which case its paths are absolute. */
SnugProject *snug_project_parse(GBytes *text, const char *path, GError **error);
GBytes *snug_project_to_bytes(const SnugProject *project, const char *path);

/* Saves by one rename, taking along the layout file if there is one. Returns the project at its new path. */
SnugProject *snug_project_save(const SnugProject *project, const char *path, GError **error);

/* Whether both would be saved as the same file. */
gboolean snug_project_equal(const SnugProject *a, const SnugProject *b);

/* Where the places of a kept layout live; NULL for a project with no file. */
char *snug_project_layout_path(const SnugProject *project);
