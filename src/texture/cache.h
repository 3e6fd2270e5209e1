/* The inside of SnugBlockCache: bytes by the hash of what they were made from. */
#pragma once

#include "texture/codec.h"

/* The hash of everything besides pixels that decides an encoding's bytes. */
SnugHash snug_encoding_hash(const SnugEncoding *encoding);

/* Copies what was stored for `key` into `bytes`, if it is still known. */
gboolean snug_block_cache_find(SnugBlockCache *cache, SnugHash key, void *bytes, gsize size);
void snug_block_cache_store(SnugBlockCache *cache, SnugHash key, const void *bytes, gsize size);
