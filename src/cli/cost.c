/* `cost`. */
#include "cli/cli.h"

#include "atlas/cost.h"
#include "cli/print.h"

/* All the chosen atlases at one scale. */
typedef struct {
    int scale;
    SnugLooseCost loose;
    GArray *formats; /* SnugFormatCost */
} Total;

static void
clear_total(gpointer total)
{
    g_array_unref(((Total *)total)->formats);
}

static void
add_atlas(GArray *totals, SnugCache *cache, SnugAtlas *atlas)
{
    g_autoptr(GArray) costs = snug_atlas_costs(cache, atlas, NULL);
    SnugLooseCost loose = snug_atlas_loose_cost(atlas);
    guint index = 0;
    while (index < totals->len && g_array_index(totals, Total, index).scale < atlas->scale)
        index++;
    if (index == totals->len || g_array_index(totals, Total, index).scale != atlas->scale) {
        g_array_insert_vals(totals, index, &(Total){atlas->scale, loose, g_steal_pointer(&costs)}, 1);
        return;
    }
    Total *total = &g_array_index(totals, Total, index);
    total->loose =
        (SnugLooseCost){total->loose.bytes + loose.bytes, total->loose.pot_bytes + loose.pot_bytes};
    for (guint i = 0; i < costs->len; i++) {
        SnugFormatCost *sum = &g_array_index(total->formats, SnugFormatCost, i);
        const SnugFormatCost *cost = &g_array_index(costs, SnugFormatCost, i);
        sum->fits &= cost->fits;
        sum->page_count += cost->page_count;
        sum->gpu_bytes += cost->gpu_bytes;
        sum->gpu_bytes_with_mipmaps += cost->gpu_bytes_with_mipmaps;
    }
}

static char *
format_memory(guint64 bytes)
{
    return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static void
print_total(const Total *total)
{
    static const char *const alpha_labels[] = {[SNUG_ALPHA_NONE] = N_("none"),
                                               [SNUG_ALPHA_ONE_BIT] = N_("1 bit"),
                                               [SNUG_ALPHA_FULL] = N_("full"),
                                               [SNUG_ALPHA_PLANE] = N_("plane")};
    g_autofree char *percent = snug_scale_to_text(total->scale);
    g_autofree char *loose = format_memory(total->loose.bytes);
    g_autofree char *padded = format_memory(total->loose.pot_bytes);
    printf(_("At %s%%, loose sprites would take %s, or %s padded to powers of two.\n"), percent, loose,
           padded);

    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    const char *headings[] = {_("Format"), _("Pages"), _("Memory"),  _("With mipmaps"),
                              _("Saving"), _("Alpha"), _("Runs on"), NULL};
    g_ptr_array_add(rows, g_strdupv((char **)headings));
    double full_bytes = (double)MAX(g_array_index(total->formats, SnugFormatCost, 0).gpu_bytes, 1);
    for (guint i = 0; i < total->formats->len; i++) {
        const SnugFormatCost *cost = &g_array_index(total->formats, SnugFormatCost, i);
        char *cells[] = {
            g_strdup(cost->format->id),
            g_strdup_printf("%u", cost->page_count),
            format_memory(cost->gpu_bytes),
            format_memory(cost->gpu_bytes_with_mipmaps),
            g_strdup_printf("%.0f%%", 100 - 100 * (double)cost->gpu_bytes / full_bytes),
            g_strdup(_(alpha_labels[cost->format->alpha])),
            g_strdup(cost->fits ? _(cost->format->runs_on) : _("Some sprites do not fit on its pages")),
            NULL};
        g_ptr_array_add(rows, g_memdup2(cells, sizeof cells));
    }
    snug_print_table(rows, 1);
}

static void
put_loose(SnugJsonWriter *json, SnugLooseCost loose)
{
    snug_json_put_int(json, "loose_bytes", (gint64)loose.bytes);
    snug_json_put_int(json, "loose_pot_bytes", (gint64)loose.pot_bytes);
}

static void
put_formats(SnugJsonWriter *json, const Total *total)
{
    for (guint i = 0; i < total->formats->len; i++) {
        const SnugFormatCost *cost = &g_array_index(total->formats, SnugFormatCost, i);
        snug_json_begin_object(json, NULL);
        snug_json_put_string(json, "format", cost->format->id);
        snug_json_put_number(json, "scale", total->scale / 100.0);
        snug_json_put_int(json, "gpu_bytes", (gint64)cost->gpu_bytes);
        snug_json_put_int(json, "gpu_bytes_with_mipmaps", (gint64)cost->gpu_bytes_with_mipmaps);
        snug_json_put_int(json, "pages", cost->page_count);
        snug_json_put_boolean(json, "fits", cost->fits);
        snug_json_put_boolean(json, "alpha", cost->format->alpha != SNUG_ALPHA_NONE);
        snug_json_end(json);
    }
}

static void
print_json(const GArray *totals, const GPtrArray *problems)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    guint headline = 0;
    for (guint i = 0; i < totals->len; i++)
        if (g_array_index(totals, Total, i).scale == SNUG_SCALE_FULL)
            headline = i;
    put_loose(json, g_array_index(totals, Total, headline).loose);
    snug_json_begin_array(json, "scales");
    for (guint i = 0; i < totals->len; i++) {
        snug_json_begin_object(json, NULL);
        snug_json_put_number(json, "scale", g_array_index(totals, Total, i).scale / 100.0);
        put_loose(json, g_array_index(totals, Total, i).loose);
        snug_json_end(json);
    }
    snug_json_end(json);
    snug_json_begin_array(json, "formats");
    for (guint i = 0; i < totals->len; i++)
        put_formats(json, &g_array_index(totals, Total, i));
    snug_json_end(json);
    snug_json_put_problems(json, problems);
    snug_print_json(json);
}

