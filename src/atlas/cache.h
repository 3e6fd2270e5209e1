/* Remembers each stage's results by the hash of its input. Threads may share one. */
#pragma once

#include "texture/texture.h"

typedef struct SnugCache SnugCache;

/* Past `budget` bytes, what was used longest ago is forgotten. */
SnugCache *snug_cache_new(gsize budget);
SnugCache *snug_cache_ref(SnugCache *cache);
void snug_cache_unref(SnugCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugCache, snug_cache_unref)

/* Raises the budget to what it first was plus `bytes`. An atlas larger than the cache would otherwise push
 * its own first sprites out, and be decoded whole after every edit. */
void snug_cache_make_room(SnugCache *cache, gsize bytes);
void snug_cache_give_up_room(SnugCache *cache);

/* Values are atomic reference-counted boxes. Both of these acquire their own reference. */
gpointer snug_cache_get(SnugCache *cache, SnugHash key);
void snug_cache_put(SnugCache *cache, SnugHash key, gpointer value, gsize bytes, GDestroyNotify unref);

SnugBlockCache *snug_cache_blocks(SnugCache *cache);

/* The key for what the stage `stage` makes of `input` with these whole-number parameters. */
SnugHash snug_stage_key(const char *stage, SnugHash input, const int *parameters, gsize count);

#define SNUG_STAGE_KEY(stage, input, ...)                                                                    \
    snug_stage_key(stage, input, (const int[]){__VA_ARGS__}, sizeof((const int[]){__VA_ARGS__}) / sizeof(int))
