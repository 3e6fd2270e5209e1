/* Random numbers that are the same on every machine. */
#pragma once

#include "base/base.h"

static inline guint64
snug_scramble(guint64 value)
{
    value = (value + 1) * 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 31) * 0xbf58476d1ce4e5b9U;
    return value ^ value >> 29;
}

/* Advances `state`, and returns a number from 0 up to but not including 1. */
static inline double
snug_chance(guint64 *state)
{
    *state = snug_scramble(*state);
    return (double)(*state >> 40) / (1 << 24);
}
