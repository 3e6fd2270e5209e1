/* A lock on a folder itself, so that it leaves no file behind and ends with the process. */
#pragma once

#include "base/base.h"

typedef struct SnugLock SnugLock;

/* NULL if somebody else holds it, or the folder is gone. A file system that has no locks goes without. */
SnugLock *snug_lock_try(const char *folder);
void snug_lock_free(SnugLock *lock);
