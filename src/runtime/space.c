/* Free space, kept as its gaps: all the free rectangles that no larger one contains. They overlap each other,
 * and whatever fits anywhere fits in one of them. If memory runs short, some are forgotten, which wastes room
 * but never gives any out twice. */
#include "gaps.h"

#include <stdlib.h>

typedef struct {
    Box *at;
    size_t count, capacity;
} Boxes;

struct SnugrtSpace {
    SnugrtSize size;
    SnugrtGaps gaps;
    bool short_of_memory;
    Boxes work[3];
};

static bool
make_room(SnugrtSpace *space, Boxes *boxes, size_t count)
{
    Box *at =
        count < boxes->capacity ? boxes->at : snugrt_grow(boxes->at, &boxes->capacity, count + 1, sizeof *at);
    boxes->at = at ? at : boxes->at;
    space->short_of_memory |= !at;
    return at != NULL;
}

/* There must be room. */
static void
append_if(Boxes *boxes, Box box, bool wanted)
{
    boxes->at[boxes->count] = box;
    boxes->count += wanted;
}

static bool
any_contains(const Boxes *boxes, Box box)
{
    for (size_t i = 0; i < boxes->count; i++)
        if (box_contains(boxes->at[i], box))
            return true;
    return false;
}

/* Adds to a list in which none contains another. */
static void
keep_largest(Boxes *boxes, Box box)
{
    Boxes kept = {boxes->at, 0, boxes->capacity};
    bool is_inside = false;
    for (size_t i = 0; i < boxes->count; i++) {
        is_inside |= box_contains(boxes->at[i], box);
        append_if(&kept, boxes->at[i], !box_contains(box, boxes->at[i]) | (box == boxes->at[i]));
    }
    append_if(&kept, box, !is_inside);
    boxes->count = kept.count;
}

static void
add_gap(SnugrtSpace *space, Box box)
{
    space->short_of_memory |= !snugrt_gaps_add(&space->gaps, box);
}

/* Replaces the gaps that overlap `box`, of those just found near it, with their pieces on each side of it.
 * A piece touches the box, so only a gap that touches it too can contain the piece. */
static void
cut(SnugrtSpace *space, Box box)
{
    SnugrtGaps *gaps = &space->gaps;
    Boxes *crossed = &space->work[0], *touching = &space->work[1], *pieces = &space->work[2];
    size_t count = gaps->found_count;
    bool room = make_room(space, crossed, count) && make_room(space, touching, count) &&
                make_room(space, pieces, count);
    crossed->count = touching->count = 0;
    while (count-- > 0) {
        Box gap = gaps->boxes[gaps->found[count]];
        bool overlaps = box_overlaps(gap, box);
        if (overlaps)
            snugrt_gaps_drop(gaps, gaps->found[count]);
        if (room)
            append_if(overlaps ? crossed : touching, gap, true);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        pieces->count = 0;
        for (size_t i = 0; i < crossed->count; i++)
            if (box_reach(crossed->at[i], side) > box_reach(box, side))
                keep_largest(pieces, box_with_side(crossed->at[i], opposite(side), box_inside_out(box)));
        for (size_t i = 0; i < pieces->count; i++)
            if (!any_contains(touching, pieces->at[i]))
                add_gap(space, pieces->at[i]);
    }
}

/* Extends each of `freed` that ends where `box` does into a gap beyond that side, as widely as both allow. */
static void
extend(SnugrtSpace *space, Boxes *freed, Box box, Side side, Box gap)
{
    Boxes *joined = &space->work[1];
    if (!make_room(space, joined, freed->count) || !make_room(space, freed, 2 * freed->count))
        return;
    joined->count = 0;
    Box lane = box_with_side(gap, opposite(side), ~BOX_GUARDS);
    for (size_t i = 0; i < freed->count; i++) {
        Box longer = box_with_side(box_intersect(freed->at[i], lane), side, gap);
        append_if(joined, longer,
                  box_reach(freed->at[i], side) >= box_reach(box, side) && box_overlaps(longer, box));
    }
    for (size_t i = 0; i < joined->count; i++)
        keep_largest(freed, joined->at[i]);
}

/* Whatever part of a new gap lies beyond one side of `box` was free before, so it lies in an old gap that
 * touches that side. Extending to each side in turn therefore finds every new gap. */
