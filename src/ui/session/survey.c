#include "ui/session/survey.h"

#include "atlas/advice.h"
#include "ui/session/job.h"

/* Each pass takes one step for each atlas, so that the slow work holds up nothing else. */
enum { PASS_LOOK, PASS_COMPARE, PASS_BUDGETS, PASS_WEIGH, PASS_COUNT };

static constexpr gint64 SLICE = G_USEC_PER_SEC / 10;

static void
gather_problems(SnugListing *listing, const SnugAtlas *shown)
{
    const SnugSummary *summary = listing->summary;
    /* The atlas that is shown has newer news of its faults than an old summary has. */
    const GPtrArray *lists[] = {
        listing->plan->problems,
        shown ? shown->problems : NULL,
        summary && (listing->is_fresh || !shown) ? summary->problems : NULL,
        summary ? summary->advice : NULL,
        listing->shared,
    };
    listing->problems = snug_problems_new();
    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            snug_problems_append(listing->problems, lists[i]);
}

static void
list_findings(SnugSurvey *survey)
{
    for (guint i = 0; i < survey->plans->len; i++) {
        SnugListing *listing = &survey->listings[i];
        gather_problems(listing, i == survey->shown_index ? survey->shown : NULL);
        for (guint j = 0; j < listing->problems->len; j++) {
            SnugFinding finding = {listing->plan, listing->problems->pdata[j]};
            g_array_append_val(survey->findings[finding.problem->kind], finding);
            listing->fault_count += snug_problem_is_fault(finding.problem) != FALSE;
        }
        survey->fault_count += listing->fault_count;
        survey->tip_count += listing->problems->len - listing->fault_count;
        survey->blocks_export |= snug_problems_block_export(listing->problems);
    }
}

static SnugSurvey *
survey_new(GPtrArray *plans, SnugAtlas *shown)
{
    SnugSurvey *survey = g_atomic_rc_box_new0(SnugSurvey);
    survey->plans = g_ptr_array_ref(plans);
    survey->shown = snug_atlas_ref(shown);
    survey->listings = g_new0(SnugListing, plans->len);
    for (guint i = 0; i < plans->len; i++)
        survey->listings[i].plan = plans->pdata[i];
    for (guint kind = 0; kind < SNUG_PROBLEM_KINDS; kind++)
        survey->findings[kind] = g_array_new(FALSE, FALSE, sizeof(SnugFinding));
    return survey;
}

static void
carry_over(SnugListing *listing, const SnugListing *earlier)
{
    listing->summary = earlier->summary ? snug_summary_ref(earlier->summary) : NULL;
    listing->shared = earlier->shared ? g_ptr_array_ref(earlier->shared) : NULL;
    listing->is_fresh = earlier->is_fresh && earlier->plan == listing->plan;
}

SnugSurvey *
snug_survey_new(GPtrArray *plans, const SnugPlan *plan, SnugAtlas *shown, const SnugSurvey *earlier)
{
    SnugSurvey *survey = survey_new(plans, shown);
    g_ptr_array_find(plans, plan, &survey->shown_index);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; earlier && i < earlier->plans->len; i++)
        g_hash_table_insert(known, earlier->listings[i].plan->name, &earlier->listings[i]);
    for (guint i = 0; i < plans->len; i++) {
        SnugListing *listing = &survey->listings[i];
        const SnugListing *old = g_hash_table_lookup(known, listing->plan->name);
        if (old && snug_where_equal(old->plan->where, listing->plan->where))
            carry_over(listing, old);
    }
    list_findings(survey);
    return survey;
}

