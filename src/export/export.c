#include "export/export.h"

#include "atlas/cost.h"
#include "atlas/fingerprint.h"
#include "atlas/layout-file.h"
#include "base/parallel.h"
#include "export/deliver.h"
#include "export/egret.h"
#include "export/leftovers.h"
#include "export/report.h"
#include "export/variants.h"
#include "project/project-file.h"

/* Of the work on one atlas at one scale, roughly this much comes before its files. */
#define BUILD_SHARE 0.4

typedef struct {
    SnugCache *cache;
    const SnugExportOptions *options;
    SnugReport *report;
    GCancellable *cancellable;
    SnugOutput *output;
    GHashTable *art;
    SnugLayoutFile *new_layouts;
    GPtrArray *file_sets; /* one for each atlas report */
    GError **errors;      /* likewise */
    int is_doomed;        /* something will stop the export, so only the problems are still wanted */
    GMutex progress_mutex;
    double work_done, work_total;
} Job;

static void
advance(double work, gpointer data)
{
    Job *job = data;
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->progress_mutex);
    job->work_done += work;
    if (job->options->progress)
        job->options->progress(MIN(job->work_done / job->work_total, 1), job->options->progress_data);
}

static void
advance_delivery(double share, gpointer job)
{
    advance(share * (1 - BUILD_SHARE), job);
}

static SnugHash
add_layout(SnugHash fingerprint, const SnugKeptLayout *layout)
{
    SnugHash hash = snug_kept_layout_hash(layout);
    return snug_hash_more(fingerprint, &hash, sizeof hash);
}

static gboolean
fact_is(const SnugFileSet *files, const char *key, SnugHash hash)
{
    g_autofree char *text = snug_hash_to_text(hash);
    return g_strcmp0(snug_file_set_get_old_fact(files, key), text) == 0;
}

static void
put_fact(SnugFileSet *files, const char *key, SnugHash hash)
{
    g_autofree char *text = snug_hash_to_text(hash);
    snug_file_set_put_fact(files, key, text);
}

/* Adds the notes that can be known without the art. */
static void
add_known_notes(const SnugAtlasReport *report, GPtrArray *problems)
{
    g_autoptr(GPtrArray) notes = snug_problems_new();
    snug_check_textures_load(&report->plan->settings, &report->textures, notes);
    snug_problems_append(problems, notes);
}

/* Such an atlas is never skipped, since a manifest cannot keep a translated text. */
static gboolean
has_notes_on_art(const SnugAtlasReport *report)
{
    g_autoptr(GPtrArray) known = snug_problems_new();
    snug_problems_append(known, report->plan->problems);
    add_known_notes(report, known);
    return report->problems->len > known->len;
}

/* The cheap comparisons come first. */
static gboolean
skip_if_unchanged(const Job *job, SnugAtlasReport *report, SnugFileSet *files)
{
    const SnugPlan *plan = report->plan;
    if (snug_problems_block_export(plan->problems) || !snug_file_set_get_old_fact(files, "settings") ||
        snug_file_set_get_old_fact(files, "notes"))
        return FALSE;
    SnugHash settings = snug_plan_settings_hash(plan);
    gboolean is_kept = snug_plan_keeps_layout(plan);
    g_autoptr(SnugLayoutFile) layouts =
        is_kept ? snug_layout_file_load(job->cache, plan->project, NULL) : NULL;
    for (guint i = 0; is_kept && i < plan->settings.scales.count; i++)
        settings = add_layout(
            settings,
            layouts ? snug_layout_file_find(layouts, plan->name, plan->settings.scales.items[i]) : NULL);
    report->skipped = fact_is(files, "settings", settings) &&
                      fact_is(files, "art", snug_plan_inputs(job->cache, plan)) &&
                      snug_atlas_report_recall(report, files) && snug_file_set_reuse_all(files);
    if (report->skipped)
        add_known_notes(report, report->problems);
    else
        g_array_set_size(report->scales, 0);
    return report->skipped;
}

static gboolean
deliver(Job *job, const SnugAtlas *atlas, SnugAtlasReport *report, SnugFileSet *files, GError **error)
{
    SnugDelivery delivery = {job->cache,       atlas, job->report->output, files, job->art, report->problems,
                             advance_delivery, job};
    guint64 download_bytes = 0;
    snug_problems_append(report->problems, atlas->problems);
    gboolean is_wanted = !snug_problems_block_export(report->problems) && !g_atomic_int_get(&job->is_doomed);
    if (is_wanted && !snug_deliver(&delivery, &download_bytes, job->cancellable, error))
        return FALSE;
    snug_atlas_report_add_scale(report, atlas, download_bytes);
    return TRUE;
}

