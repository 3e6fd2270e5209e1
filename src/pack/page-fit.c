/* Finds a small page for a set of pieces. Scouts try several widths with the height left open. Then, round
 * after round, the last part of the best layouts is packed again into a bin that would beat the record. */
#include "pack/chance.h"
#include "pack/page.h"

#include <math.h>
#include <string.h>

enum { MAX_CAMPAIGNS = 8, MAX_SCOUT_WAVES = 16, KEPT = 2, MAX_LAYOUTS = KEPT + MAX_SCOUT_WAVES * SNUG_LANES };
enum { FEW_PIECES = 20, CAMPAIGN_WORK = 60000 };

static constexpr double narrowest_aspect = 0.52;
static constexpr double widest_aspect = 0.9;
static constexpr double scouting_share = 0.3;
static constexpr double scouts_per_attempt = 0.15;
static constexpr double rounds_per_attempt = 4.5;
static constexpr double kept_at_first = 0.5;
static constexpr double kept_at_last = 0.9;
static constexpr double greatest_ambition =
    0.3; /* the share of the waste that one retry may set out to save */

typedef struct {
    const SnugSearch *search;
    const SnugLattice *lattice;
    SnugPiece *best;
    guint count;
    gint64 area;
    SnugSize needed;  /* no bin can be narrower or lower */
    gint64 best_cost; /* G_MAXINT64 until everything has fitted */
    gint64 best_waste;
    SnugFill layouts[MAX_LAYOUTS];
    guint layout_count;
    guint64 chance;
} Fit;

static SnugSize
needed_size(const SnugPiece *pieces, guint count)
{
    SnugSize needed = {1, 1};
    for (guint i = 0; i < count; i++) {
        SnugSize one = snug_piece_any_shape(&pieces[i]);
        SnugSize other = pieces[i].shapes[1].width > 0 ? pieces[i].shapes[1] : one;
        needed.width = MAX(needed.width, MIN(one.width, other.width));
        needed.height = MAX(needed.height, MIN(one.height, other.height));
    }
    return needed;
}

static int
allowed_width(const Fit *fit, double wanted)
{
    int width = (int)CLAMP(wanted, fit->needed.width, fit->lattice->bin.width);
    return snug_lattice_round_up(fit->lattice, (SnugSize){width, 1}).width;
}

/* The highest bin of this width that costs less than `cost`; 0×0 if that has no room for the pieces. */
static SnugSize
bin_under(const Fit *fit, int width, gint64 cost)
{
    const SnugLattice *lattice = fit->lattice;
    SnugSize size = {lattice->options->square ? 1 : width, 0};
    for (int step = SNUG_MAX_SIDE; step > 0; step /= 2) {
        SnugSize higher = {size.width, size.height + step};
        if (higher.height <= lattice->bin.height && snug_lattice_cost(lattice, higher) < cost)
            size = higher;
    }
    if (size.height > 0)
        size = snug_lattice_round_up(lattice, size);
    gboolean roomy = size.width >= fit->needed.width && size.height >= fit->needed.height &&
                     snug_size_area(size) >= fit->area;
    return roomy ? size : (SnugSize){0, 0};
}

static gboolean
is_settled(const Fit *fit)
{
    const SnugPackOptions *options = fit->lattice->options;
    if (g_cancellable_is_cancelled(fit->search->cancellable))
        return TRUE;
    if (fit->best_cost == G_MAXINT64)
        return FALSE;
    if (options->page_rule == SNUG_PAGE_ANY)
        return snug_search_is_content(fit->search, fit->best_waste, fit->area) || fit->count == 1;
    for (int width = 0; width < fit->lattice->bin.width;) {
        width = allowed_width(fit, width + 1);
        if (bin_under(fit, width, fit->best_cost).width > 0)
            return FALSE;
    }
    return TRUE;
}

static void
note_record(Fit *fit, const SnugFill *layout)
{
    if (layout->placed < fit->count)
        return;
    SnugSize extent = snug_pieces_extent(layout->pieces, fit->count);
    gint64 cost = snug_lattice_cost(fit->lattice, extent);
    if (cost < fit->best_cost) {
        fit->best_cost = cost;
        fit->best_waste = snug_size_area(snug_lattice_round_up(fit->lattice, extent)) - fit->area;
        memcpy(fit->best, layout->pieces, fit->count * sizeof *fit->best);
    }
}

