/* Numbers of one to eight bytes as files store them, at any alignment. */
#pragma once

#include <glib.h>

static inline guint64
snug_load_le(const guint8 *bytes, int count)
{
    guint64 value = 0;
    for (int i = 0; i < count; i++)
        value |= (guint64)bytes[i] << (8 * i);
    return value;
}

static inline guint64
snug_load_be(const guint8 *bytes, int count)
{
    return GUINT64_SWAP_LE_BE(snug_load_le(bytes, count)) >> (64 - 8 * count);
}

static inline void
snug_store_le(guint8 *bytes, int count, guint64 value)
{
    for (int i = 0; i < count; i++)
        bytes[i] = (guint8)(value >> (8 * i));
}

static inline void
snug_store_be(guint8 *bytes, int count, guint64 value)
{
    snug_store_le(bytes, count, GUINT64_SWAP_LE_BE(value) >> (64 - 8 * count));
}

/* Appends `count` zeros, for the caller to store into. */
static inline guint8 *
snug_append_zeros(GByteArray *file, gsize count)
{
    g_byte_array_set_size(file, file->len + (guint)count);
    return memset(file->data + file->len - count, 0, count);
}