static gboolean
make_atlas(Job *job, SnugAtlasReport *report, SnugFileSet *files, GError **error)
{
    SnugPlan *plan = report->plan;
    SnugHash settings = snug_plan_settings_hash(plan), art = {};
    for (guint i = 0; i < plan->settings.scales.count && !plan->is_incomplete; i++) {
        g_autoptr(SnugAtlas) atlas =
            snug_atlas_build(job->cache, plan, plan->settings.scales.items[i], job->cancellable);
        advance(BUILD_SHARE, job);
        if (g_cancellable_set_error_if_cancelled(job->cancellable, error) ||
            !deliver(job, atlas, report, files, error))
            return FALSE;
        /* If the art changed between two scales, no art matches what was exported. */
        art = i == 0 || snug_hash_equal(&art, &atlas->inputs) ? atlas->inputs : (SnugHash){};
        if (atlas->is_kept) {
            SnugKeptLayout *layout = snug_kept_layout_from_atlas(atlas);
            snug_layout_file_put(job->new_layouts, plan->name, atlas->scale, layout);
            settings = add_layout(settings, layout);
            snug_kept_layout_unref(layout);
        }
    }
    put_fact(files, "settings", settings);
    put_fact(files, "art", art);
    snug_file_set_put_fact(files, "notes", has_notes_on_art(report) ? "true" : NULL);
    snug_atlas_report_store(report, files);
    return TRUE;
}

static void
export_atlas(guint index, gpointer data)
{
    Job *job = data;
    SnugAtlasReport *report = job->report->atlases->pdata[index];
    SnugFileSet *files = job->file_sets->pdata[index];
    if (skip_if_unchanged(job, report, files))
        advance(report->scales->len, job);
    else if (!make_atlas(job, report, files, &job->errors[index]) ||
             snug_problems_block_export(report->problems))
        g_atomic_int_set(&job->is_doomed, TRUE);
    snug_leftovers_sign(files, report->plan);
    for (guint i = 0; i < report->scales->len; i++) {
        const SnugScaleReport *scale = &g_array_index(report->scales, SnugScaleReport, i);
        snug_check_budgets(report->plan, scale->scale, scale->gpu_bytes, scale->download_bytes,
                           report->problems);
    }
}

static void
protect_art(Job *job, const GPtrArray *sources)
{
    for (guint i = 0; i < sources->len; i++) {
        SnugHash *identity = &((SnugSource *)sources->pdata[i])->identity;
        if (identity->low || identity->high)
            g_hash_table_add(job->art, identity);
    }
}

static void
enlist(Job *job, SnugPlan *plan)
{
    const SnugSettings *settings = &plan->settings;
    g_autoptr(GPtrArray) owners = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < settings->targets.count; i++)
        for (guint j = 0; j < settings->scales.count; j++)
            g_ptr_array_add(owners, snug_owner_name(settings->targets.items[i], settings->scales.items[j]));
    g_ptr_array_add(job->file_sets,
                    snug_output_add_set(job->output, plan->name, (const char *const *)owners->pdata));
    snug_report_add_atlas(job->report, plan);
    job->work_total += settings->scales.count;
}

static gboolean
choose_atlases(Job *job, const GPtrArray *plans, GError **error)
{
    for (guint i = 0; i < plans->len; i++) {
        protect_art(job, ((SnugPlan *)plans->pdata[i])->sources);
        protect_art(job, ((SnugPlan *)plans->pdata[i])->left_out);
    }
    g_autoptr(GPtrArray) chosen = snug_plans_choose(plans, job->options->atlases, error);
    for (guint i = 0; chosen && i < chosen->len; i++)
        enlist(job, chosen->pdata[i]);
    return chosen != NULL;
}

