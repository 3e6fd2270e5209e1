/* Finds what would save memory, each with its fix. These block, and may run on any thread. */
#pragma once

#include "atlas/atlas.h"

/* Faint pixels that defeat trimming, nine-slices that could shrink, and a last page that one setting would
 * remove. */
void snug_advise(SnugCache *cache, const SnugAtlas *atlas, GPtrArray *problems, GCancellable *cancellable);

/* Sprites of `atlas` whose pixels are in `other` too. Neither need have been laid out. */
void snug_advise_shared_pixels(const SnugAtlas *atlas, const SnugAtlas *other, GPtrArray *problems);
