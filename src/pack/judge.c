/* A move's score is the area wasted so far, plus the waste that its skyline is likely to bring, less the
 * merit of the pieces placed. The weights were fitted to a mix of generated and real sets of sizes. */
#include "pack/judge.h"

#include "pack/chance.h"
#include "pack/likeness.h"

#include <math.h>

static constexpr double merit_of_girth = 1;
static constexpr double merit_of_length = 0.35;
static constexpr double merit_of_area = 0.006;
static constexpr double cost_of_turning = 0.2; /* people would rather see their sprites upright */
static constexpr double step_slope = 0.4;
static constexpr double step_cap = 0.225;
static constexpr double height_charge = 1.75;
static constexpr double greatest_variation = 2.4;

/* How many shapes of each sort are tried in a gap. In a row of few pieces, each choice matters more. */
enum { WIDEST_TRIED = 3, LEVEL_TRIED = 2, LARGEST_TRIED = 4, LARGEST_TRIED_IN_SHORT_ROWS = 10 };
enum { SHORT_ROW = 7, LARGEST_REACH = 64 };

/* Fewer pieces of one size than this are not worth planning rows for. */
enum { LEAST_IN_ROWS = 4 };

enum { INVERSE_BITS = 16 };

/* What it is worth to place a shape now and not later: large and long ones are hard to fit in at the end. */
typedef struct {
    gint64 alone;
    gint64 beside_like; /* in a row with one that looks like it, where it will compress well */
    gint64 row_start;   /* the price of starting a row of equal ones, in a gap that has room for no more */
} Merit;

struct SnugJudge {
    const SnugStock *stock;
    SnugSize bin;
    gint64 slack;    /* the most that may be wasted */
    int level;       /* what rises above this is charged for the bin's whole width */
    gint64 row_cost; /* that charge */
    Merit *merits;
    int *row_shortfalls, *column_shortfalls;
    double slope_weight, cap_weight;
    int slope, cap; /* a step in the skyline costs `slope` for each cell of its height, up to `cap` */
    int largest_tried;
    SnugSkyline scratch;
};

/* A gap of a sketch, with what all moves into it have in common. */
typedef struct {
    const SnugJudge *judge;
    const SnugSketch *sketch;
    SnugShortlist *shortlist;
    SnugGap gap;
    int room;  /* from the gap to the ceiling */
    int level; /* from the gap to where the charge for height begins */
    int left_step, right_step;
    int gap_inverse; /* of its width, in fixed point */
    guint look;      /* of the piece placed last, if that is in the gap's row */
    gint64 score;
    guint parent, skipped;
} Site;

/* Seed 0 leaves a weight as it is; others scale it up or down. */
static double
vary(double weight, guint64 *state)
{
    if (*state == 0)
        return weight;
    double factor = 1 + snug_chance(state) * (greatest_variation - 1);
    return snug_chance(state) < 0.5 ? weight * factor : weight / factor;
}

static Merit *
list_merits(const SnugStock *stock, const SnugFill *fill, guint64 *state)
{
    double by_girth = vary(merit_of_girth, state);
    double by_length = vary(merit_of_length, state);
    double by_area = vary(merit_of_area, state);
    /* On a page that must take every piece, putting off short rows only leaves worse ones for the end. */
    gboolean plans_rows = fill->goal == SNUG_GOAL_MOST;

    Merit *merits = g_new(Merit, stock->shape_count);
    for (guint i = 0; i < stock->shape_count; i++) {
        SnugSize size = {stock->shapes[i].width, stock->shapes[i].height};
        double per_girth = by_girth - (stock->shapes[i].turned ? cost_of_turning : 0);
        double merit = per_girth * (size.width + size.height) + by_length * MAX(size.width, size.height) +
                       by_area * size.width * size.height;
        merits[i].alone = (gint64)(merit * SNUG_SCORE_UNIT);
        gint64 likeness = (gint64)(snug_likeness_worth(size, fill->effort) * SNUG_SCORE_UNIT);
        merits[i].beside_like = merits[i].alone + likeness;
        merits[i].row_start =
            plans_rows && stock->kinds[stock->shapes[i].kind].count >= LEAST_IN_ROWS ? likeness : 0;
    }
    return merits;
}

