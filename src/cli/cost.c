/* `cost`. */
#include "cli/cost.h"

#include "atlas/advice.h"
#include "cli/cli.h"
#include "cli/print.h"

typedef struct {
    const SnugArguments *arguments;
    const GPtrArray *formats;
    SnugCache *page_cache;
    GArray *totals;
    GPtrArray *problems;
    GPtrArray *earlier_atlases; /* one scale of each */
} Job;

static void
clear_row(gpointer row)
{
    g_free(((SnugCostRow *)row)->worst_name);
}

static void
clear_total(gpointer total)
{
    g_array_unref(((SnugCostTotal *)total)->rows);
}

static SnugCostTotal *
total_for(const Job *job, int scale)
{
    GArray *totals = job->totals;
    guint index = 0;
    while (index < totals->len && g_array_index(totals, SnugCostTotal, index).scale < scale)
        index++;
    if (index == totals->len || g_array_index(totals, SnugCostTotal, index).scale != scale) {
        SnugCostTotal total = {.scale = scale, .rows = g_array_new(FALSE, FALSE, sizeof(SnugCostRow))};
        g_array_set_clear_func(total.rows, clear_row);
        for (guint i = 0; i < job->formats->len; i++)
            g_array_append_vals(total.rows, &(SnugCostRow){{job->formats->pdata[i], TRUE}, SNUG_MEASURE_NONE},
                                1);
        g_array_insert_val(totals, index, total);
    }
    return &g_array_index(totals, SnugCostTotal, index);
}

static gboolean
measure_row(const Job *job, const SnugAtlas *arranged, SnugCostRow *row, GError **error)
{
    SnugMeasure measure = SNUG_MEASURE_NONE;
    if (!snug_measure_atlas(job->arguments->cache, job->page_cache, arranged, &measure, NULL, error))
        return FALSE;
    if (measure.worst_psnr < row->measure.worst_psnr) {
        g_free(row->worst_name);
        row->worst_name = g_strdup(snug_atlas_frame(arranged, measure.worst_frame)->name);
    }
    snug_measure_add(&row->measure, &measure);
    return TRUE;
}

static gboolean
add_costs(const Job *job, SnugAtlas *atlas, GError **error)
{
    const SnugArguments *arguments = job->arguments;
    SnugCostTotal *total = total_for(job, atlas->scale);
    SnugLooseCost loose = snug_atlas_loose_cost(atlas);
    total->loose =
        (SnugLooseCost){total->loose.bytes + loose.bytes, total->loose.pot_bytes + loose.pot_bytes};
    for (guint i = 0; i < total->rows->len; i++) {
        SnugCostRow *row = &g_array_index(total->rows, SnugCostRow, i);
        g_autoptr(SnugAtlas) arranged =
            snug_atlas_for_format(arguments->cache, atlas, row->cost.format, NULL);
        SnugFormatCost cost = snug_atlas_format_cost(arranged);
        row->cost.fits &= cost.fits;
        row->cost.page_count += cost.page_count;
        row->cost.gpu_bytes += cost.gpu_bytes;
        row->cost.gpu_bytes_with_mipmaps += cost.gpu_bytes_with_mipmaps;
        if (arguments->measure && !measure_row(job, arranged, row, error))
            return FALSE;
        if (arguments->measure && !arguments->quiet)
            snug_print_progress((i + 1.0) / total->rows->len, NULL);
    }
    return TRUE;
}

static gboolean
check_budgets(const Job *job, const SnugAtlas *atlas, GError **error)
{
    SnugMeasure measure = SNUG_MEASURE_NONE;
    if (atlas->plan->settings.download_budget > 0 &&
        !snug_measure_atlas(job->arguments->cache, job->page_cache, atlas, &measure, NULL, error))
        return FALSE;
    snug_check_budgets(atlas->plan, atlas->scale, snug_atlas_gpu_bytes(atlas), measure.download_bytes,
                       job->problems);
    return TRUE;
}

static gboolean
cost_plan(const Job *job, SnugPlan *plan, GError **error)
{
    if (plan->is_incomplete) {
        snug_print_problems(plan->problems, TRUE);
        return snug_fail(error, SNUG_ERROR_REFUSED, _("The atlas could not be exported as it is"));
    }
    const SnugScaleList *scales = &plan->settings.scales;
    for (guint i = 0; i < scales->count; i++) {
        g_autoptr(SnugAtlas) atlas = snug_atlas_build(job->arguments->cache, plan, scales->items[i], NULL);
        snug_problems_append(job->problems, atlas->problems);
        if (!check_budgets(job, atlas, error) || !add_costs(job, atlas, error))
            return FALSE;
        if (i + 1 < scales->count)
            continue;
        snug_advise(job->arguments->cache, atlas, job->problems, NULL);
        for (guint j = 0; j < job->earlier_atlases->len; j++)
            snug_advise_shared_pixels(atlas, job->earlier_atlases->pdata[j], job->problems);
        g_ptr_array_add(job->earlier_atlases, snug_atlas_ref(atlas));
    }
    return TRUE;
}

/* In the table's order, whose first row is PNG. `only` may be NULL for all. */
static GPtrArray *
choose_formats(const char *only, GError **error)
{
    g_auto(GStrv) ids = only ? g_strsplit(only, ",", -1) : NULL;
    for (char **id = ids; id && *id; id++)
        if (!snug_texture_format_parse(g_strstrip(*id), error))
            return NULL;
    GPtrArray *formats = g_ptr_array_new();
    for (guint i = 0; i < snug_texture_format_count(); i++)
        if (i == 0 || !ids || g_strv_contains((const char *const *)ids, snug_texture_format_at(i)->id))
            g_ptr_array_add(formats, (gpointer)snug_texture_format_at(i));
    return formats;
}

gboolean
snug_command_cost(const SnugArguments *arguments, GError **error)
{
    g_autoptr(GPtrArray) formats = choose_formats(arguments->only, error);
    if (!formats)
        return FALSE;
    g_autoptr(SnugProject) project =
        snug_arguments_project(arguments, snug_is_project_path(arguments->operands->pdata[0]), error);
    g_autoptr(GPtrArray) all = project ? snug_plan_project(project, NULL) : NULL;
    const char *const *names =
        arguments->atlases->len ? (const char *const *)arguments->atlases->pdata : NULL;
    g_autoptr(GPtrArray) plans = all ? snug_plans_choose(all, names, error) : NULL;
    if (!plans)
        return FALSE;
    g_autoptr(GPtrArray) problems = snug_problems_new();
    g_autoptr(GPtrArray) atlases = g_ptr_array_new_with_free_func((GDestroyNotify)snug_atlas_unref);
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(SnugCostTotal));
    g_array_set_clear_func(totals, clear_total);
    /* No page is wanted twice, so none is kept. */
    g_autoptr(SnugCache) page_cache = snug_cache_new(0);
    Job job = {arguments, formats, page_cache, totals, problems, atlases};
    for (guint i = 0; i < plans->len; i++)
        if (!cost_plan(&job, plans->pdata[i], error))
            return FALSE;

    if (arguments->json)
        snug_print_costs_json(totals, arguments->measure, problems);
    else
        snug_print_costs(totals, arguments->measure);
    fflush(stdout);
    snug_print_problems(problems, arguments->quiet);
    for (guint i = 0; i < problems->len; i++)
        if (snug_problem_is_fault(problems->pdata[i]))
            return snug_fail(error, SNUG_ERROR_REFUSED, _("The atlas could not be exported as it is"));
    return TRUE;
}
