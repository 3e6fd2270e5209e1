#include "cli/cost.h"
#include "cli/print.h"

static char *
format_memory(guint64 bytes)
{
    return g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
}

static char *
format_psnr(double psnr)
{
    return isinf(psnr) ? g_strdup(_("exact")) : g_strdup_printf("%.1f dB", psnr);
}

static GStrv
make_headings(gboolean is_measured)
{
    g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
    g_strv_builder_add_many(cells, _("Format"), _("Pages"), _("Memory"), _("With mipmaps"), _("Saving"),
                            _("Alpha"), NULL);
    if (is_measured)
        g_strv_builder_add_many(cells, _("File"), _("Gzipped"), _("Quality"), _("Worst"), _("Worst sprite"),
                                NULL);
    else
        g_strv_builder_add(cells, _("Runs on"));
    return g_strv_builder_end(cells);
}

static GStrv
make_cells(const SnugCostRow *row, guint64 full_bytes, gboolean is_measured)
{
    static const char *const alpha_labels[] = {[SNUG_ALPHA_NONE] = N_("none"),
                                               [SNUG_ALPHA_ONE_BIT] = N_("1 bit"),
                                               [SNUG_ALPHA_FULL] = N_("full"),
                                               [SNUG_ALPHA_PLANE] = N_("plane")};
    const SnugFormatCost *cost = &row->cost;
    GPtrArray *cells = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    g_ptr_array_add(cells, g_strdup(cost->format->id));
    g_ptr_array_add(cells, g_strdup_printf("%u", cost->page_count));
    g_ptr_array_add(cells, format_memory(cost->gpu_bytes));
    g_ptr_array_add(cells, format_memory(cost->gpu_bytes_with_mipmaps));
    g_ptr_array_add(cells, g_strdup_printf("%ld%%", lround(100 - 100 * (double)cost->gpu_bytes /
                                                                     (double)MAX(full_bytes, 1))));
    g_ptr_array_add(cells, g_strdup(_(alpha_labels[cost->format->alpha])));
    const char *remark = _(cost->format->runs_on);
    if (is_measured) {
        g_ptr_array_add(cells, g_format_size(row->measure.file_bytes));
        g_ptr_array_add(cells, g_format_size(row->measure.download_bytes));
        g_ptr_array_add(cells, format_psnr(snug_measure_psnr(&row->measure)));
        g_ptr_array_add(cells, format_psnr(row->measure.worst_psnr));
        remark = row->worst_name ? row->worst_name : "";
    }
    g_ptr_array_add(cells, g_strdup(cost->fits ? remark : _("Some sprites do not fit on its pages")));
    return (GStrv)g_ptr_array_free(cells, FALSE);
}

static void
print_total(const SnugCostTotal *total, gboolean is_measured)
{
    g_autofree char *percent = snug_scale_to_text(total->scale);
    g_autofree char *loose = format_memory(total->loose.bytes);
    g_autofree char *padded = format_memory(total->loose.pot_bytes);
    printf(_("At %s%%, loose sprites would take %s, or %s padded to powers of two.\n"), percent, loose,
           padded);

    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_add(lines, make_headings(is_measured));
    const SnugCostRow *rows = (const SnugCostRow *)total->rows->data;
    for (guint i = 0; i < total->rows->len; i++)
        g_ptr_array_add(lines, make_cells(&rows[i], rows[0].cost.gpu_bytes, is_measured));
    snug_print_table(lines, 1);
}

void
snug_print_costs(const GArray *totals, gboolean are_measured)
{
    for (guint i = 0; i < totals->len; i++) {
        if (i > 0)
            putchar('\n');
        print_total(&g_array_index(totals, SnugCostTotal, i), are_measured);
    }
}

static void
put_loose(SnugJsonWriter *json, SnugLooseCost loose)
{
    snug_json_put_int(json, "loose_bytes", (gint64)loose.bytes);
    snug_json_put_int(json, "loose_pot_bytes", (gint64)loose.pot_bytes);
}

static void
put_measure(SnugJsonWriter *json, const SnugCostRow *row)
{
    snug_json_put_int(json, "file_bytes", (gint64)row->measure.file_bytes);
    snug_json_put_int(json, "gzipped_bytes", (gint64)row->measure.download_bytes);
    snug_json_put_boolean(json, "exact", row->worst_name == NULL);
    if (!row->worst_name)
        return;
    snug_json_put_number(json, "psnr", round(100 * snug_measure_psnr(&row->measure)) / 100);
    snug_json_put_number(json, "worst_psnr", round(100 * row->measure.worst_psnr) / 100);
    snug_json_put_string(json, "worst_sprite", row->worst_name);
}

static void
put_rows(SnugJsonWriter *json, const SnugCostTotal *total, gboolean is_measured)
{
    for (guint i = 0; i < total->rows->len; i++) {
        const SnugCostRow *row = &g_array_index(total->rows, SnugCostRow, i);
        snug_json_begin_object(json, NULL);
        snug_json_put_string(json, "format", row->cost.format->id);
        snug_json_put_number(json, "scale", total->scale / 100.0);
        snug_json_put_int(json, "gpu_bytes", (gint64)row->cost.gpu_bytes);
        snug_json_put_int(json, "gpu_bytes_with_mipmaps", (gint64)row->cost.gpu_bytes_with_mipmaps);
        snug_json_put_int(json, "pages", row->cost.page_count);
        snug_json_put_boolean(json, "fits", row->cost.fits);
        snug_json_put_boolean(json, "alpha", row->cost.format->alpha != SNUG_ALPHA_NONE);
        if (is_measured)
            put_measure(json, row);
        snug_json_end(json);
    }
}

void
snug_print_costs_json(const GArray *totals, gboolean are_measured, const GPtrArray *problems)
{
    const SnugCostTotal *all = (const SnugCostTotal *)totals->data, *headline = all;
    for (guint i = 0; i < totals->len; i++)
        if (all[i].scale == SNUG_SCALE_FULL)
            headline = &all[i];
    SnugJsonWriter *json = snug_json_writer_new(2);
    put_loose(json, headline->loose);
    snug_json_begin_array(json, "scales");
    for (guint i = 0; i < totals->len; i++) {
        snug_json_begin_object(json, NULL);
        snug_json_put_number(json, "scale", all[i].scale / 100.0);
        put_loose(json, all[i].loose);
        snug_json_end(json);
    }
    snug_json_end(json);
    snug_json_begin_array(json, "formats");
    for (guint i = 0; i < totals->len; i++)
        put_rows(json, &all[i], are_measured);
    snug_json_end(json);
    snug_json_put_problems(json, problems);
    snug_print_json(json);
}
