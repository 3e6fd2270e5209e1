/* A copy of a window's unsaved work, in the user's state folder, that outlives a crash. */
#pragma once

#include "project/project.h"

typedef struct SnugRecovery SnugRecovery;

SnugRecovery *snug_recovery_new(void);

/* A copy whose window is gone; NULL if there is none. Nobody else can claim it until it is freed. */
SnugRecovery *snug_recovery_claim_abandoned(void);

/* The copy stays on disk only if `keep` is set. */
void snug_recovery_close(SnugRecovery *recovery, gboolean keep);

/* Writes the copy in the background, or removes it if `project` is NULL. `file_id` is the content of the
 * project's file that the work began from, or NULL. */
void snug_recovery_store(SnugRecovery *recovery, SnugProject *project, const char *file_id);

/* The project has its path again. `file_id` gets what was stored with it. */
SnugProject *snug_recovery_read(SnugRecovery *recovery, char **file_id, GError **error);
