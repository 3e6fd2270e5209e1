/* Free space, kept as the list of all free rectangles that no larger one contains. They overlap each other,
 * and whatever fits anywhere fits in one of them. */
#include "snugrt-private.h"

#include <stdlib.h>

typedef struct {
    int left, top, right, bottom;
} Box;

typedef struct {
    Box *at;
    size_t count, capacity;
} Boxes;

struct SnugrtSpace {
    SnugrtSize size, extent;
    Boxes taken, gaps;
    bool stale;               /* the gaps must be found afresh from what is taken */
    Boxes pieces, neighbours; /* working memory for one cut */
};

static bool
push(Boxes *boxes, Box box)
{
    if (boxes->count == boxes->capacity) {
        Box *grown = snugrt_grow(boxes->at, &boxes->capacity, boxes->count + 1, sizeof box);
        if (!grown)
            return false;
        boxes->at = grown;
    }
    boxes->at[boxes->count++] = box;
    return true;
}

static bool
contains(Box outer, Box inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static bool
any_contains(const Boxes *boxes, size_t first, Box box)
{
    for (size_t i = first; i < boxes->count; i++)
        if (contains(boxes->at[i], box))
            return true;
    return false;
}

/* Less than 0 if they overlap, 0 if they touch. */
static int
distance(Box a, Box b)
{
    int across = SNUGRT_MAX(a.left - b.right, b.left - a.right);
    int down = SNUGRT_MAX(a.top - b.bottom, b.top - a.bottom);
    return SNUGRT_MAX(across, down);
}

static bool
push_pieces(Boxes *pieces, Box gap, Box box)
{
    const Box sides[] = {
        {gap.left, gap.top, box.left, gap.bottom},
        {gap.left, gap.top, gap.right, box.top},
        {box.right, gap.top, gap.right, gap.bottom},
        {gap.left, box.bottom, gap.right, gap.bottom},
    };
    for (size_t i = 0; i < SNUGRT_COUNT(sides); i++)
        if (sides[i].left < sides[i].right && sides[i].top < sides[i].bottom && !push(pieces, sides[i]))
            return false;
    return true;
}

/* Cuts `box` out of the gaps from `first` on. Every piece touches the box, so only another piece or a gap
 * that touches the box can contain it. */
static SnugrtStatus
cut(SnugrtSpace *space, size_t first, Box box)
{
    Boxes *gaps = &space->gaps, *pieces = &space->pieces, *neighbours = &space->neighbours;
    pieces->count = neighbours->count = 0;
    bool was_free = false;
    for (size_t i = gaps->count; i-- > first;) {
        Box gap = gaps->at[i];
        int apart = distance(gap, box);
        if (apart > 0)
            continue;
        if (!(apart == 0 ? push(neighbours, gap) : push_pieces(pieces, gap, box)))
            return SNUGRT_ERROR_NO_MEMORY;
        if (apart < 0)
            gaps->at[i] = gaps->at[--gaps->count];
        was_free |= contains(gap, box);
    }
    for (size_t i = 0; i < pieces->count; i++) {
        Box piece = pieces->at[i];
        if (!any_contains(neighbours, 0, piece) && !any_contains(pieces, i + 1, piece) &&
            !(push(neighbours, piece) && push(gaps, piece)))
            return SNUGRT_ERROR_NO_MEMORY;
    }
    return was_free ? SNUGRT_OK : SNUGRT_ERROR_NO_ROOM;
}

static int
compare_reading_order(const void *a, const void *b)
{
    const Box *first = a, *second = b;
    return first->top != second->top ? first->top - second->top : first->left - second->left;
}

/* Moves the gaps that end above `line` to the front, and says how many are there now. */
static size_t
settle(Boxes *gaps, size_t settled, int line)
{
    for (size_t i = settled; i < gaps->count; i++) {
        Box gap = gaps->at[i];
        if (gap.bottom < line) {
            gaps->at[i] = gaps->at[settled];
            gaps->at[settled++] = gap;
        }
    }
    return settled;
}

/* Sweeps downwards, so that each cut meets only the few gaps that reach its row. */
static SnugrtStatus
find_gaps(SnugrtSpace *space)
{
    Boxes *taken = &space->taken;
    if (taken->count > 1)
        qsort(taken->at, taken->count, sizeof(Box), compare_reading_order);
    space->gaps.count = 0;
    bool pushed = push(&space->gaps, (Box){0, 0, space->size.width, space->size.height});
    SnugrtStatus status = pushed ? SNUGRT_OK : SNUGRT_ERROR_NO_MEMORY;
    for (size_t i = 0, settled = 0; i < taken->count && status == SNUGRT_OK; i++) {
        if (i > 0 && taken->at[i].top > taken->at[i - 1].top)
            settled = settle(&space->gaps, settled, taken->at[i].top);
        status = cut(space, settled, taken->at[i]);
    }
    space->stale = status != SNUGRT_OK;
    return status;
}

static SnugrtSize
extent_with(SnugrtSize extent, Box box)
{
    return (SnugrtSize){SNUGRT_MAX(extent.width, box.right), SNUGRT_MAX(extent.height, box.bottom)};
}

static void
measure(SnugrtSpace *space)
{
    space->extent = (SnugrtSize){0, 0};
    for (size_t i = 0; i < space->taken.count; i++)
        space->extent = extent_with(space->extent, space->taken.at[i]);
}

SnugrtSpace *
snugrt_space_new(SnugrtSize size)
{
    SnugrtSpace *space = malloc(sizeof *space);
    if (space)
        *space =
            (SnugrtSpace){.size = {SNUGRT_MAX(size.width, 0), SNUGRT_MAX(size.height, 0)}, .stale = true};
    return space;
}

void
snugrt_space_free(SnugrtSpace *space)
{
    if (!space)
        return;
    free(space->taken.at);
    free(space->gaps.at);
    free(space->pieces.at);
    free(space->neighbours.at);
    free(space);
}

static Box
box_of(SnugrtRect rect)
{
    return (Box){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static bool
lies_inside(SnugrtRect rect, SnugrtSize size)
{
    return rect.x >= 0 && rect.y >= 0 && rect.width > 0 && rect.height > 0 &&
           rect.width <= size.width - rect.x && rect.height <= size.height - rect.y;
}

SnugrtStatus
snugrt_space_reserve(SnugrtSpace *space, const SnugrtRect *rects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!lies_inside(rects[i], space->size))
            return SNUGRT_ERROR_NO_ROOM;

    Boxes before = space->taken;
    space->taken = (Boxes){0};
    bool pushed = true;
    for (size_t i = 0; i < before.count + count && pushed; i++)
        pushed = push(&space->taken, i < count ? box_of(rects[i]) : before.at[i - count]);
    SnugrtStatus status = pushed ? find_gaps(space) : SNUGRT_ERROR_NO_MEMORY;
    free(status == SNUGRT_OK ? before.at : space->taken.at);
    if (status != SNUGRT_OK)
        space->taken = before;
    measure(space);
    return status;
}

enum { COST_COUNT = 7 };

typedef struct {
    SnugrtRect rect;
    int64_t costs[COST_COUNT]; /* the weightiest first; they leave no tie, so the gaps' order cannot matter */
} Candidate;

static void
consider(Candidate *best, SnugrtSize extent, Box gap, SnugrtSize size, bool turned)
{
    int spare_x = gap.right - gap.left - size.width, spare_y = gap.bottom - gap.top - size.height;
    if (spare_x < 0 || spare_y < 0)
        return;
    SnugrtRect rect = {gap.left, gap.top, size.width, size.height};
    SnugrtSize grown = extent_with(extent, box_of(rect));
    /* Area alone would favour one long strip, so a side counts as at least half of the other. */
    int64_t longer = SNUGRT_MAX(grown.width, grown.height), shorter = SNUGRT_MIN(grown.width, grown.height);
    Candidate candidate = {
        rect,
        {longer * SNUGRT_MAX(shorter, longer / 2), longer * shorter, SNUGRT_MIN(spare_x, spare_y),
         SNUGRT_MAX(spare_x, spare_y), rect.y, rect.x, turned},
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
    if (space->stale && find_gaps(space) != SNUGRT_OK)
        return SNUGRT_ERROR_NO_MEMORY;

    Candidate best = {.costs = {INT64_MAX}};
    for (size_t i = 0; i < space->gaps.count; i++) {
        consider(&best, space->extent, space->gaps.at[i], size, false);
        if (may_turn)
            consider(&best, space->extent, space->gaps.at[i], (SnugrtSize){size.height, size.width}, true);
    }
    if (best.rect.width == 0)
        return SNUGRT_ERROR_NO_ROOM;

    Box box = box_of(best.rect);
    if (!push(&space->taken, box))
        return SNUGRT_ERROR_NO_MEMORY;
    space->stale = cut(space, 0, box) != SNUGRT_OK;
    space->extent = extent_with(space->extent, box);
    *place = best.rect;
    return SNUGRT_OK;
}

void
snugrt_space_release(SnugrtSpace *space, SnugrtRect rect)
{
    Boxes *taken = &space->taken;
    for (size_t i = 0; i < taken->count; i++)
        if (taken->at[i].left == rect.x && taken->at[i].top == rect.y) {
            taken->at[i] = taken->at[--taken->count];
            space->stale = true;
            measure(space);
            return;
        }
}

SnugrtSize
snugrt_space_extent(const SnugrtSpace *space)
{
    return space->extent;
}