static void
mend(SnugrtSpace *space, Box box)
{
    SnugrtGaps *gaps = &space->gaps;
    Boxes *freed = &space->work[0];
    if (!make_room(space, freed, 1))
        return;
    freed->count = 0;
    append_if(freed, box, true);
    static const Side sides[] = {LEFT, RIGHT, TOP, BOTTOM};
    for (size_t i = 0; i < SIDE_COUNT; i++)
        for (size_t k = 0; k < gaps->found_count; k++) {
            Box gap = gaps->boxes[gaps->found[k]];
            Side facing = opposite(sides[i]);
            if (box_reach(gap, facing) == box_reach(box_inside_out(box), facing))
                extend(space, freed, box, sides[i], gap);
        }
    for (size_t k = gaps->found_count; k-- > 0;)
        if (any_contains(freed, gaps->boxes[gaps->found[k]]))
            snugrt_gaps_drop(gaps, gaps->found[k]);
    for (size_t i = 0; i < freed->count; i++)
        add_gap(space, freed->at[i]);
}

SnugrtSpace *
snugrt_space_new(SnugrtSize size)
{
    if (size.width > SNUGRT_MAX_SPACE || size.height > SNUGRT_MAX_SPACE)
        return NULL;
    SnugrtSpace *space = calloc(1, sizeof *space);
    if (!space || size.width <= 0 || size.height <= 0)
        return space;
    space->size = size;
    if (snugrt_gaps_add(&space->gaps, box_of((SnugrtRect){0, 0, size.width, size.height})))
        return space;
    snugrt_space_free(space);
    return NULL;
}

void
snugrt_space_free(SnugrtSpace *space)
{
    if (!space)
        return;
    snugrt_gaps_clear(&space->gaps);
    for (size_t i = 0; i < SNUGRT_COUNT(space->work); i++)
        free(space->work[i].at);
    free(space);
}

static bool
lies_inside(const SnugrtSpace *space, SnugrtRect rect)
{
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.width <= space->size.width - rect.x && rect.height <= space->size.height - rect.y;
}

static SnugrtStatus
refusal(const SnugrtSpace *space)
{
    return space->short_of_memory ? SNUGRT_ERROR_NO_MEMORY : SNUGRT_ERROR_NO_ROOM;
}

/* Takes `rect` if it is free. The gaps before `first` are known to lie elsewhere. */
static bool
take(SnugrtSpace *space, size_t first, SnugrtRect rect)
{
    SnugrtGaps *gaps = &space->gaps;
    Box box = box_of(rect);
    snugrt_gaps_find_near(gaps, first, box);
    bool is_free = false;
    for (size_t i = 0; i < gaps->found_count; i++)
        is_free |= box_contains(gaps->boxes[gaps->found[i]], box);
    if (is_free)
        cut(space, box);
    return is_free;
}

bool
snugrt_space_release(SnugrtSpace *space, SnugrtRect rect)
{
    if (!lies_inside(space, rect))
        return false;
    SnugrtGaps *gaps = &space->gaps;
    Box box = box_of(rect);
    snugrt_gaps_find_near(gaps, 0, box);
    for (size_t i = 0; i < gaps->found_count; i++)
        if (box_overlaps(gaps->boxes[gaps->found[i]], box))
            return false;
    mend(space, box);
    return true;
}

static int
compare_reading_order(const void *a, const void *b)
{
    const SnugrtRect *first = a, *second = b;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

/* Moves the gaps that end above `line` to the front, and says how many are there now. */
static size_t
settle(SnugrtGaps *gaps, size_t settled, int line)
{
    for (size_t i = settled; i < gaps->count; i++)
        if (box_reach(gaps->boxes[i], BOTTOM) < line)
            snugrt_gaps_swap(gaps, i, settled++);
    return settled;
}

SnugrtStatus
snugrt_space_reserve(SnugrtSpace *space, const SnugrtRect *rects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!lies_inside(space, rects[i]))
            return SNUGRT_ERROR_NO_ROOM;
    if (count == 0)
        return SNUGRT_OK;
    SnugrtRect *sorted = malloc(count * sizeof *sorted);
    if (!sorted)
        return SNUGRT_ERROR_NO_MEMORY;
    qsort(memcpy(sorted, rects, count * sizeof *sorted), count, sizeof *sorted, compare_reading_order);

    /* Going downwards, each cut meets only the few gaps that reach its row. */
    size_t taken = 0;
    for (size_t settled = 0; taken < count; taken++) {
        if (taken > 0 && sorted[taken].y > sorted[taken - 1].y)
            settled = settle(&space->gaps, settled, sorted[taken].y);
        if (!take(space, settled, sorted[taken]))
            break;
    }
    bool all = taken == count;
    while (!all && taken-- > 0)
        snugrt_space_release(space, sorted[taken]);
    free(sorted);
    return all ? SNUGRT_OK : refusal(space);
}

