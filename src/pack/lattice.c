#include "pack/lattice.h"

/* A page up to this many times as long as it is wide costs only its area. */
enum { FREE_ASPECT = 2, STRIP_PENALTY_DIVISOR = 16 };

static SnugSize
side_steps(const SnugPackOptions *options)
{
    SnugSize steps = {MAX(options->multiple.width, 1), MAX(options->multiple.height, 1)};
    if (options->square)
        steps.width = steps.height =
            steps.width / snug_common_divisor(steps.width, steps.height) * steps.height;
    return steps;
}

/* Where a step is no power of two, the side is the first multiple of it from a power of two on. */
static int
side_at_least(int length, int step, SnugPageRule rule)
{
    if (rule != SNUG_PAGE_POT)
        return snug_round_up(MAX(length, 1), step);
    int power = 1;
    while (snug_round_up(power, step) < length)
        power *= 2;
    return snug_round_up(power, step);
}

static int
side_at_most(int length, int step, SnugPageRule rule)
{
    int side = length / step * step;
    if (rule != SNUG_PAGE_POT || side == 0)
        return side;
    return snug_round_up(1 << (g_bit_storage(side) - 1), step);
}

static SnugSize
largest_page(const SnugPackOptions *options)
{
    SnugSize size = options->max_size;
    SnugSize steps = side_steps(options);
    if (options->square)
        size.width = size.height = MIN(size.width, size.height);
    return (SnugSize){side_at_most(size.width, steps.width, options->page_rule),
                      side_at_most(size.height, steps.height, options->page_rule)};
}

SnugSize
snug_pack_page_size(SnugSize content, const SnugPackOptions *options)
{
    if (options->page_rule == SNUG_PAGE_FIXED) {
        SnugSize fixed = largest_page(options);
        content = (SnugSize){MAX(content.width, fixed.width), MAX(content.height, fixed.height)};
    }
    if (options->square)
        content.width = content.height = MAX(content.width, content.height);
    SnugSize steps = side_steps(options);
    return (SnugSize){side_at_least(content.width, steps.width, options->page_rule),
                      side_at_least(content.height, steps.height, options->page_rule)};
}

static gboolean
page_holds(SnugSize page, SnugSize pixels, int border)
{
    return pixels.width + 2 * border <= page.width && pixels.height + 2 * border <= page.height;
}

gboolean
snug_pack_fits(const SnugPackItem *item, const SnugPackOptions *options)
{
    SnugSize limit = largest_page(options);
    gboolean may_rotate = item->may_rotate && options->layout != SNUG_LAYOUT_GRID;
    return page_holds(limit, (SnugSize){item->width, item->height}, options->border) ||
           (may_rotate && page_holds(limit, (SnugSize){item->height, item->width}, options->border));
}

/* An item's halo starts where a block starts. */
static int
first_origin(int block, const SnugPackOptions *options)
{
    if (block == 1)
        return options->border;
    return snug_round_up(MAX(options->border - options->halo, 0), block) + options->halo;
}

/* The last item of a row needs no padding after it. */
static SnugSize
cells_within(const SnugLattice *lattice, SnugSize page)
{
    int spare = lattice->options->padding - lattice->options->border;
    return (SnugSize){MAX((page.width - lattice->origin.width + spare) / lattice->cell.width, 1),
                      MAX((page.height - lattice->origin.height + spare) / lattice->cell.height, 1)};
}

SnugLattice
snug_lattice_new(const SnugPackOptions *options)
{
    SnugSize cell = {MAX(options->block.width, 1), MAX(options->block.height, 1)};
    SnugLattice lattice = {
        .options = options,
        .limit = largest_page(options),
        .cell = cell,
        .origin = {first_origin(cell.width, options), first_origin(cell.height, options)},
    };
    lattice.bin = cells_within(&lattice, lattice.limit);
    return lattice;
}

