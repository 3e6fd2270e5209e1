/* What every texture format would cost the session's atlas and do to it, found out in the background, one
 * format at a time. It has no widgets, and the parts of the Formats view share it.
 *
 * Signals:
 *   changed   some row has, or the choice
 *   chosen    another row is the chosen one
 */
#pragma once

#include "atlas/measure.h"
#include "ui/session/session.h"

#define SNUG_TYPE_TRIALS (snug_trials_get_type())
G_DECLARE_FINAL_TYPE(SnugTrials, snug_trials, SNUG, TRIALS, GObject)

/* A stale figure is from before the last change. */
typedef enum { SNUG_FIGURE_UNKNOWN, SNUG_FIGURE_STALE, SNUG_FIGURE_FRESH } SnugFigureState;

typedef enum {
    SNUG_OBSTACLE_NONE,
    SNUG_OBSTACLE_TARGET,
    SNUG_OBSTACLE_ALPHA,
} SnugObstacle;

typedef struct {
    const SnugTextureFormat *format;
    SnugObstacle obstacle;
    char *remark;  /* why there is an obstacle, or which versions of the engine load it; or NULL */
    char *failure; /* why it could not be encoded, or NULL */
    SnugFigureState cost_state, measure_state;
    SnugFormatCost cost;
    SnugMeasure measure;
    char *worst_name, *worst_key; /* NULL while nothing is damaged */
    gboolean is_aside;            /* it was encoded outside the session's cache */
} SnugTrial;

/* The trials rest while any of these holds. */
typedef enum {
    SNUG_HOLD_HIDDEN = 1 << 0,
    SNUG_HOLD_COMPARING = 1 << 1,
    SNUG_HOLD_RECOMMENDING = 1 << 2,
} SnugHold;

/* It starts out hidden. */
SnugTrials *snug_trials_new(SnugSession *session);
SnugSession *snug_trials_get_session(SnugTrials *self);
void snug_trials_hold(SnugTrials *self, SnugHold reason, gboolean holds);

/* Calls `void update(GObject *object)` now, and on each `signal` for as long as `object` lives. */
void snug_trials_follow(SnugTrials *self, const char *signal, GCallback update, gpointer object);

/* The session's whole atlas; NULL while there is none, or a newer one is on its way. */
SnugAtlas *snug_trials_get_atlas(SnugTrials *self);

/* Rows are counted as the table of formats is, and stay where they are. */
const SnugTrial *snug_trials_get_row(SnugTrials *self, guint index);

/* The atlas as it will be exported, in its first texture. This row has no cost. */
const SnugTrial *snug_trials_get_actual(SnugTrials *self);

/* The one that is measured first. Until the user chooses another, it is the format in use. */
const SnugTrial *snug_trials_get_chosen(SnugTrials *self);
void snug_trials_choose(SnugTrials *self, const SnugTextureFormat *format);

gboolean snug_trials_is_measuring(SnugTrials *self, const SnugTrial *row);

/* The cache that is likeliest to hold the row's pages already. */
SnugCache *snug_trials_get_cache(SnugTrials *self, const SnugTrial *row);

/* The percentage of PNG's memory that the row saves. */
long snug_trials_get_saving(SnugTrials *self, const SnugTrial *row);