SnugrtSize
snugrt_space_extent(const SnugrtSpace *space)
{
    SnugrtSize size = space->size, extent = size;
    for (size_t i = 0; i < space->gaps.count; i++) {
        SnugrtRect gap = box_rect(space->gaps.boxes[i]);
        if (gap.height == size.height && gap.x + gap.width == size.width)
            extent.width = gap.x;
        if (gap.width == size.width && gap.y + gap.height == size.height)
            extent.height = gap.y;
    }
    return extent;
}

enum { COST_COUNT = 7 };

typedef struct {
    SnugrtRect rect;
    int64_t costs[COST_COUNT]; /* the weightiest first; they leave no tie, so the gaps' order cannot matter */
} Candidate;

static void
consider(Candidate *best, SnugrtSize extent, SnugrtRect gap, SnugrtSize size, bool turned)
{
    int spare_x = gap.width - size.width, spare_y = gap.height - size.height;
    if (spare_x < 0 || spare_y < 0)
        return;
    int width = SNUGRT_MAX(extent.width, gap.x + size.width),
        height = SNUGRT_MAX(extent.height, gap.y + size.height);
    /* Area alone would favour one long strip, so a side counts as at least half of the other. */
    int64_t longer = SNUGRT_MAX(width, height), shorter = SNUGRT_MIN(width, height);
    Candidate candidate = {
        {gap.x, gap.y, size.width, size.height},
        {longer * SNUGRT_MAX(shorter, longer / 2), longer * shorter, SNUGRT_MIN(spare_x, spare_y),
         SNUGRT_MAX(spare_x, spare_y), gap.y, gap.x, turned},
    };
    int i = 0;
    while (i < COST_COUNT - 1 && candidate.costs[i] == best->costs[i])
        i++;
    if (candidate.costs[i] < best->costs[i])
        *best = candidate;
}

SnugrtStatus
snugrt_space_allocate(SnugrtSpace *space, SnugrtSize size, bool may_turn, SnugrtRect *place)
{
    if (size.width <= 0 || size.height <= 0)
        return SNUGRT_ERROR_NO_ROOM;
    SnugrtSize extent = snugrt_space_extent(space);
    Candidate best = {.costs = {INT64_MAX}};
    for (size_t i = 0; i < space->gaps.count; i++) {
        SnugrtRect gap = box_rect(space->gaps.boxes[i]);
        consider(&best, extent, gap, size, false);
        if (may_turn)
            consider(&best, extent, gap, (SnugrtSize){size.height, size.width}, true);
    }
    if (best.rect.width == 0)
        return refusal(space);
    take(space, 0, *place = best.rect);
    return SNUGRT_OK;
}

SnugrtStatus
snugrt_space_allocate_quickly(SnugrtSpace *space, SnugrtSize size, SnugrtSize slack, SnugrtRect *place)
{
    if (!lies_inside(space, (SnugrtRect){0, 0, size.width, size.height}))
        return SNUGRT_ERROR_NO_ROOM;
    SnugrtGaps *gaps = &space->gaps;
    snugrt_gaps_find_smallest(gaps, size);
    if (gaps->found_count == 0)
        return refusal(space);
    /* Of gaps about as small, the one that ends highest. */
    Box best = UINT64_MAX;
    for (size_t i = 0; i < gaps->found_count; i++)
        best = SNUGRT_MIN(best, gaps->boxes[gaps->found[i]]);
    SnugrtRect gap = box_rect(best);
    *place = (SnugrtRect){gap.x, gap.y, gap.width - size.width <= slack.width ? gap.width : size.width,
                          gap.height - size.height <= slack.height ? gap.height : size.height};
    take(space, 0, *place);
    return SNUGRT_OK;
}