/* An item that fits only with its halo cut off at both edges gets the page's whole width or height. */
SnugSize
snug_lattice_shape(const SnugLattice *lattice, SnugSize pixels)
{
    if (!page_holds(lattice->limit, pixels, lattice->options->border))
        return (SnugSize){0, 0};
    int padding = lattice->options->padding;
    int columns = (MAX(pixels.width, 1) + padding - 1) / lattice->cell.width + 1;
    int rows = (MAX(pixels.height, 1) + padding - 1) / lattice->cell.height + 1;
    return (SnugSize){MIN(columns, lattice->bin.width), MIN(rows, lattice->bin.height)};
}

SnugSize
snug_lattice_page(const SnugLattice *lattice, SnugSize cells)
{
    int spare = lattice->options->padding - lattice->options->border;
    SnugSize content = {
        MIN(lattice->origin.width + cells.width * lattice->cell.width - spare, lattice->limit.width),
        MIN(lattice->origin.height + cells.height * lattice->cell.height - spare, lattice->limit.height),
    };
    return snug_pack_page_size(content, lattice->options);
}

SnugSize
snug_lattice_round_up(const SnugLattice *lattice, SnugSize cells)
{
    return cells_within(lattice, snug_lattice_page(lattice, cells));
}

gint64
snug_lattice_cost(const SnugLattice *lattice, SnugSize cells)
{
    SnugSize page = snug_lattice_page(lattice, cells);
    gint64 longer = MAX(page.width, page.height) + lattice->options->padding;
    gint64 shorter = MIN(page.width, page.height) + lattice->options->padding;
    gint64 excess = MAX(longer - FREE_ASPECT * shorter, 0);
    return longer * shorter + longer * excess / STRIP_PENALTY_DIVISOR;
}

SnugPlace
snug_lattice_place(const SnugLattice *lattice, const SnugPiece *piece)
{
    int border = lattice->options->border;
    return (SnugPlace){
        .page = piece->page,
        .x = piece->x == 0 ? border : lattice->origin.width + piece->x * lattice->cell.width,
        .y = piece->y == 0 ? border : lattice->origin.height + piece->y * lattice->cell.height,
        .rotated = piece->turned,
    };
}

static int
step_in(int position, int origin, int length, int end)
{
    return position < origin && origin + length <= end ? origin : position;
}

void
snug_lattice_bring_into_step(const SnugLattice *lattice, SnugPlace *place, SnugSize pixels, SnugSize page)
{
    int border = lattice->options->border;
    place->x = step_in(place->x, lattice->origin.width, pixels.width, page.width - border);
    place->y = step_in(place->y, lattice->origin.height, pixels.height, page.height - border);
}

/* What an item and its padding leave of their last cells. */
static SnugSize
slack_of(const SnugLattice *lattice, SnugSize pixels)
{
    SnugSize padded = {pixels.width + lattice->options->padding, pixels.height + lattice->options->padding};
    return (SnugSize){snug_round_up(padded.width, lattice->cell.width) - padded.width,
                      snug_round_up(padded.height, lattice->cell.height) - padded.height};
}

void
snug_lattice_centre(const SnugLattice *lattice, SnugPlace *place, SnugSize pixels, SnugSize page)
{
    const SnugPackOptions *options = lattice->options;
    if (!options->centres || options->layout != SNUG_LAYOUT_TIGHT)
        return;
    SnugSize slack = slack_of(lattice, pixels);
    place->x = MIN(place->x + (slack.width + 1) / 2, page.width - options->border - pixels.width);
    place->y = MIN(place->y + (slack.height + 1) / 2, page.height - options->border - pixels.height);
}

/* -1 if an item that starts there would reach out of its cells. */
static int
find_cell(int position, int origin, int cell, int slack)
{
    int offset = MAX(position - origin, 0);
    return offset % cell <= slack ? offset / cell : -1;
}

gboolean
snug_lattice_find(const SnugLattice *lattice, SnugPlace place, SnugSize pixels, SnugPiece *piece)
{
    SnugSize slack = slack_of(lattice, pixels);
    piece->x = find_cell(place.x, lattice->origin.width, lattice->cell.width, slack.width);
    piece->y = find_cell(place.y, lattice->origin.height, lattice->cell.height, slack.height);
    return piece->x >= 0 && piece->y >= 0 && MIN(place.x, place.y) >= lattice->options->border;
}
