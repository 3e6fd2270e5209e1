/* Mustache templates, with the filters of free-tex-packer: `{{frame.x | add : 1}}`. */
#pragma once

#include "base/json.h"

typedef struct SnugMustache SnugMustache;

/* Parses a template, and the partials that it uses: `{{>row}}` is the file `row` beside it, with the
 * template's extension. Errors name the file and the line. */
SnugMustache *snug_mustache_load(const char *path, GError **error);
void snug_mustache_free(SnugMustache *mustache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugMustache, snug_mustache_free)

/* The paths of a template and of the partials that it asks for, as far as it can be parsed. */
GPtrArray *snug_mustache_list_files(const char *path);

/* Changes whenever the template or one of its partials does. */
SnugHash snug_mustache_hash(const SnugMustache *mustache);

GBytes *snug_mustache_render(const SnugMustache *mustache, JsonNode *data, GError **error);
