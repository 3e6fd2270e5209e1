/* Files written beside their destinations, to be renamed once all are whole. */
#pragma once

#include "base/base.h"

typedef struct SnugStaging SnugStaging;

/* Creates `folder` if need be, and waits until no other export is writing to it. */
SnugStaging *snug_staging_new(const char *folder, GCancellable *cancellable, GError **error);

/* Takes away whatever was not published, and any folder made for it. */
void snug_staging_free(SnugStaging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugStaging, snug_staging_free)

/* Returns the draft's path, which the staging owns. Any thread may call this. A `precious` file is one that
 * could not be made again: it keeps its permissions, and is flushed to the disk before it replaces anything.
 */
const char *snug_staging_write(SnugStaging *staging, const char *path, GBytes *content, gboolean precious,
                               GError **error);

gboolean snug_staging_publish(const char *draft, const char *path, GError **error);
