/* Finds the files that another tool's project names, also when it was saved on another machine. */
#pragma once

#include "base/base.h"

typedef struct {
    char *folder;              /* of the project file */
    char *old_root, *new_root; /* the latest move that was discovered, or NULL */
} SnugLocator;

/* The absolute path on this machine, which need not exist. NULL for a path of another machine that nothing
 * here corresponds to. */
char *snug_locate(SnugLocator *locator, const char *stored);
void snug_locator_clear(SnugLocator *locator);