SnugJudge *
snug_judge_new(const SnugStock *stock, const SnugFill *fill, gint64 area, int ledge_count)
{
    SnugSize bin = fill->bin;
    guint64 state = fill->seed;
    SnugJudge *judge = g_new0(SnugJudge, 1);
    judge->stock = stock;
    judge->bin = bin;
    judge->slack = fill->goal == SNUG_GOAL_ALL ? snug_size_area(bin) - area : G_MAXINT64;
    judge->level = fill->goal == SNUG_GOAL_LOW ? (int)MIN(area / bin.width, bin.height) : bin.height;
    judge->row_cost = (gint64)(bin.width * SNUG_SCORE_UNIT * height_charge);
    judge->merits = list_merits(stock, fill, &state);
    judge->row_shortfalls = snug_stock_shortfalls(stock, FALSE, bin.width);
    judge->column_shortfalls = snug_stock_shortfalls(stock, TRUE, bin.height);
    judge->slope_weight = vary(step_slope, &state);
    judge->cap_weight = vary(step_cap, &state);
    judge->scratch.ledges = g_new(SnugLedge, ledge_count);
    return judge;
}

/* The limits keep a step's cost within an int. */
void
snug_judge_set_scale(SnugJudge *judge, double side)
{
    judge->slope = (int)MIN(judge->slope_weight * side * SNUG_SCORE_UNIT, 60000) + 1;
    judge->cap = (int)MIN(judge->cap_weight * side * sqrt(side) * SNUG_SCORE_UNIT, 1e8) + 1;
    judge->largest_tried = side * SHORT_ROW > judge->bin.width ? LARGEST_TRIED_IN_SHORT_ROWS : LARGEST_TRIED;
}

static inline int
step_cost(const SnugJudge *judge, int rise)
{
    return MIN(ABS(rise) * judge->slope, judge->cap);
}

/* How the likely waste under the ceiling changes when part of the gap is covered. */
static inline gint64
ceiling_change(const Site *site, int width, int height)
{
    const int *shortfalls = site->judge->column_shortfalls;
    return (gint64)width * (shortfalls[site->room - height] - shortfalls[site->room]);
}

static gint64
sketch_score(const SnugJudge *judge, const SnugSketch *sketch)
{
    const SnugTally *tally = &sketch->tally;
    const SnugLedge *ledges = sketch->skyline.ledges;
    gint64 score = tally->waste * SNUG_SCORE_UNIT - tally->merit +
                   MAX(tally->extent.height - judge->level, 0) * judge->row_cost;
    for (int i = 1; i < sketch->skyline.count; i++) {
        gint64 width = ledges[i].x - ledges[i - 1].x;
        score += step_cost(judge, ledges[i].y - ledges[i - 1].y) +
                 width * judge->column_shortfalls[judge->bin.height - ledges[i - 1].y];
    }
    return score;
}

/* The first of each row compresses badly, so long rows are better than short ones. */
static inline gint64
merit_at(const Site *site, guint index)
{
    const SnugShape *shape = &site->judge->stock->shapes[index];
    const Merit *merit = &site->judge->merits[index];
    if (shape->look == site->look)
        return merit->beside_like;
    return merit->alone - (merit->row_start * shape->width * site->gap_inverse >> INVERSE_BITS);
}

/* The shape goes to the end of the gap where it leaves the lesser step, or else to the higher neighbour. */
static inline void
offer(const Site *site, guint index)
{
    const SnugJudge *judge = site->judge;
    const SnugShape *shape = &judge->stock->shapes[index];
    const SnugGap *gap = &site->gap;
    int height = shape->height;
    int rest = gap->width - shape->width;
    int left = step_cost(judge, gap->left - height) - site->left_step;
    int right = step_cost(judge, gap->right - height) - site->right_step;
    gboolean at_right = right < left + (gap->right > gap->left);

    gint64 merit = merit_at(site, index);
    gint64 score = site->score - merit + MIN(left, right) + ceiling_change(site, shape->width, height) +
                   MAX(height - site->level, 0) * judge->row_cost;
    score += rest == 0 ? MAX(left, right) : step_cost(judge, height);
    score += (gint64)judge->row_shortfalls[rest] * MIN(height, at_right ? gap->left : gap->right);
    if (score < site->shortlist->bar) {
        SnugMove move = {score, merit, site->parent, index, site->skipped, at_right};
        snug_shortlist_add(site->shortlist, &move,
                           site->sketch->tally.used + judge->stock->kinds[shape->kind].hash);
    }
}

static inline gboolean
can_place(const Site *site, guint index)
{
    const SnugShape *shape = &site->judge->stock->shapes[index];
    return shape->width <= site->gap.width && shape->height <= site->room &&
           site->sketch->left[shape->kind] > 0;
}

