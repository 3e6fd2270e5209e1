/* The pattern that names exported files, such as `{scale}/{name}{-page}`. */
#pragma once

#include "base/base.h"

typedef struct {
    const char *name, *target, *texture;
    int page; /* -1 for a file that covers every page */
    int scale;
} SnugPathParts;

gboolean snug_path_pattern_check(const char *pattern, GError **error);

/* A relative path with no extension. A pattern that would give two pages or two scales one name is completed.
 */
char *snug_path_pattern_expand(const char *pattern, const SnugPathParts *parts);
