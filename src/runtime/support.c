#include "snugrt-private.h"

#include <stdlib.h>

const char *
snugrt_status_text(SnugrtStatus status)
{
    static const char *const texts[] = {
        [SNUGRT_OK] = "no error",
        [SNUGRT_ERROR_KIND] = "not the right kind of file",
        [SNUGRT_ERROR_VERSION] = "written in a newer format",
        [SNUGRT_ERROR_DAMAGED] = "damaged or cut short",
        [SNUGRT_ERROR_NO_ROOM] = "no room",
        [SNUGRT_ERROR_NO_MEMORY] = "out of memory",
    };
    return texts[status];
}

static uint32_t
rotate(uint32_t value, int bits)
{
    return value << bits | value >> (32 - bits);
}

uint32_t
snugrt_hash(const void *bytes, size_t size)
{
    const uint32_t p1 = 0x9E3779B1, p2 = 0x85EBCA77, p3 = 0xC2B2AE3D, p4 = 0x27D4EB2F, p5 = 0x165667B1;
    const uint8_t *at = bytes, *end = at + size;
    uint32_t hash = p5;
    if (size >= 16) {
        uint32_t lanes[4] = {p1 + p2, p2, 0, 0 - p1};
        while (end - at >= 16)
            for (int i = 0; i < 4; i++, at += 4)
                lanes[i] = rotate(lanes[i] + snugrt_u32(at) * p2, 13) * p1;
        hash = rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18);
    }
    hash += (uint32_t)size;
    for (; end - at >= 4; at += 4)
        hash = rotate(hash + snugrt_u32(at) * p3, 17) * p4;
    for (; at < end; at++)
        hash = rotate(hash + *at * p5, 11) * p1;
    hash = (hash ^ hash >> 15) * p2;
    hash = (hash ^ hash >> 13) * p3;
    return hash ^ hash >> 16;
}

void *
snugrt_grow(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    if (count > SIZE_MAX / 4 / item_size)
        return NULL;
    size_t larger = 2 * count + 1;
    void *grown = realloc(items, larger * item_size);
    if (grown)
        *capacity = larger;
    return grown;
}
