#include "gaps.h"

#include <stdlib.h>

enum { LANES = 32, UNFIT = 255 };

typedef struct SnugrtGapChunk {
    int16_t reach[SIDE_COUNT][LANES];
    uint8_t rank[LANES]; /* UNFIT in a lane that is not in use */
} Chunk;

/* A logarithm of the size, read from a float's exponent. Height counts thrice, which keeps text of one size
 * in rows. */
static uint8_t
rank_of(Box box)
{
    SnugrtRect rect = box_rect(box);
    union {
        float value;
        uint32_t bits;
    } size = {(float)((int64_t)rect.width * rect.height * rect.height * rect.height)};
    return (uint8_t)((size.bits >> 21) - 127 * 4);
}

static void
store(SnugrtGaps *gaps, size_t index, Box box, uint8_t rank)
{
    Chunk *chunk = &gaps->chunks[index / LANES];
    for (Side side = 0; side < SIDE_COUNT; side++)
        chunk->reach[side][index % LANES] = (int16_t)box_reach(box, side);
    chunk->rank[index % LANES] = rank;
    gaps->boxes[index] = box;
}

void
snugrt_gaps_clear(SnugrtGaps *gaps)
{
    free(gaps->boxes);
    free(gaps->found);
    free(gaps->chunks);
    free(gaps->marks);
}

static bool
enlarge(SnugrtGaps *gaps)
{
    size_t capacity = 2 * gaps->capacity + LANES;
    Box *boxes = realloc(gaps->boxes, capacity * sizeof *boxes);
    gaps->boxes = boxes ? boxes : gaps->boxes;
    uint32_t *found = realloc(gaps->found, capacity * sizeof *found);
    gaps->found = found ? found : gaps->found;
    Chunk *chunks = realloc(gaps->chunks, capacity / LANES * sizeof *chunks);
    gaps->chunks = chunks ? chunks : gaps->chunks;
    uint8_t *marks = realloc(gaps->marks, capacity);
    gaps->marks = marks ? marks : gaps->marks;
    if (!boxes || !found || !chunks || !marks)
        return false;
    memset(chunks + gaps->capacity / LANES, UNFIT, (capacity - gaps->capacity) / LANES * sizeof *chunks);
    gaps->capacity = capacity;
    return true;
}

bool
snugrt_gaps_add(SnugrtGaps *gaps, Box box)
{
    if (gaps->count == gaps->capacity && !enlarge(gaps))
        return false;
    store(gaps, gaps->count++, box, rank_of(box));
    return true;
}

void
snugrt_gaps_swap(SnugrtGaps *gaps, size_t a, size_t b)
{
    Box box = gaps->boxes[a];
    store(gaps, a, gaps->boxes[b], rank_of(gaps->boxes[b]));
    store(gaps, b, box, rank_of(box));
}

void
snugrt_gaps_drop(SnugrtGaps *gaps, size_t index)
{
    size_t last = --gaps->count;
    uint8_t *rank = &gaps->chunks[last / LANES].rank[last % LANES];
    store(gaps, index, gaps->boxes[last], *rank);
    *rank = UNFIT;
}

static void
gather(SnugrtGaps *gaps, size_t first, uint8_t mark)
{
    size_t count = 0;
    for (size_t at = first; at < gaps->count; at++) {
        const uint8_t *next = memchr(gaps->marks + at, mark, gaps->count - at);
        if (!next)
            break;
        at = (size_t)(next - gaps->marks);
        gaps->found[count++] = (uint32_t)at;
    }
    gaps->found_count = count;
}

static void
mark_reaching(const Chunk *restrict chunk, uint8_t *restrict marks, Box needed)
{
    for (int i = 0; i < LANES; i++) {
        int16_t margins = (int16_t)((chunk->reach[LEFT][i] - box_reach(needed, LEFT)) |
                                    (chunk->reach[TOP][i] - box_reach(needed, TOP)) |
                                    (chunk->reach[RIGHT][i] - box_reach(needed, RIGHT)) |
                                    (chunk->reach[BOTTOM][i] - box_reach(needed, BOTTOM)));
        marks[i] = margins >= 0;
    }
}

void
snugrt_gaps_find_near(SnugrtGaps *gaps, size_t first, Box box)
{
    SnugrtGaps all = *gaps;
    for (size_t i = first / LANES; i * LANES < all.count; i++)
        mark_reaching(&all.chunks[i], all.marks + i * LANES, box_inside_out(box));
    gather(gaps, first, true);
}

static void
mark_ranks(const Chunk *restrict chunk, uint8_t *restrict marks, uint8_t *restrict least, SnugrtSize size)
{
    for (int i = 0; i < LANES; i++) {
        int16_t margins =
            (int16_t)((chunk->reach[LEFT][i] + chunk->reach[RIGHT][i] - (SNUGRT_MAX_SPACE + size.width)) |
                      (chunk->reach[TOP][i] + chunk->reach[BOTTOM][i] - (SNUGRT_MAX_SPACE + size.height)));
        marks[i] = chunk->rank[i] | (margins < 0 ? UNFIT : 0);
        least[i] = SNUGRT_MIN(least[i], marks[i]);
    }
}

void
snugrt_gaps_find_smallest(SnugrtGaps *gaps, SnugrtSize size)
{
    SnugrtGaps all = *gaps;
    uint8_t by_lane[LANES], least = UNFIT;
    memset(by_lane, UNFIT, sizeof by_lane);
    for (size_t i = 0; i * LANES < all.count; i++)
        mark_ranks(&all.chunks[i], all.marks + i * LANES, by_lane, size);
    for (int i = 0; i < LANES; i++)
        least = SNUGRT_MIN(least, by_lane[i]);
    gather(gaps, least == UNFIT ? all.count : 0, least);
}
