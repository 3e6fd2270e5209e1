#include "texture/cache.h"

/* Shards keep threads from waiting for each other. Each has a young and an old generation: when the young one
 * is full the old one is dropped, and whatever was found in it meanwhile has moved up. */
enum { SHARD_COUNT = 32, GENERATION_BYTES = 3 << 19, BYTES_BESIDE_ENTRY = 32 };

typedef struct {
    SnugHash key;
    guint8 bytes[];
} Entry;

typedef struct {
    GMutex lock;
    GHashTable *young, *old;
    gsize young_bytes;
} Shard;

struct SnugBlockCache {
    Shard shards[SHARD_COUNT];
};

static GHashTable *
generation_new(void)
{
    return g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, g_free, NULL);
}

SnugBlockCache *
snug_block_cache_new(void)
{
    SnugBlockCache *cache = g_new0(SnugBlockCache, 1);
    for (Shard *shard = cache->shards; shard < cache->shards + SHARD_COUNT; shard++) {
        g_mutex_init(&shard->lock);
        shard->young = generation_new();
        shard->old = generation_new();
    }
    return cache;
}

void
snug_block_cache_free(SnugBlockCache *cache)
{
    if (!cache)
        return;
    for (Shard *shard = cache->shards; shard < cache->shards + SHARD_COUNT; shard++) {
        g_mutex_clear(&shard->lock);
        g_hash_table_unref(shard->young);
        g_hash_table_unref(shard->old);
    }
    g_free(cache);
}

SnugHash
snug_encoding_hash(const SnugEncoding *encoding)
{
    guint32 settings[] = {encoding->format->numbers.gl, encoding->format->alpha, encoding->alpha_plane,
                          encoding->options.effort, encoding->options.premultiplied};
    return snug_hash(settings, sizeof settings);
}

static void
add_young(Shard *shard, Entry *entry, gsize size)
{
    if (shard->young_bytes > GENERATION_BYTES) {
        g_hash_table_unref(shard->old);
        shard->old = shard->young;
        shard->young = generation_new();
        shard->young_bytes = 0;
    }
    g_hash_table_add(shard->young, entry);
    shard->young_bytes += sizeof(Entry) + size + BYTES_BESIDE_ENTRY;
}

gboolean
snug_block_cache_find(SnugBlockCache *cache, SnugHash key, void *bytes, gsize size)
{
    Shard *shard = &cache->shards[key.high % SHARD_COUNT];
    g_mutex_lock(&shard->lock);
    gpointer entry = g_hash_table_lookup(shard->young, &key);
    if (!entry && g_hash_table_steal_extended(shard->old, &key, &entry, NULL))
        add_young(shard, entry, size);
    if (entry)
        memcpy(bytes, ((const Entry *)entry)->bytes, size);
    g_mutex_unlock(&shard->lock);
    return entry != NULL;
}

void
snug_block_cache_store(SnugBlockCache *cache, SnugHash key, const void *bytes, gsize size)
{
    Entry *entry = g_malloc(sizeof(Entry) + size);
    entry->key = key;
    memcpy(entry->bytes, bytes, size);

    Shard *shard = &cache->shards[key.high % SHARD_COUNT];
    g_mutex_lock(&shard->lock);
    add_young(shard, entry, size);
    g_mutex_unlock(&shard->lock);
}
