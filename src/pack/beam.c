#include "pack/beam.h"

#include "pack/shortlist.h"
#include "pack/skyline.h"
#include "pack/stock.h"

#include <math.h>

/* One placement, and the one before it. */
typedef struct {
    guint previous, shape;
    guint16 x, y;
} Step;

typedef struct {
    gint64 waste, covered, merit;
    guint64 used; /* a hash of the pieces placed */
    SnugSize extent;
    guint last_step;
    guint first_kind; /* the largest kind left */
    guint children;
    SnugSkyline skyline;
    guint64 *in_stock; /* a bit for each shape */
    guint16 *left;     /* of each kind */
} Layout;

typedef struct {
    const SnugFill *fill;
    SnugStock *stock;
    gint64 *merits;
    int *row_shortfalls, *column_shortfalls;
    gint64 slack;
    int level;
    double slope_weight, cap_weight;
    double side;
    int slope, cap;
    gsize stock_bytes, mask_words;
    int ledge_room;
    SnugShortlist shortlist;
    SnugSkyline scratch;
    GArray *steps;
    Layout **layouts, **next, **spare;
    guint layout_count, spare_count;
    guint best_step;
    gint64 best_value;
} Beam;

typedef struct {
    const Layout *layout;
    SnugGap gap;
    int room;
    gint64 base;
    int left_edge, right_edge;
    SnugMove move;
} Site;

static guint64
mix(guint64 value)
{
    value = (value + 1) * 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 31) * 0xbf58476d1ce4e5b9U;
    return value ^ value >> 29;
}

static inline int
edge_cost(const Beam *beam, int rise)
{
    return MIN(ABS(rise) * beam->slope, beam->cap);
}

SNUG_VECTORISED static gint64
outlook(const Beam *beam, const SnugSkyline *skyline)
{
    const SnugLedge *ledges = skyline->ledges;
    gint64 cost = 0;
    for (int i = 1; i < skyline->count; i++)
        cost += edge_cost(beam, ledges[i].y - ledges[i - 1].y);
    return cost;
}

static gint64
ceiling_outlook(const Beam *beam, const SnugSkyline *skyline)
{
    const SnugLedge *ledges = skyline->ledges;
    gint64 cost = 0;
    for (int i = 1; i < skyline->count - 1; i++)
        cost += (gint64)(ledges[i + 1].x - ledges[i].x) *
                beam->column_shortfalls[beam->fill->bin.height - ledges[i].y];
    return cost;
}

static inline void
offer(Beam *beam, Site *site, guint index)
{
    const SnugShape *shape = &beam->stock->shapes[index];
    const SnugGap *gap = &site->gap;
    int height = shape->height;
    int rest = gap->width - shape->width;
    int left = edge_cost(beam, gap->left - height) - site->left_edge;
    int right = edge_cost(beam, gap->right - height) - site->right_edge;
    gboolean at_right = right < left || (right == left && gap->right > gap->left);

    gint64 score = site->base - beam->merits[index];
    if (rest == 0)
        score += left + right;
    else
        score += MIN(left, right) + edge_cost(beam, height) +
                 (gint64)beam->row_shortfalls[rest] * MIN(height, at_right ? gap->left : gap->right);
    score += (gint64)shape->width *
             (beam->column_shortfalls[site->room - height] - beam->column_shortfalls[site->room]);
    int over = gap->y + height - MAX(beam->level, site->layout->extent.height);
    if (over > 0)
        score += (gint64)over * beam->fill->bin.width * SNUG_SCORE_UNIT;
    if (score >= beam->shortlist.bar)
        return;
    site->move.score = score;
    site->move.shape = index;
    site->move.at_right = at_right;
    snug_shortlist_add(&beam->shortlist, &site->move, site->layout->used + mix(shape->kind));
}

static gboolean
offer_widest(Beam *beam, Site *site)
{
    const SnugStock *stock = beam->stock;
    guint first = stock->first_within[MIN(site->gap.width, stock->largest.width)];
    int wanted = (int)8;
    gboolean any = FALSE;
    guint64 mask = G_MAXUINT64 << first % 64;
    for (guint word = first / 64; word < beam->mask_words; word++, mask = G_MAXUINT64) {
        for (guint64 bits = site->layout->in_stock[word] & mask; bits; bits &= bits - 1) {
            guint index = word * 64 + __builtin_ctzll(bits);
            if (stock->shapes[index].height > site->room)
                continue;
            offer(beam, site, index);
            any = TRUE;
            if (--wanted == 0)
                return TRUE;
        }
    }
    return any;
}