static gboolean
export_atlases(Job *job, GError **error)
{
    guint count = job->file_sets->len, fault_count = 0;
    g_autofree GError **errors = job->errors = g_new0(GError *, count);
    snug_parallel_for(count, export_atlas, job);

    GError *first_error = NULL;
    for (guint i = 0; i < count; i++) {
        if (first_error)
            g_clear_error(&errors[i]);
        else
            first_error = errors[i];
        const GPtrArray *problems = ((SnugAtlasReport *)job->report->atlases->pdata[i])->problems;
        for (guint j = 0; j < problems->len; j++) {
            const SnugProblem *problem = problems->pdata[j];
            fault_count += snug_problem_blocks_export(problem) ||
                           (problem->kind == SNUG_PROBLEM_BUDGET && job->options->enforce_budgets);
        }
    }
    if (first_error) {
        g_propagate_error(error, first_error);
        return FALSE;
    }
    return fault_count == 0 ||
           snug_fail(error, SNUG_ERROR_REFUSED,
                     ngettext("Nothing was exported, because of %u problem",
                              "Nothing was exported, because of %u problems", fault_count),
                     fault_count);
}

static gboolean
check_nothing_in_the_way(const Job *job, GError **error)
{
    if (job->options->overwrite || job->options->dry_run)
        return TRUE;
    GPtrArray *paths = job->report->in_the_way;
    g_ptr_array_extend_and_steal(paths, snug_output_list_foreign(job->output));
    if (paths->len == 0)
        return TRUE;
    return snug_fail(error, SNUG_ERROR_OVERWRITE,
                     ngettext("%u file in the way was not written by this atlas, or has been edited since",
                              "%u files in the way were not written by this atlas, or have been edited since",
                              paths->len),
                     paths->len);
}

static gboolean
stage_layouts(const Job *job, const SnugProject *project, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) text = snug_layout_file_merge(job->cache, project, job->new_layouts, &cause);
    g_autofree char *path = snug_project_layout_path(project);
    if (cause) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return !path || snug_output_edit(job->output, path, text, error);
}

static void
report_files(const Job *job)
{
    for (guint i = 0; i < job->file_sets->len; i++) {
        SnugAtlasReport *report = job->report->atlases->pdata[i];
        g_array_unref(report->files);
        report->files = snug_file_set_report(job->file_sets->pdata[i]);
        g_autoptr(GPtrArray) outdated = snug_file_set_list_outdated(job->file_sets->pdata[i]);
        for (guint j = 0; j < outdated->len; j++)
            snug_problems_add(report->problems, SNUG_PROBLEM_NOTE, NULL,
                              _("%s was exported for another target, and no longer matches the pages"),
                              (const char *)outdated->pdata[j]);
    }
}

static gboolean
run(Job *job, SnugProject *project, GError **error)
{
    g_autoptr(GPtrArray) plans = snug_plan_project(project, job->cancellable);
    if (!plans) {
        g_cancellable_set_error_if_cancelled(job->cancellable, error);
        return FALSE;
    }
    if (job->options->scanned)
        job->options->scanned(plans, job->options->scanned_data);
    if (g_cancellable_set_error_if_cancelled(job->cancellable, error) || !choose_atlases(job, plans, error) ||
        !export_atlases(job, error) || !snug_output_settle(job->output, error) ||
        !check_nothing_in_the_way(job, error))
        return FALSE;
    report_files(job);
    snug_leftovers_find(job->report, plans);
    return stage_layouts(job, project, error) &&
           snug_egret_update(job->report, job->file_sets, job->output, job->options->atlases != NULL,
                             error) &&
           !g_cancellable_set_error_if_cancelled(job->cancellable, error) &&
           snug_output_commit(job->output, error);
}

gboolean
snug_export(SnugCache *cache, SnugProject *project, const SnugExportOptions *options, SnugReport **report,
            GCancellable *cancellable, GError **error)
{
    *report = snug_report_new(options->output ? options->output : project->output);
    if (!(*report)->output)
        return snug_fail(error, SNUG_ERROR_USAGE, _("The project has no output folder"));
    g_autoptr(SnugOutput) output = snug_output_new((*report)->output, options->dry_run, cancellable, error);
    if (!output)
        return FALSE;

    /* The scan must know this export's folder, to leave out what is there. */
    g_autoptr(SnugProject) redirected = snug_project_copy(project);
    snug_project_set_output(redirected, (*report)->output);
    g_autoptr(GHashTable) art = g_hash_table_new(snug_hash_bucket, snug_hash_equal);
    g_autoptr(SnugLayoutFile) new_layouts = snug_layout_file_new();
    g_autoptr(GPtrArray) file_sets = g_ptr_array_new();
    Job job = {cache, options, *report, cancellable, output, art, new_layouts, file_sets};
    g_mutex_init(&job.progress_mutex);
    gboolean is_done = run(&job, redirected, error);
    g_mutex_clear(&job.progress_mutex);
    return is_done;
}