/* How much a layout would have to shrink to beat the record. Those that cannot come after all that can. */
static guint64
distance_from_record(const Fit *fit, const SnugFill *layout)
{
    SnugSize extent = snug_pieces_extent(layout->pieces, layout->placed);
    SnugSize bin = bin_under(fit, extent.width, fit->best_cost);
    /* A square bin loses width as well as height, and a layout that is too wide for it is of no more use. */
    gint64 room = extent.width > bin.width ? 0 : snug_size_area(bin);
    if (fit->lattice->options->square)
        extent.width = MAX(extent.width, bin.width);
    gint64 left_out = snug_pieces_area(layout->pieces + layout->placed, fit->count - layout->placed);
    gint64 taken = snug_size_area(left_out > 0 ? layout->bin : extent) + left_out;
    return room > 0 ? (guint64)(taken << 20) / room : G_MAXINT64 + (guint64)taken;
}

static void
keep_nearest(Fit *fit, guint kept)
{
    SnugSortEntry order[MAX_LAYOUTS];
    SnugFill all[MAX_LAYOUTS];
    for (guint i = 0; i < fit->layout_count; i++) {
        all[i] = fit->layouts[i];
        order[i] = (SnugSortEntry){distance_from_record(fit, &all[i]), i};
    }
    snug_sort_entries(order, fit->layout_count);
    for (guint i = 0; i < fit->layout_count; i++) {
        if (i < kept)
            fit->layouts[i] = all[order[i].index];
        else
            g_free(all[order[i].index].pieces);
    }
    fit->layout_count = MIN(fit->layout_count, kept);
}

/* Runs the layouts from `first` on, which are planned. */
static void
run_from(Fit *fit, guint first)
{
    snug_beam_fill_each(fit->layouts + first, fit->layout_count - first);
    for (guint i = fit->layout_count; i-- > first;) {
        SnugFill *layout = &fit->layouts[i];
        note_record(fit, layout);
        if (layout->goal == SNUG_GOAL_ALL && layout->placed < fit->count) {
            g_free(layout->pieces);
            *layout = fit->layouts[--fit->layout_count];
        }
    }
    keep_nearest(fit, KEPT);
}

/* Narrow pages waste less along their last row, so the widths run from the narrowest that is no strip. */
static void
scout_range(const Fit *fit, double *least, double *most)
{
    double area = (double)fit->area;
    double coarseness = 1 / sqrt(fit->count);
    if (fit->lattice->options->square) {
        *least = sqrt(area * (1 + coarseness / 8));
        *most = sqrt(area * (1 + coarseness));
    } else {
        *least = MIN(sqrt(area * narrowest_aspect), area * 1.05 / fit->needed.height);
        *most = sqrt(area * widest_aspect * (1 + 2 * coarseness));
    }
    *least = MAX(*least, area * (1.005 + coarseness / 2) / fit->lattice->bin.height);
    *least = MAX(*least, fit->needed.width);
    *most = MAX(*most, *least * (1 + coarseness));
    /* Nothing has fitted so far, so the pieces need more room than their area says. */
    if (fit->layout_count > 0 && fit->best_cost == G_MAXINT64)
        *most = fit->lattice->bin.width;
    *most = MIN(*most, fit->lattice->bin.width);
    *least = MIN(*least, *most);
}

static void
scout(Fit *fit, guint scouts, gint64 work)
{
    double least = 0;
    double most = 0;
    scout_range(fit, &least, &most);
    guint first = fit->layout_count;
    for (guint i = 0; i < scouts; i++) {
        /* The last is the widest, which is the likeliest to hold everything. */
        double along = MIN((i + snug_chance(&fit->chance) / 2) / (scouts - 1), 1);
        SnugFill *layout = &fit->layouts[fit->layout_count++];
        *layout = snug_search_plan(fit->search, fit->best, fit->count);
        layout->goal = SNUG_GOAL_LOW;
        layout->bin.width = allowed_width(fit, ceil(least + (most - least) * along));
        layout->work = work / scouts;
        layout->seed = i == 0 && first == 0 ? 0 : fit->chance;
    }
    run_from(fit, first);
}

/* How many of a layout's first pieces, up to `most`, lie within `bin`. */
static guint
count_within(const SnugFill *layout, SnugSize bin, guint most)
{
    for (guint i = 0; i < most; i++) {
        SnugSize reach = snug_pieces_extent(&layout->pieces[i], 1);
        if (reach.width > bin.width || reach.height > bin.height)
            return i;
    }
    return most;
}