/* Returns whether anything fits at all. */
static gboolean
offer_widest(const Site *site)
{
    const SnugStock *stock = site->judge->stock;
    guint first = stock->first_within[MIN(site->gap.width, stock->largest.width)];
    int tried = 0;
    guint64 mask = G_MAXUINT64 << first % 64;
    for (guint word = first / 64; word < snug_stock_mask_words(stock); word++, mask = G_MAXUINT64) {
        for (guint64 bits = site->sketch->in_stock[word] & mask; bits != 0; bits &= bits - 1) {
            guint index = word * 64 + __builtin_ctzll(bits);
            if (stock->shapes[index].height > site->room)
                continue;
            offer(site, index);
            if (++tried == WIDEST_TRIED)
                return TRUE;
        }
    }
    return tried > 0;
}

static void
offer_level_with(const Site *site, int height)
{
    const SnugStock *stock = site->judge->stock;
    if (height > stock->largest.height)
        return;
    int tried = 0;
    for (guint i = stock->height_starts[height]; i < stock->height_starts[height + 1] && tried < LEVEL_TRIED;
         i++) {
        if (can_place(site, stock->by_height[i])) {
            offer(site, stock->by_height[i]);
            tried++;
        }
    }
}

static void
offer_largest(const Site *site)
{
    const SnugStock *stock = site->judge->stock;
    guint first = site->sketch->tally.first_kind;
    guint end = MIN(stock->kind_count, first + LARGEST_REACH);
    int tried = 0;
    for (guint kind = first; kind < end && tried < site->judge->largest_tried; kind++) {
        if (site->sketch->left[kind] == 0)
            continue;
        tried++;
        for (int turned = 0; turned < 2; turned++) {
            int index = stock->kinds[kind].shapes[turned];
            if (index >= 0 && can_place(site, index))
                offer(site, index);
        }
    }
}

/* Returns whether anything fits. */
static gboolean
offer_for_gap(Site *site, const SnugSkyline *skyline)
{
    const SnugJudge *judge = site->judge;
    const SnugTally *tally = &site->sketch->tally;
    SnugGap gap = site->gap = snug_skyline_gap(skyline);
    gboolean same_row = tally->last.y == gap.y;
    site->room = judge->bin.height - gap.y;
    site->level = MAX(judge->level, tally->extent.height) - gap.y;
    site->gap_inverse = (1 << INVERSE_BITS) / gap.width;
    site->left_step = step_cost(judge, gap.left);
    site->right_step = step_cost(judge, gap.right);
    site->look = same_row ? judge->stock->shapes[tally->last.shape].look : G_MAXUINT;

    if (!offer_widest(site))
        return FALSE;
    if (same_row && can_place(site, tally->last.shape))
        offer(site, tally->last.shape);
    offer_largest(site);
    offer_level_with(site, gap.left);
    if (gap.right != gap.left)
        offer_level_with(site, gap.right);
    if (site->room > MAX(gap.left, gap.right))
        offer_level_with(site, site->room);
    return TRUE;
}

/* A move fills the lowest gap, or gives it up and fills the next if that costs little or is forced. */
void
snug_judge_offer_moves(SnugJudge *judge, const SnugSketch *sketch, guint parent, SnugShortlist *shortlist)
{
    Site site = {judge, sketch, shortlist, .score = sketch_score(judge, sketch), .parent = parent};
    gint64 waste = sketch->tally.waste;
    for (const SnugSkyline *skyline = &sketch->skyline; !snug_skyline_is_full(skyline);
         skyline = &judge->scratch) {
        gboolean fillable = offer_for_gap(&site, skyline);
        SnugSize lost = {site.gap.width, MIN(site.gap.left, site.gap.right)};
        gint64 loss = snug_size_area(lost) * SNUG_SCORE_UNIT +
                      ceiling_change(&site, lost.width, lost.height) +
                      step_cost(judge, site.gap.left - site.gap.right) - site.left_step - site.right_step;
        waste += snug_size_area(lost);
        if (waste > judge->slack || (fillable && loss > judge->cap && shortlist->count == shortlist->room))
            return;
        if (site.skipped++ == 0)
            snug_skyline_copy(&judge->scratch, skyline);
        snug_skyline_give_up(&judge->scratch);
        site.score += loss;
    }
}

void
snug_judge_free(SnugJudge *judge)
{
    g_free(judge->merits);
    g_free(judge->row_shortfalls);
    g_free(judge->column_shortfalls);
    g_free(judge->scratch.ledges);
    g_free(judge);
}
