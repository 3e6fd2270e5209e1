#include "cli/report.h"

#include "cli/print.h"
#include "project/rules.h"

static const char *const state_ids[] = {
    [SNUG_FILE_UNCHANGED] = "unchanged", [SNUG_FILE_WRITTEN] = "written", [SNUG_FILE_REMOVED] = "removed"};

/* NULL unless Creator is a target. */
static char *
creator_texture_string(const SnugAtlasReport *atlas)
{
    const SnugSettings *settings = &atlas->plan->settings;
    SnugTextureList textures = atlas->textures;
    const char *caveat = NULL;
    for (guint i = 0; i < textures.count; i++)
        if (!snug_settings_has_target(settings, "creator") ||
            !snug_target_choose_container(snug_target_find("creator"), &textures.items[i], settings->mipmaps,
                                          &caveat, NULL))
            return NULL;
    return textures.count
               ? snug_creator_texture_string(textures.items, textures.count, settings->sampling,
                                             settings->wrap, settings->alpha == SNUG_ALPHA_MODE_PREMULTIPLY,
                                             settings->mipmaps)
               : NULL;
}

static void
print_scale(const SnugAtlasReport *atlas, const SnugScaleReport *scale)
{
    g_autofree char *percent = snug_scale_to_text(scale->scale);
    g_autofree char *sprites =
        g_strdup_printf(ngettext("%u sprite", "%u sprites", scale->frame_count), scale->frame_count);
    g_autofree char *pages =
        g_strdup_printf(ngettext("%u page", "%u pages", scale->pages->len), scale->pages->len);
    g_autofree char *textures = snug_texture_list_to_text(&atlas->textures);
    g_autofree char *memory = g_format_size_full(scale->gpu_bytes, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *download = g_format_size(scale->download_bytes);
    printf(_("%s at %s%%: %s on %s as %s, %s in memory, %s to download\n"), atlas->plan->name, percent,
           sprites, pages, textures, memory, download);
}

static void
print_atlas(const SnugAtlasReport *atlas, gboolean list_changes)
{
    for (guint i = 0; i < atlas->scales->len; i++)
        print_scale(atlas, &g_array_index(atlas->scales, SnugScaleReport, i));
    g_autofree char *creator = creator_texture_string(atlas);
    if (creator)
        printf(_("%s: the texture string for Creator 2.4 is %s\n"), atlas->plan->name, creator);
    for (guint i = 0; list_changes && i < atlas->files->len; i++) {
        const SnugFileReport *file = &g_array_index(atlas->files, SnugFileReport, i);
        if (file->state != SNUG_FILE_UNCHANGED)
            printf(file->state == SNUG_FILE_WRITTEN ? _("  write %s\n") : _("  remove %s\n"), file->name);
    }
}

/* Without a project, every other atlas in the folder would be one. */
static void
print_leftovers(const SnugReport *report)
{
    g_autofree char *text = snug_report_describe_leftovers(report);
    if (text && ((const SnugAtlasReport *)report->atlases->pdata[0])->plan->project->path)
        snug_print_note(text);
}

void
snug_print_report(const SnugReport *report, gboolean list_changes)
{
    for (guint i = 0; i < report->atlases->len; i++)
        print_atlas(report->atlases->pdata[i], list_changes);
    for (guint i = 0; i < report->engine_edits->len; i++) {
        const SnugEngineEdit *edit = report->engine_edits->pdata[i];
        printf(_("Edit %s\n"), edit->path);
        for (guint j = 0; list_changes && j < edit->changes->len; j++)
            printf("  %s\n", (const char *)edit->changes->pdata[j]);
    }
    print_leftovers(report);
    guint count = snug_report_count_changes(report);
    if (count == 0)
        printf(_("%s is up to date\n"), report->output);
    else if (!list_changes)
        printf(ngettext("Updated %u file in %s\n", "Updated %u files in %s\n", count), count, report->output);
}

static void
put_scale(SnugJsonWriter *json, const SnugScaleReport *scale)
{
    snug_json_begin_object(json, NULL);
    snug_json_put_number(json, "scale", scale->scale / 100.0);
    snug_json_put_int(json, "frames", scale->frame_count);
    snug_json_put_int(json, "gpu_bytes", (gint64)scale->gpu_bytes);
    snug_json_put_int(json, "download_bytes", (gint64)scale->download_bytes);
    snug_json_begin_array(json, "pages");
    for (guint i = 0; i < scale->pages->len; i++) {
        snug_json_begin_object(json, NULL);
        snug_json_put_int(json, "width", g_array_index(scale->pages, SnugSize, i).width);
        snug_json_put_int(json, "height", g_array_index(scale->pages, SnugSize, i).height);
        snug_json_end(json);
    }
    snug_json_end(json);
    snug_json_end(json);
}

static void
put_atlas(SnugJsonWriter *json, const SnugAtlasReport *atlas)
{
    g_autofree char *textures = snug_texture_list_to_text(&atlas->textures);
    g_autofree char *creator = creator_texture_string(atlas);
    snug_json_begin_object(json, NULL);
    snug_json_put_string(json, "name", atlas->plan->name);
    snug_json_put_boolean(json, "skipped", atlas->skipped);
    snug_json_put_string(json, "texture", textures);
    if (creator)
        snug_json_put_string(json, "creator_texture", creator);
    snug_json_begin_array(json, "scales");
    for (guint i = 0; i < atlas->scales->len; i++)
        put_scale(json, &g_array_index(atlas->scales, SnugScaleReport, i));
    snug_json_end(json);
    snug_json_begin_array(json, "files");
    for (guint i = 0; i < atlas->files->len; i++) {
        const SnugFileReport *file = &g_array_index(atlas->files, SnugFileReport, i);
        snug_json_begin_object(json, NULL);
        snug_json_put_string(json, "name", file->name);
        snug_json_put_int(json, "bytes", (gint64)file->size);
        snug_json_put_string(json, "state", state_ids[file->state]);
        snug_json_end(json);
    }
    snug_json_end(json);
    snug_json_put_problems(json, atlas->problems);
    snug_json_end(json);
}

static void
put_leftovers(SnugJsonWriter *json, const GPtrArray *leftovers)
{
    snug_json_begin_array(json, "leftovers");
    for (guint i = 0; i < leftovers->len; i++) {
        const SnugLeftover *leftover = leftovers->pdata[i];
        if (leftover->files->len == 0)
            continue;
        snug_json_begin_object(json, NULL);
        snug_json_put_text(json, "atlas", leftover->atlas);
        snug_json_put_texts(json, "files", leftover->files);
        snug_json_end(json);
    }
    snug_json_end(json);
}

void
snug_print_report_json(const SnugReport *report, const GError *error)
{
    SnugJsonWriter *json = snug_json_writer_new(4);
    snug_json_put_boolean(json, "ok", error == NULL);
    if (error)
        snug_json_put_text(json, "error", error->message);
    snug_json_put_text(json, "output", report->output);
    snug_json_begin_array(json, "atlases");
    for (guint i = 0; i < report->atlases->len; i++)
        put_atlas(json, report->atlases->pdata[i]);
    snug_json_end(json);
    snug_json_begin_array(json, "edits");
    for (guint i = 0; i < report->engine_edits->len; i++) {
        const SnugEngineEdit *edit = report->engine_edits->pdata[i];
        snug_json_begin_object(json, NULL);
        snug_json_put_text(json, "path", edit->path);
        snug_json_put_texts(json, "changes", edit->changes);
        snug_json_end(json);
    }
    snug_json_end(json);
    put_leftovers(json, report->leftovers);
    snug_json_put_texts(json, "in_the_way", report->in_the_way);
    snug_print_json(json);
}