/* A sprite that many atlases hold is reported once in each of them but the first. */
static void
compare(SnugSurvey *survey, guint index, GCancellable *cancellable)
{
    SnugListing *listing = &survey->listings[index];
    g_assert(listing->summary);
    g_autoptr(GPtrArray) all = snug_problems_new();
    for (guint i = 0; i < index && !g_cancellable_is_cancelled(cancellable); i++)
        if (survey->listings[i].summary)
            snug_advise_shared_pixels(listing->summary->atlas, survey->listings[i].summary->atlas, all);

    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (g_hash_table_add(paths, ((SnugProblem *)all->pdata[i])->path))
            g_ptr_array_add(firsts, all->pdata[i]);
    g_clear_pointer(&listing->shared, g_ptr_array_unref);
    listing->shared = snug_problems_new();
    snug_problems_append(listing->shared, firsts);
}

static gboolean
budgets_need_weighing(const SnugSettings *settings)
{
    return settings->download_budget > 0 || (settings->memory_budget > 0 && settings->textures.count == 0);
}

static void
take_step(SnugSurvey *survey, SnugCache *cache, GCancellable *cancellable)
{
    g_assert(survey->plans->len > 0);
    guint pass = survey->steps_done / survey->plans->len;
    guint index = (survey->shown_index + survey->steps_done++) % survey->plans->len;
    SnugListing *listing = &survey->listings[index];
    if (pass == PASS_COMPARE) {
        compare(survey, index, cancellable);
    } else if (pass != PASS_BUDGETS || budgets_need_weighing(&listing->plan->settings)) {
        g_autoptr(SnugSummary) old = listing->summary;
        listing->summary = pass == PASS_LOOK ? snug_summary_update(cache, listing->plan, old, cancellable)
                                             : snug_summary_weigh(cache, old, cancellable);
        listing->is_fresh = TRUE;
    }
}

SnugSurvey *
snug_survey_continue(const SnugSurvey *earlier, SnugCache *cache, GCancellable *cancellable)
{
    g_autoptr(SnugSurvey) survey = survey_new(earlier->plans, earlier->shown);
    survey->shown_index = earlier->shown_index;
    survey->steps_done = earlier->steps_done;
    for (guint i = 0; i < survey->plans->len; i++)
        carry_over(&survey->listings[i], &earlier->listings[i]);

    gint64 deadline = g_get_monotonic_time() + SLICE;
    do {
        take_step(survey, cache, cancellable);
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
    } while (survey->steps_done % survey->plans->len != 0 && g_get_monotonic_time() < deadline);
    list_findings(survey);
    return g_steal_pointer(&survey);
}

gboolean
snug_survey_is_complete(const SnugSurvey *survey, gboolean weighs_all)
{
    return survey->steps_done >= (weighs_all ? PASS_COUNT : PASS_WEIGH) * survey->plans->len;
}

guint
snug_listing_count_sprites(const SnugListing *listing)
{
    return listing->summary ? listing->summary->atlas->frames->len : listing->plan->sources->len;
}

SnugSurvey *
snug_survey_ref(SnugSurvey *survey)
{
    return g_atomic_rc_box_acquire(survey);
}

static void
clear_survey(gpointer data)
{
    SnugSurvey *survey = data;
    for (guint i = 0; i < survey->plans->len; i++) {
        SnugListing *listing = &survey->listings[i];
        g_clear_pointer(&listing->summary, snug_summary_unref);
        g_clear_pointer(&listing->shared, g_ptr_array_unref);
        g_clear_pointer(&listing->problems, g_ptr_array_unref);
    }
    for (guint kind = 0; kind < SNUG_PROBLEM_KINDS; kind++)
        g_array_unref(survey->findings[kind]);
    g_free(survey->listings);
    snug_atlas_unref(survey->shown);
    g_ptr_array_unref(survey->plans);
}

void
snug_survey_unref(SnugSurvey *survey)
{
    g_atomic_rc_box_release_full(survey, clear_survey);
}

void
snug_survey_replace(SnugSurvey **field, SnugSurvey *survey)
{
    SnugSurvey *old = *field;
    *field = survey ? snug_survey_ref(survey) : NULL;
    snug_release_in_background(old, (GDestroyNotify)snug_survey_unref);
}