/* Plans to keep a share of `model` and pack the rest again. With few pieces the width matters more than the
 * arrangement, so there it often starts afresh at another width. */
static void
plan_retry(Fit *fit, const SnugFill *model, double kept_share, gint64 work)
{
    int width = snug_pieces_extent(model->pieces, model->placed).width;
    if (snug_chance(&fit->chance) * (fit->count + FEW_PIECES) < FEW_PIECES ||
        bin_under(fit, width, fit->best_cost).width == 0) {
        width = allowed_width(fit, width * (0.7 + 0.7 * snug_chance(&fit->chance)));
        kept_share = 0;
    }
    double ambition = snug_chance(&fit->chance);
    gint64 saving = (gint64)((double)fit->best_waste * ambition * ambition * greatest_ambition);
    SnugSize bin = bin_under(fit, width, fit->best_cost - saving * snug_size_area(fit->lattice->cell));
    if (bin.width == 0)
        bin = bin_under(fit, width, fit->best_cost);
    if (bin.width == 0)
        return;

    SnugFill *retry = &fit->layouts[fit->layout_count++];
    *retry = snug_search_plan(fit->search, model->pieces, fit->count);
    retry->goal = SNUG_GOAL_ALL;
    retry->bin = bin;
    retry->work = work;
    retry->seed = fit->chance;
    retry->placed = count_within(model, bin, (guint)(model->placed * kept_share));
    /* If the square has become too narrow for the model, this one is to be the next model. */
    if (fit->lattice->options->square && retry->placed < model->placed / 4 && fit->count > 2 * FEW_PIECES) {
        retry->goal = SNUG_GOAL_LOW;
        retry->bin.height = fit->lattice->bin.height;
    }
}

static void
tighten(Fit *fit, guint rounds, gint64 work)
{
    for (guint round = 0; round < rounds && !is_settled(fit); round++) {
        guint models = fit->layout_count;
        for (guint lane = 0; lane < SNUG_LANES; lane++) {
            double progress = (round + snug_chance(&fit->chance)) / rounds;
            plan_retry(fit, &fit->layouts[lane % models],
                       kept_at_first + (kept_at_last - kept_at_first) * progress, work / rounds / SNUG_LANES);
        }
        run_from(fit, models);
    }
}

/* Two greedy passes often settle it. More work buys both more attempts and broader ones. */
static void
campaign(Fit *fit, gint64 work)
{
    scout(fit, SNUG_LANES, 0);
    double spare = (double)MAX(work - (gint64)fit->count * SNUG_LANES, 0);
    double attempts = sqrt(spare / fit->count);
    guint scouts = SNUG_LANES * (guint)CLAMP(attempts * scouts_per_attempt, 1, MAX_SCOUT_WAVES);
    if ((attempts >= 2 || fit->best_cost == G_MAXINT64) && !is_settled(fit))
        scout(fit, scouts, (gint64)(spare * scouting_share));
    tighten(fit, (guint)(attempts * rounds_per_attempt), (gint64)(spare * (1 - scouting_share)));
    keep_nearest(fit, 0);
}

/* A campaign can get stuck with waste in the part that it keeps, so much work goes to several. */
gboolean
snug_page_fit(const SnugSearch *search, SnugPiece *pieces, guint count)
{
    gint64 area = snug_pieces_area(pieces, count);
    if (area > snug_size_area(search->lattice->bin))
        return FALSE;

    guint campaigns = (guint)CLAMP(sqrt((double)search->work / CAMPAIGN_WORK), 1, MAX_CAMPAIGNS);
    gint64 best_cost = G_MAXINT64;
    for (guint i = 0; i < campaigns; i++) {
        g_autofree SnugPiece *found = g_memdup2(pieces, count * sizeof *pieces);
        Fit fit = {
            .search = search,
            .lattice = search->lattice,
            .best = found,
            .count = count,
            .area = area,
            .needed = needed_size(pieces, count),
            .best_cost = G_MAXINT64,
            .chance = search->seed + i,
        };
        campaign(&fit, search->work / campaigns);
        if (fit.best_cost < best_cost) {
            best_cost = fit.best_cost;
            memcpy(pieces, found, count * sizeof *pieces);
        }
        if (is_settled(&fit))
            break;
    }
    return best_cost < G_MAXINT64;
}
