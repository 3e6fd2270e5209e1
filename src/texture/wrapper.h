/* The gzip and CCZ wrappers that Cocos accepts round a texture file. */
#pragma once

#include "base/base.h"

GBytes *snug_ccz_wrap(GBytes *file, SnugEffort effort);

/* What a wrapper holds, or `file` itself if it has none. */
GBytes *snug_unwrap(GBytes *file, GError **error);
