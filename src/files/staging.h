/* Files written beside their destinations, to be renamed once all are whole. */
#pragma once

#include "files/draft.h"

typedef struct SnugStaging SnugStaging;

/* Creates `folder` if need be, and waits until no other export is writing to it. */
SnugStaging *snug_staging_new(const char *folder, GCancellable *cancellable, GError **error);

/* Takes away whatever was not published, and any folder made for it. */
void snug_staging_free(SnugStaging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugStaging, snug_staging_free)

/* Returns the draft's path, which the staging owns, for snug_draft_publish(). Any thread may call this. */
const char *snug_staging_write(SnugStaging *staging, const char *path, GBytes *content, gboolean precious,
                               GError **error);

/* Says that every draft has been published, so that none need be looked for again. */
void snug_staging_forget_drafts(SnugStaging *staging);

/* Clears away the drafts that a killed writer of the staging's folder left beside `path`, as writing would.
 */
void snug_staging_sweep_beside(SnugStaging *staging, const char *path);