static void
offer_of_height(Beam *beam, Site *site, int height)
{
    const SnugStock *stock = beam->stock;
    if (height > stock->largest.height)
        return;
    int wanted = (int)4;
    for (guint i = stock->height_starts[height]; i < stock->height_starts[height + 1] && wanted > 0; i++) {
        const SnugShape *shape = &stock->shapes[stock->by_height[i]];
        if (shape->width <= site->gap.width && site->layout->left[shape->kind] > 0) {
            offer(beam, site, stock->by_height[i]);
            wanted--;
        }
    }
}

static void
offer_largest(Beam *beam, Site *site)
{
    const SnugStock *stock = beam->stock;
    int wanted = (int)6;
    guint end = MIN(stock->kind_count, site->layout->first_kind + 64);
    for (guint kind = site->layout->first_kind; kind < end && wanted > 0; kind++) {
        if (site->layout->left[kind] == 0)
            continue;
        wanted--;
        for (int turned = 0; turned < 2; turned++) {
            int index = stock->kinds[kind].shapes[turned];
            if (index >= 0 && stock->shapes[index].width <= site->gap.width &&
                stock->shapes[index].height <= site->room)
                offer(beam, site, index);
        }
    }
}

static void
offer_moves(Beam *beam, guint parent)
{
    const Layout *layout = beam->layouts[parent];
    const SnugSkyline *skyline = &layout->skyline;
    Site site = {.layout = layout, .move.parent = parent};
    gint64 waste = layout->waste;
    site.base = waste * SNUG_SCORE_UNIT - layout->merit + outlook(beam, skyline) +
                ceiling_outlook(beam, skyline) +
                (gint64)MAX(layout->extent.height - beam->level, 0) * beam->fill->bin.width * SNUG_SCORE_UNIT;
    for (;;) {
        site.gap = snug_skyline_lowest(skyline);
        if (site.gap.width == 0)
            return;
        site.room = beam->fill->bin.height - site.gap.y;
        site.left_edge = edge_cost(beam, site.gap.left);
        site.right_edge = edge_cost(beam, site.gap.right);
        gboolean any = offer_widest(beam, &site);
        if (any) {
            offer_largest(beam, &site);
            offer_of_height(beam, &site, site.gap.left);
            if (site.gap.right != site.gap.left)
                offer_of_height(beam, &site, site.gap.right);
            if (site.room != site.gap.left && site.room != site.gap.right)
                offer_of_height(beam, &site, site.room);
        }

        SnugSize filling = snug_gap_filling(&site.gap);
        gint64 loss = snug_size_area(filling) * SNUG_SCORE_UNIT +
                      edge_cost(beam, site.gap.left - site.gap.right) - site.left_edge - site.right_edge +
                      (gint64)filling.width * (beam->column_shortfalls[site.room - filling.height] -
                                               beam->column_shortfalls[site.room]);
        waste += snug_size_area(filling);
        site.base += loss;
        if (waste > beam->slack ||
            (any && loss > beam->cap * 2 && beam->shortlist.count == beam->shortlist.room))
            return;
        if (skyline != &beam->scratch)
            snug_skyline_copy(&beam->scratch, skyline);
        skyline = &beam->scratch;
        snug_skyline_cover(&beam->scratch, &site.gap, filling, FALSE);
        site.move.skipped++;
    }
}

static Layout *
take_layout(Beam *beam)
{
    if (beam->spare_count > 0)
        return beam->spare[--beam->spare_count];
    Layout *layout = g_malloc(sizeof *layout + beam->stock_bytes + beam->ledge_room * sizeof(SnugLedge));
    layout->in_stock = (guint64 *)(layout + 1);
    layout->left = (guint16 *)(layout->in_stock + beam->mask_words);
    layout->skyline.ledges = (SnugLedge *)((char *)layout->in_stock + beam->stock_bytes);
    return layout;
}

static Layout *
branch(Beam *beam, Layout *parent)
{
    if (--parent->children == 0)
        return parent;
    Layout *child = take_layout(beam);
    memcpy(child, parent, offsetof(Layout, children));
    child->children = 0;
    memcpy(child->in_stock, parent->in_stock, beam->stock_bytes);
    snug_skyline_copy(&child->skyline, &parent->skyline);
    return child;
}

