/* The codes and bit fields of texture formats. */
#pragma once

#include "base/bytes.h"

#define SNUG_FOURCC(a, b, c, d) ((guint32)(a) | (guint32)(b) << 8 | (guint32)(c) << 16 | (guint32)(d) << 24)

/* PVR names an uncompressed format by four channel letters and their widths in bits. */
#define SNUG_PVR_TEXEL(letters, widths) ((letters) | (guint64)(widths) << 32)

/* `count` bits of `value`, from bit `low` up. */
static inline int
snug_bits(guint64 value, int low, int count)
{
    return (int)(value >> low & ((1U << count) - 1));
}

/* A value of four to eight bits, as GPUs widen it to eight. */
static inline int
snug_widen(int value, int bits)
{
    return value << (8 - bits) | value >> (2 * bits - 8);
}

/* Unlike CLAMP, this has no branch to keep a loop from being vectorised. */
static inline int
snug_limit(int value, int top)
{
    int raised = MAX(value, 0);
    return MIN(raised, top);
}

static inline guint8
snug_clamp_byte(int value)
{
    return (guint8)snug_limit(value, 255);
}
