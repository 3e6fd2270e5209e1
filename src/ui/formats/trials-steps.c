/* The trials' work, and the order in which it is done. */
#include "ui/formats/trials-private.h"

#include "atlas/encode.h"
#include "ui/session/job.h"

typedef struct {
    SnugCache *cache, *page_cache;
    SnugAtlas *atlas;
    const SnugTextureFormat *format; /* NULL for the atlas as it is */
    GArray *costs;
    SnugMeasure measure;
    GError *error;
} Step;

static void
free_step(gpointer data)
{
    g_autofree Step *step = data;
    g_clear_error(&step->error);
    g_clear_pointer(&step->costs, g_array_unref);
    snug_atlas_unref(step->atlas);
    snug_cache_unref(step->page_cache);
    snug_cache_unref(step->cache);
}

static void
finish(SnugTrials *self)
{
    self->measuring = NULL;
    snug_trials_go_on(self);
    g_signal_emit_by_name(self, "changed");
}

static void
find_costs(gpointer data, GCancellable *cancellable)
{
    Step *step = data;
    step->costs = snug_atlas_costs(step->cache, step->atlas, cancellable);
}

static void
costs_found(gpointer owner, gpointer data)
{
    SnugTrials *self = owner;
    const GArray *costs = ((Step *)data)->costs;
    for (guint i = 0; i < costs->len; i++) {
        self->rows[i].cost = g_array_index(costs, SnugFormatCost, i);
        self->rows[i].cost_state = SNUG_FIGURE_FRESH;
    }
    finish(self);
}

static SnugAtlas *
arrange(const Step *step, GCancellable *cancellable)
{
    return step->format ? snug_atlas_for_format(step->cache, step->atlas, step->format, cancellable)
                        : snug_atlas_ref(step->atlas);
}

static void
measure(gpointer data, GCancellable *cancellable)
{
    Step *step = data;
    g_autoptr(SnugAtlas) atlas = arrange(step, cancellable);
    if (atlas)
        snug_measure_atlas(step->cache, step->page_cache, atlas, &step->measure, cancellable, &step->error);
}

static void
measured(gpointer owner, gpointer data)
{
    SnugTrials *self = owner;
    const Step *step = data;
    SnugTrial *row = step->format ? snug_trials_find(self, step->format) : &self->actual;
    int worst = step->error ? -1 : step->measure.worst_frame;
    g_free(row->worst_name);
    g_free(row->worst_key);
    row->worst_name = worst < 0 ? NULL : g_strdup(snug_atlas_frame(step->atlas, worst)->name);
    row->worst_key = worst < 0 ? NULL : g_strdup(snug_atlas_frame(step->atlas, worst)->key);
    row->failure = step->error ? g_strdup(step->error->message) : NULL;
    row->measure = step->measure;
    row->measure_state = SNUG_FIGURE_FRESH;
    row->is_aside = step->page_cache == self->aside;
    finish(self);
}

/* Puts a format's blocks in the session's cache, so that a changed sprite is all that is encoded next time.
 */
static void
adopt(gpointer data, GCancellable *cancellable)
{
    const Step *step = data;
    g_autoptr(SnugAtlas) atlas = arrange(step, cancellable);
    for (guint i = 0; atlas && i < atlas->pages->len; i++) {
        g_autoptr(SnugEncodedPage) page =
            snug_atlas_encode(step->cache, atlas, i, atlas->textures.items[0], NULL, cancellable, NULL);
        if (!page)
            return;
    }
}

static void
adopted(gpointer owner, gpointer data)
{
    snug_trials_find(owner, ((Step *)data)->format)->is_aside = FALSE;
    finish(owner);
}

static const SnugJob costing = {find_costs, costs_found, free_step};
static const SnugJob measuring = {measure, measured, free_step};
static const SnugJob adopting = {adopt, adopted, free_step};

static void
start(SnugTrials *self, const SnugJob *job, const SnugTrial *row)
{
    SnugCache *cache = snug_session_get_cache(self->session);
    gboolean is_wanted = row == self->chosen || row->format == self->actual.format;
    Step step = {snug_cache_ref(cache), snug_cache_ref(is_wanted ? cache : self->aside),
                 snug_atlas_ref(snug_trials_get_atlas(self)), row == &self->actual ? NULL : row->format};
    snug_job_start(&self->working, job, self, g_memdup2(&step, sizeof step));
    self->measuring = job == &measuring ? row : NULL;
    g_signal_emit_by_name(self, "changed");
}

/* Lower is likelier: what can be used, then the common choices, then what runs on the game's platforms. */
static int
rank(const SnugTrial *row, SnugPlatforms platforms)
{
    static const char *const common[] = {"png",       "png8",       "astc-4x4", "astc-6x6", "astc-8x8",
                                         "etc2-rgba", "etc1-alpha", "pvrtc-4",  "rgba4444", NULL};
    return 8 * (int)row->obstacle + 4 * !(row->format->platforms & platforms) +
           2 * !g_strv_contains(common, row->format->id) +
           (row->format->block.width != row->format->block.height);
}

static const SnugTrial *
find_likeliest(SnugTrials *self, SnugPlatforms platforms)
{
    const SnugTrial *best = NULL;
    for (const SnugTrial *row = self->rows; row < self->rows + snug_texture_format_count(); row++)
        if (row->measure_state != SNUG_FIGURE_FRESH &&
            (!best || rank(row, platforms) < rank(best, platforms)))
            best = row;
    return best;
}

static void
start_next(gpointer data)
{
    SnugTrials *self = data;
    const SnugAtlas *atlas = snug_trials_get_atlas(self);
    self->starter = 0;
    if (!atlas || self->holds || self->working)
        return;
    const SnugTrial *chosen = self->chosen;
    const SnugTrial *likeliest = find_likeliest(self, atlas->plan->settings.platforms);
    gboolean has_costs = chosen->cost_state == SNUG_FIGURE_FRESH;
    /* A single page has just been encoded for the canvas; more would keep the whole table waiting. */
    if (chosen->measure_state != SNUG_FIGURE_FRESH && (has_costs || atlas->pages->len == 1))
        start(self, &measuring, chosen);
    else if (!has_costs)
        start(self, &costing, chosen);
    else if (self->actual.measure_state != SNUG_FIGURE_FRESH)
        start(self, &measuring, &self->actual);
    else if (chosen->is_aside)
        start(self, &adopting, chosen);
    else if (likeliest)
        start(self, &measuring, likeliest);
}

void
snug_trials_go_on(SnugTrials *self)
{
    if (!self->starter)
        self->starter = g_idle_add_once(start_next, self);
}

void
snug_trials_stop(SnugTrials *self)
{
    g_clear_handle_id(&self->starter, g_source_remove);
    snug_job_cancel(&self->working);
    self->measuring = NULL;
}