gboolean
snug_command_cost(const SnugArguments *arguments, GError **error)
{
    g_autoptr(SnugProject) project =
        snug_arguments_project(arguments, snug_is_project_path(arguments->operands->pdata[0]), error);
    if (!project)
        return FALSE;
    g_autoptr(GPtrArray) plans = snug_plan_project(project, NULL);
    g_autoptr(GPtrArray) problems = snug_problems_new();
    g_autoptr(GArray) totals = g_array_new(FALSE, FALSE, sizeof(Total));
    g_array_set_clear_func(totals, clear_total);
    for (guint i = 0; i < plans->len; i++) {
        SnugPlan *plan = plans->pdata[i];
        if (plan->sources->len + plan->problems->len == 0 ||
            (arguments->atlases->len &&
             !g_strv_contains((const char *const *)arguments->atlases->pdata, plan->name)))
            continue;
        for (guint j = 0; j < plan->settings.scales.count; j++) {
            g_autoptr(SnugAtlas) atlas =
                snug_atlas_build(arguments->cache, plan, plan->settings.scales.items[j], NULL);
            snug_problems_append(problems, atlas->problems);
            snug_check_budgets(plan, atlas->scale, snug_atlas_gpu_bytes(atlas), 0, problems);
            add_atlas(totals, arguments->cache, atlas);
        }
    }
    if (totals->len == 0)
        return snug_fail(error, SNUG_ERROR_REFUSED, _("There are no sprites to cost"));

    if (arguments->json)
        print_json(totals, problems);
    for (guint i = 0; !arguments->json && i < totals->len; i++) {
        if (i > 0)
            putchar('\n');
        print_total(&g_array_index(totals, Total, i));
    }
    snug_print_problems(problems, arguments->quiet);
    for (guint i = 0; i < problems->len; i++)
        if (((const SnugProblem *)problems->pdata[i])->kind <= SNUG_PROBLEM_BUDGET)
            return snug_fail(error, SNUG_ERROR_REFUSED, _("The atlas could not be exported as it is"));
    return TRUE;
}
