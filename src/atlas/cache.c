#include "atlas/cache.h"

#include "texture/astc.h"

/* What an entry costs beyond its value. */
enum { ENTRY_BYTES = 256 };

typedef struct {
    SnugHash key;
    gpointer value;
    gsize bytes;
    GDestroyNotify unref;
    GList link;
} Entry;

struct SnugCache {
    GMutex mutex;
    GHashTable *entries;
    GQueue by_age; /* the one used last is at the head */
    gsize bytes, budget, room;
    SnugBlockCache *blocks;
};

static void
free_entry(gpointer data)
{
    Entry *entry = data;
    entry->unref(entry->value);
    g_free(entry);
}

SnugCache *
snug_cache_new(gsize budget)
{
    SnugCache *cache = g_atomic_rc_box_new0(SnugCache);
    g_mutex_init(&cache->mutex);
    cache->entries = g_hash_table_new_full(snug_hash_bucket, snug_hash_equal, NULL, free_entry);
    cache->budget = budget;
    return cache;
}

SnugCache *
snug_cache_ref(SnugCache *cache)
{
    return g_atomic_rc_box_acquire(cache);
}

static void
clear_cache(gpointer data)
{
    SnugCache *cache = data;
    g_hash_table_unref(cache->entries);
    g_clear_pointer(&cache->blocks, snug_block_cache_free);
    snug_astc_free_idle_coders();
    g_mutex_clear(&cache->mutex);
}

void
snug_cache_unref(SnugCache *cache)
{
    g_atomic_rc_box_release_full(cache, clear_cache);
}

void
snug_cache_make_room(SnugCache *cache, gsize bytes)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    cache->room = MAX(cache->room, bytes);
}

void
snug_cache_give_up_room(SnugCache *cache)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    cache->room = 0;
}

gpointer
snug_cache_get(SnugCache *cache, SnugHash key)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    Entry *entry = g_hash_table_lookup(cache->entries, &key);
    if (!entry)
        return NULL;
    g_queue_unlink(&cache->by_age, &entry->link);
    g_queue_push_head_link(&cache->by_age, &entry->link);
    return g_atomic_rc_box_acquire(entry->value);
}

void
snug_cache_put(SnugCache *cache, SnugHash key, gpointer value, gsize bytes, GDestroyNotify unref)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    if (g_hash_table_contains(cache->entries, &key))
        return;
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){key, g_atomic_rc_box_acquire(value), bytes + ENTRY_BYTES, unref, {.data = entry}};
    g_hash_table_insert(cache->entries, &entry->key, entry);
    g_queue_push_head_link(&cache->by_age, &entry->link);
    cache->bytes += entry->bytes;
    while (cache->bytes > cache->budget + cache->room) {
        Entry *oldest = g_queue_pop_tail_link(&cache->by_age)->data;
        cache->bytes -= oldest->bytes;
        g_hash_table_remove(cache->entries, &oldest->key);
    }
}

SnugBlockCache *
snug_cache_blocks(SnugCache *cache)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->mutex);
    if (!cache->blocks)
        cache->blocks = snug_block_cache_new();
    return cache->blocks;
}

SnugHash
snug_stage_key(const char *stage, SnugHash input, const int *parameters, gsize count)
{
    return snug_hash_more(snug_hash_more(input, stage, strlen(stage)), parameters, count * sizeof(int));
}
