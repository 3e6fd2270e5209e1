/* Writes the sprites that an import or a font made, all or nothing. It leaves no manifest: the sprites are
 * art from now on, which no later import may replace and no atlas may take for its own output. */
#pragma once

#include "base/base.h"

typedef struct SnugArtWriter SnugArtWriter;

/* `folder` is absolute, and is made if need be. */
SnugArtWriter *snug_art_writer_new(const char *folder, gboolean overwrite);
void snug_art_writer_free(SnugArtWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugArtWriter, snug_art_writer_free)

/* A file that was read, and so is never replaced. `path` may be NULL. */
void snug_art_writer_protect(SnugArtWriter *writer, const char *path);

/* `name` came from a file, so no link may lead it out of the folder. */
void snug_art_writer_add_sprite(SnugArtWriter *writer, const char *name, GBytes *content);
void snug_art_writer_add_project(SnugArtWriter *writer, const char *path, GBytes *content);

gboolean snug_art_writer_commit(SnugArtWriter *writer, GCancellable *cancellable, GError **error);

/* After a commit that failed with SNUG_ERROR_OVERWRITE, how many files it would have replaced. */
guint snug_art_writer_count_in_the_way(const SnugArtWriter *writer);
