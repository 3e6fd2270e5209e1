/* Every atlas of a project, with its costs and problems as far as they are known. A survey never changes;
 * workers make fuller ones from it, a little at a time. */
#pragma once

#include "ui/session/plans.h"
#include "ui/session/summary.h"

enum { SNUG_PROBLEM_KINDS = SNUG_PROBLEM_SHRINKABLE + 1 };

typedef struct {
    SnugPlan *plan;
    SnugSummary *summary; /* NULL at first; after a change, the old one until there is a new one */
    gboolean is_fresh;    /* the summary is known to hold for this plan */
    GPtrArray *shared;    /* advice on pixels that earlier atlases have too; or NULL */
    GPtrArray *problems;  /* of every origin */
    guint fault_count;
} SnugListing;

typedef struct {
    const SnugPlan *plan;
    const SnugProblem *problem;
} SnugFinding;

typedef struct {
    GPtrArray *plans;
    SnugListing *listings;                /* one for each plan */
    GArray *findings[SNUG_PROBLEM_KINDS]; /* SnugFinding, by kind */
    guint fault_count, tip_count;
    gboolean blocks_export;
    SnugAtlas *shown;
    guint shown_index, steps_done;
} SnugSurvey;

/* `shown` is made of `plan`, one of `plans`, or of its head. `earlier` may be NULL. */
SnugSurvey *snug_survey_new(GPtrArray *plans, const SnugPlan *plan, SnugAtlas *shown,
                            const SnugSurvey *earlier);

/* Works for a moment on one that is not complete. Returns NULL only if cancelled. */
SnugSurvey *snug_survey_continue(const SnugSurvey *earlier, SnugCache *cache, GCancellable *cancellable);

/* Atlases that have no budget are weighed last, and are needed only if `weighs_all`. */
gboolean snug_survey_is_complete(const SnugSurvey *survey, gboolean weighs_all);

/* Its files stand in until they have been read, and strips cut. */
guint snug_listing_count_sprites(const SnugListing *listing);

SnugSurvey *snug_survey_ref(SnugSurvey *survey);
void snug_survey_unref(SnugSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugSurvey, snug_survey_unref)

/* For the main thread, as snug_preview_replace(). */
void snug_survey_replace(SnugSurvey **field, SnugSurvey *survey);
