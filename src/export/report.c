#include "export/report.h"

#include "atlas/cost.h"
#include "export/leftovers.h"

static void
free_atlas_report(gpointer data)
{
    SnugAtlasReport *report = data;
    snug_plan_unref(report->plan);
    g_array_unref(report->scales);
    g_array_unref(report->files);
    g_ptr_array_unref(report->problems);
    g_free(report);
}

static void
free_engine_edit(gpointer data)
{
    SnugEngineEdit *edit = data;
    g_free(edit->path);
    g_ptr_array_unref(edit->changes);
    g_free(edit);
}

SnugReport *
snug_report_new(const char *output)
{
    SnugReport *report = g_new(SnugReport, 1);
    *report = (SnugReport){output ? g_canonicalize_filename(output, NULL) : NULL,
                           g_ptr_array_new_with_free_func(free_atlas_report),
                           g_ptr_array_new_with_free_func(free_engine_edit),
                           g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_new_with_free_func((GDestroyNotify)snug_leftover_free),
                           g_ptr_array_new_with_free_func(g_free)};
    return report;
}

void
snug_report_free(SnugReport *report)
{
    g_free(report->output);
    g_ptr_array_unref(report->atlases);
    g_ptr_array_unref(report->engine_edits);
    g_ptr_array_unref(report->in_the_way);
    g_ptr_array_unref(report->leftovers);
    g_ptr_array_unref(report->skins);
    g_free(report);
}

guint
snug_report_count_changes(const SnugReport *report)
{
    guint count = report->engine_edits->len;
    for (guint i = 0; i < report->atlases->len; i++) {
        const GArray *files = ((const SnugAtlasReport *)report->atlases->pdata[i])->files;
        for (guint j = 0; j < files->len; j++)
            count += g_array_index(files, SnugFileReport, j).state != SNUG_FILE_UNCHANGED;
    }
    return count;
}

static void
clear_scale_report(gpointer report)
{
    g_array_unref(((SnugScaleReport *)report)->pages);
}

SnugAtlasReport *
snug_report_add_atlas(SnugReport *report, SnugPlan *plan)
{
    SnugAtlasReport *added = g_new(SnugAtlasReport, 1);
    *added = (SnugAtlasReport){.plan = snug_plan_ref(plan),
                               .textures = plan->settings.textures,
                               .scales = g_array_new(FALSE, FALSE, sizeof(SnugScaleReport)),
                               .files = g_array_new(FALSE, FALSE, sizeof(SnugFileReport)),
                               .problems = snug_problems_new()};
    g_array_set_clear_func(added->scales, clear_scale_report);
    snug_problems_append(added->problems, plan->problems);
    g_ptr_array_add(report->atlases, added);
    return added;
}

static GArray *
add_scale(SnugAtlasReport *report, SnugScaleReport scale)
{
    scale.pages = g_array_new(FALSE, FALSE, sizeof(SnugSize));
    g_array_append_val(report->scales, scale);
    return scale.pages;
}

void
snug_atlas_report_add_scale(SnugAtlasReport *report, const SnugAtlas *atlas, guint64 download_bytes)
{
    report->textures = atlas->textures;
    GArray *pages = add_scale(report, (SnugScaleReport){atlas->scale, NULL, atlas->frames->len,
                                                        snug_atlas_gpu_bytes(atlas), download_bytes});
    for (guint i = 0; i < atlas->pages->len; i++)
        g_array_append_val(pages, snug_atlas_page(atlas, i)->size);
}

static char *
figures_key(int scale)
{
    g_autofree char *percent = snug_scale_to_text(scale);
    return g_strconcat("figures@", percent, NULL);
}

/* Frames, memory and download, then each page's width and height. */
enum { LEADING_FIGURES = 3 };

void
snug_atlas_report_store(const SnugAtlasReport *report, SnugFileSet *files)
{
    g_autofree char *textures = snug_texture_list_to_text(&report->textures);
    snug_file_set_put_fact(files, "textures", textures);
    for (guint i = 0; i < report->scales->len; i++) {
        const SnugScaleReport *scale = &g_array_index(report->scales, SnugScaleReport, i);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%u %" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, scale->frame_count,
                        scale->gpu_bytes, scale->download_bytes);
        for (guint page = 0; page < scale->pages->len; page++)
            g_string_append_printf(text, " %dx%d", g_array_index(scale->pages, SnugSize, page).width,
                                   g_array_index(scale->pages, SnugSize, page).height);
        g_autofree char *key = figures_key(scale->scale);
        snug_file_set_put_fact(files, key, text->str);
    }
}

static gboolean
recall_scale(SnugAtlasReport *report, const SnugFileSet *files, int scale)
{
    g_autofree char *key = figures_key(scale);
    const char *text = snug_file_set_get_old_fact(files, key);
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", " x", -1);
    guint count = g_strv_length(words);
    if (count < LEADING_FIGURES)
        return FALSE;
    g_autofree guint64 *figures = g_new0(guint64, count);
    for (guint i = 0; i < count; i++)
        figures[i] = g_ascii_strtoull(words[i], NULL, 10);
    GArray *pages =
        add_scale(report, (SnugScaleReport){scale, NULL, (guint)figures[0], figures[1], figures[2]});
    for (guint i = LEADING_FIGURES; i + 1 < count; i += 2)
        g_array_append_vals(pages, &(SnugSize){(int)figures[i], (int)figures[i + 1]}, 1);
    return TRUE;
}

gboolean
snug_atlas_report_recall(SnugAtlasReport *report, const SnugFileSet *files)
{
    SnugSettings settings = report->plan->settings;
    const char *textures = snug_file_set_get_old_fact(files, "textures");
    gboolean is_whole =
        textures && snug_settings_parse(&settings, snug_setting_find("texture"), textures, NULL);
    for (guint i = 0; is_whole && i < settings.scales.count; i++)
        is_whole = recall_scale(report, files, settings.scales.items[i]);
    if (is_whole)
        report->textures = settings.textures;
    else
        g_array_set_size(report->scales, 0);
    return is_whole;
}