static void
apply(Beam *beam, Layout *layout, const SnugMove *move)
{
    const SnugStock *stock = beam->stock;
    SnugGap gap = snug_skyline_lowest(&layout->skyline);
    for (guint i = 0; i < move->skipped; i++) {
        layout->waste += snug_size_area(snug_gap_filling(&gap));
        snug_skyline_cover(&layout->skyline, &gap, snug_gap_filling(&gap), FALSE);
        gap = snug_skyline_lowest(&layout->skyline);
    }
    const SnugShape *shape = &stock->shapes[move->shape];
    SnugSize size = {shape->width, shape->height};
    snug_skyline_cover(&layout->skyline, &gap, size, move->at_right);
    Step step = {layout->last_step, move->shape, move->at_right ? gap.x + gap.width - size.width : gap.x,
                 gap.y};
    layout->last_step = beam->steps->len;
    g_array_append_val(beam->steps, step);
    layout->covered += snug_size_area(size);
    layout->merit += beam->merits[move->shape];
    layout->used += mix(shape->kind);
    layout->extent.width = MAX(layout->extent.width, step.x + size.width);
    layout->extent.height = MAX(layout->extent.height, step.y + size.height);
    if (--layout->left[shape->kind] == 0) {
        for (int turned = 0; turned < 2; turned++) {
            int index = stock->kinds[shape->kind].shapes[turned];
            if (index >= 0)
                layout->in_stock[index / 64] &= ~((guint64)1 << index % 64);
        }
        while (layout->first_kind < stock->kind_count && layout->left[layout->first_kind] == 0)
            layout->first_kind++;
    }
    gint64 value = layout->covered * SNUG_SCORE_UNIT + layout->merit;
    if (layout->first_kind == stock->kind_count)
        value = G_MAXINT64 - snug_size_area(layout->extent);
    if (value > beam->best_value) {
        beam->best_value = value;
        beam->best_step = layout->last_step;
    }
}

static void
advance(Beam *beam)
{
    beam->slope = MIN((int)(beam->side * beam->slope_weight * SNUG_SCORE_UNIT), 60000) + 1;
    beam->cap = (int)MIN(beam->side * sqrt(beam->side / 50) * beam->cap_weight * SNUG_SCORE_UNIT, 1e8) + 1;
    snug_shortlist_restart(&beam->shortlist, beam->fill->breadth);
    for (guint i = beam->layout_count; i-- > 0;)
        if (!(i % 256 == 0 && g_cancellable_is_cancelled(beam->fill->cancellable)))
            offer_moves(beam, i);
        else {
            beam->shortlist.count = 0;
            break;
        }
    const SnugMove *moves = beam->shortlist.moves;
    guint count = beam->shortlist.count;
    for (guint i = 0; i < count; i++)
        beam->layouts[moves[i].parent]->children++;
    for (guint i = 0; i < beam->layout_count; i++)
        if (beam->layouts[i]->children == 0)
            beam->spare[beam->spare_count++] = beam->layouts[i];
    gint64 sides = 0;
    for (guint i = 0; i < count; i++) {
        beam->next[i] = branch(beam, beam->layouts[moves[i].parent]);
        apply(beam, beam->next[i], &moves[i]);
        sides += beam->stock->shapes[moves[i].shape].width + beam->stock->shapes[moves[i].shape].height;
    }
    if (count > 0)
        beam->side += ((double)sides / (2 * count) - beam->side) / 16;
    memcpy(beam->layouts, beam->next, count * sizeof(Layout *));
    beam->layout_count = count;
}

static double
vary(guint seed, guint which)
{
    if (seed == 0)
        return 1;
    double factor = 1 + (double)(mix(seed * 16U + which) >> 54) / 1024 * 1;
    return mix(seed * 16U + which) & 1024 ? factor : 1 / factor;
}

