/* Boxes, and a list of them that is searched many at a time. Both avoid branches, which free space makes
 * unpredictable. */
#pragma once

#include "snugrt-private.h"

/* How far a rectangle reaches on each side, as four 15-bit numbers that each grow as it does. The bit above
 * each lets one subtraction compare all four. */
typedef uint64_t Box;

#define BOX_GUARDS UINT64_C(0x8000800080008000)

typedef enum { LEFT, TOP, RIGHT, BOTTOM, SIDE_COUNT } Side;

static inline Side
opposite(Side side)
{
    return (Side)(side ^ 2);
}

static inline int
box_reach(Box box, Side side)
{
    return (int)(box >> 16 * side & SNUGRT_MAX_SPACE);
}

static inline Box
box_of(SnugrtRect rect)
{
    return (Box)(SNUGRT_MAX_SPACE - rect.x) << 16 * LEFT | (Box)(SNUGRT_MAX_SPACE - rect.y) << 16 * TOP |
           (Box)(rect.x + rect.width) << 16 * RIGHT | (Box)(rect.y + rect.height) << 16 * BOTTOM;
}

static inline SnugrtRect
box_rect(Box box)
{
    int x = SNUGRT_MAX_SPACE - box_reach(box, LEFT), y = SNUGRT_MAX_SPACE - box_reach(box, TOP);
    return (SnugrtRect){x, y, box_reach(box, RIGHT) - x, box_reach(box, BOTTOM) - y};
}

/* The guard bits of the sides on which `a` reaches at least as far as `b`. */
static inline uint64_t
box_compare(Box a, Box b)
{
    return ((a | BOX_GUARDS) - b) & BOX_GUARDS;
}

static inline bool
box_contains(Box outer, Box inner)
{
    return box_compare(outer, inner) == BOX_GUARDS;
}

/* Each side takes its opposite's place: this is how far another box must reach to touch this one. */
static inline Box
box_inside_out(Box box)
{
    return (box << 32 | box >> 32) ^ ~BOX_GUARDS;
}

static inline bool
box_overlaps(Box a, Box b)
{
    return box_compare(box_inside_out(b), a) == 0;
}

static inline Box
box_intersect(Box a, Box b)
{
    uint64_t guards = box_compare(a, b), from_b = guards - (guards >> 15);
    return (b & from_b) | (a & ~from_b);
}

static inline Box
box_with_side(Box box, Side side, Box from)
{
    uint64_t field = (uint64_t)SNUGRT_MAX_SPACE << 16 * side;
    return (box & ~field) | (from & field);
}

typedef struct {
    Box *boxes;
    size_t count;
    uint32_t *found; /* the indices that the last search gave, rising */
    size_t found_count;
    struct SnugrtGapChunk *chunks; /* the boxes again, as vector instructions want them */
    uint8_t *marks;
    size_t capacity;
} SnugrtGaps;

void snugrt_gaps_clear(SnugrtGaps *gaps);
bool snugrt_gaps_add(SnugrtGaps *gaps, Box box);
void snugrt_gaps_swap(SnugrtGaps *gaps, size_t a, size_t b);

/* The last takes its place. */
void snugrt_gaps_drop(SnugrtGaps *gaps, size_t index);

/* Finds those that touch or overlap `box`. It may pass over any before `first`. */
void snugrt_gaps_find_near(SnugrtGaps *gaps, size_t first, Box box);

/* Finds the smallest of those that hold `size`, and any that are about as small. */
void snugrt_gaps_find_smallest(SnugrtGaps *gaps, SnugrtSize size);
