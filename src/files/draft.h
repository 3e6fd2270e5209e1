/* Hidden files that are written beside their destinations and then renamed. Each bears the mark of its
 * writer, which can therefore clear away what a kill has left of its own, and nobody else's. */
#pragma once

#include "base/base.h"

/* A path in `folder` that nobody else will choose. `writer` is any text that tells writers apart. */
char *snug_draft_path(const char *folder, const char *writer);

void snug_drafts_sweep(const char *folder, const char *writer);

/* A `precious` file is one that could not be made again: it keeps its permissions, and is flushed to the disk
 * before it replaces anything. Errors name `path`, the destination. */
gboolean snug_draft_write(const char *draft, const char *path, GBytes *content, gboolean precious,
                          GError **error);
gboolean snug_draft_publish(const char *draft, const char *path, GError **error);

/* Replaces a document by one rename, once it is safely on disk, keeping its permissions and any link to it.
 * Its file name is the `writer` of its drafts. */
gboolean snug_write_document(const char *path, GBytes *contents, GError **error);