guint
snug_beam_fill(SnugPiece *pieces, guint count, guint fixed, const SnugFill *fill)
{
    if (fixed == count)
        return count;
    SnugPiece *loose = pieces + fixed;
    guint loose_count = count - fixed;
    g_autoptr(SnugStock) stock = snug_stock_new(loose, loose_count, fill->bin);
    Beam beam = {.fill = fill, .stock = stock, .best_step = G_MAXUINT, .best_value = G_MININT64};
    gint64 area = snug_pieces_area(pieces, count);
    beam.row_shortfalls = snug_stock_shortfalls(stock, FALSE, fill->bin.width);
    beam.column_shortfalls = snug_stock_shortfalls(stock, TRUE, fill->bin.height);
    beam.slack = fill->goal == SNUG_GOAL_ALL ? snug_size_area(fill->bin) - area : G_MAXINT64;
    beam.level =
        fill->goal == SNUG_GOAL_LOW ? (int)MIN(area / fill->bin.width, fill->bin.height) : fill->bin.height;
    beam.slope_weight = 0.5 * vary(fill->seed, 0);
    beam.cap_weight = 2 * vary(fill->seed, 1);
    beam.merits = g_new(gint64, stock->shape_count);
    double girth_weight = 1 * vary(fill->seed, 2), area_weight = 0.02 * vary(fill->seed, 3);
    double long_weight = 1 * vary(fill->seed, 4);
    for (guint i = 0; i < stock->shape_count; i++) {
        const SnugShape *shape = &stock->shapes[i];
        beam.merits[i] = (gint64)(((shape->width + shape->height) * girth_weight +
                                   MAX(shape->width, shape->height) * long_weight +
                                   shape->width * shape->height * area_weight) *
                                  SNUG_SCORE_UNIT) -
                         shape->turned;
    }
    SnugSize biggest = snug_piece_any_shape(&loose[0]);
    beam.side = (biggest.width + biggest.height) / 2.0;
    beam.mask_words = stock->shape_count / 64 + 1;
    beam.stock_bytes = beam.mask_words * 8 + (gsize)snug_round_up((int)stock->kind_count, 4) * 2;
    beam.ledge_room = snug_skyline_capacity(fill->bin, count);
    beam.scratch.ledges = g_new(SnugLedge, beam.ledge_room);
    beam.steps = g_array_new(FALSE, FALSE, sizeof(Step));
    beam.layouts = g_new(Layout *, 4 * (gsize)fill->breadth);
    beam.next = beam.layouts + fill->breadth;
    beam.spare = beam.next + fill->breadth;
    snug_shortlist_init(&beam.shortlist, fill->breadth);

    Layout *root = beam.layouts[beam.layout_count++] = take_layout(&beam);
    memset(root, 0, offsetof(Layout, skyline));
    root->last_step = G_MAXUINT;
    root->extent = snug_pieces_extent(pieces, fixed);
    root->waste =
        snug_skyline_trace(&root->skyline, fill->bin, pieces, fixed) - snug_pieces_area(pieces, fixed);
    memset(root->in_stock, 0, beam.stock_bytes);
    for (guint i = 0; i < stock->shape_count; i++)
        root->in_stock[i / 64] |= (guint64)1 << i % 64;
    for (guint i = 0; i < stock->kind_count; i++)
        root->left[i] = stock->kinds[i].count;
    while (beam.layout_count > 0)
        advance(&beam);

    const Step *steps = (const Step *)beam.steps->data;
    guint placed = 0;
    for (guint i = beam.best_step; i != G_MAXUINT; i = steps[i].previous)
        placed++;
    g_autofree SnugPiece *sorted = g_memdup2(loose, loose_count * sizeof *loose);
    guint slot = placed;
    for (guint i = beam.best_step; i != G_MAXUINT; i = steps[i].previous) {
        const SnugShape *shape = &stock->shapes[steps[i].shape];
        SnugKind *kind = &stock->kinds[shape->kind];
        SnugPiece *piece = &loose[--slot];
        *piece = sorted[kind->first++];
        kind->count--;
        piece->x = steps[i].x;
        piece->y = steps[i].y;
        piece->turned = shape->turned;
    }
    slot = placed;
    for (guint i = 0; i < stock->kind_count; i++)
        for (guint j = 0; j < stock->kinds[i].count; j++)
            loose[slot++] = sorted[stock->kinds[i].first + j];

    for (guint i = 0; i < beam.spare_count; i++)
        g_free(beam.spare[i]);
    g_free(beam.layouts);
    g_free(beam.scratch.ledges);
    g_free(beam.merits);
    g_free(beam.row_shortfalls);
    g_free(beam.column_shortfalls);
    g_array_unref(beam.steps);
    snug_shortlist_clear(&beam.shortlist);
    return fixed + placed;
}
