/* Loops that the compiler turns into vector instructions. Each lane is plain IEEE arithmetic, in the order
 * written, so every processor gets the same result. */
#pragma once

#include <glib.h>

enum { SNUG_LANES = 8 };
typedef float SnugLanes[SNUG_LANES];

/* Left to itself, the compiler would unroll so short a loop and then fail to vectorise it. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `lane` is a name being declared */
#define SNUG_EACH(lane, count) _Pragma("GCC unroll 1") for (int lane = 0; (lane) < (count); (lane)++)
#define SNUG_EACH_LANE(lane) SNUG_EACH (lane, SNUG_LANES)

/* For the helpers of a SNUG_VECTORISED function, which are compiled for its processor only if inlined. */
#define SNUG_INLINE [[gnu::always_inline]] static inline

SNUG_INLINE float
snug_min(float a, float b)
{
    return a < b ? a : b;
}

SNUG_INLINE float
snug_max(float a, float b)
{
    return a > b ? a : b;
}

SNUG_INLINE float
snug_clamp(float value, float low, float high)
{
    return snug_min(snug_max(value, low), high);
}

/* `value` if a < b, else 0. As a mask, it cannot be turned into a branch. */
SNUG_INLINE float
snug_if_less(float a, float b, float value)
{
    union {
        float number;
        gint32 bits;
    } result = {value};
    result.bits &= -(gint32)(a < b);
    return result.number;
}

SNUG_INLINE float
snug_square(float value)
{
    return value * value;
}

SNUG_INLINE float
snug_lanes_sum(const SnugLanes value)
{
    return ((value[0] + value[4]) + (value[2] + value[6])) + ((value[1] + value[5]) + (value[3] + value[7]));
}

/* The first lane that holds the least value. */
SNUG_INLINE int
snug_lanes_least(const SnugLanes value)
{
    int lane = 0;
    float least = value[0];
    for (int i = 1; i < SNUG_LANES; i++) {
        lane = value[i] < least ? i : lane;
        least = snug_min(value[i], least);
    }
    return lane;
}
