/* The gzip and CCZ wrappers that Cocos accepts round a texture file. */
#pragma once

#include "base/base.h"

GBytes *snug_ccz_wrap(GBytes *file, SnugEffort effort);

gboolean snug_is_wrapped(GBytes *file);

/* What a wrapper holds, or its first `most` bytes. */
GBytes *snug_unwrap(GBytes *file, gsize most, GError **error);
