#include "export/egret.h"

#include "base/json.h"
#include "base/names.h"
#include "export/variants.h"
#include "project/rules.h"

typedef struct {
    SnugReport *report;
    SnugOutput *output;
    const SnugEgretProject *project;
} Job;

static void
free_sheet(gpointer data)
{
    SnugEgretSheet *sheet = data;
    g_free(sheet->data_path);
    g_free(sheet->texture_path);
    g_free(sheet->alpha_path);
    g_free(sheet->name);
    g_list_free_full(sheet->keys, g_free);
    g_free(sheet);
}

static GHashTable *
new_name_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static SnugEgretProject
open_project(const char *resources_path, gboolean is_partial, GPtrArray *problems)
{
    return (SnugEgretProject){
        .resources_path = resources_path,
        .sheets = g_ptr_array_new_with_free_func(free_sheet),
        .sheets_by_key =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .sheets_by_file = g_hash_table_new(g_str_hash, g_str_equal),
        .keys_by_file = g_hash_table_new(g_str_hash, g_str_equal),
        .files_by_key = g_hash_table_new(g_str_hash, g_str_equal),
        .own_files = new_name_table(),
        .loose_files = g_tree_new_full(snug_name_compare_keys, NULL, g_free, g_free),
        .removed_files = new_name_table(),
        .disowned_files = new_name_table(),
        .is_partial = is_partial,
        .problems = problems,
        .own_names = new_name_table(),
        .foreign_keys = new_name_table(),
    };
}

static void
clear_project(SnugEgretProject *project)
{
    GHashTable *tables[] = {project->sheets_by_key,  project->sheets_by_file, project->keys_by_file,
                            project->removed_files,  project->own_names,      project->foreign_keys,
                            project->disowned_files, project->files_by_key,   project->own_files};
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    g_tree_unref(project->loose_files);
    g_ptr_array_unref(project->sheets);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SnugEgretProject, clear_project)

static char *
in_output(const SnugReport *report, const char *name)
{
    g_autofree char *path = name ? snug_path_resolve(name, report->output) : NULL;
    return path ? snug_key_for_path(path) : NULL;
}

/* The keys are read back from the sheet, since an atlas that was skipped has not been built. */
static SnugEgretSheet *
describe_sheet(const SnugReport *report, const SnugVariant *variant, guint page, SnugFileSet *files,
               GError **error)
{
    g_autofree char *stem = snug_variant_data_stem(variant, (int)page);
    g_autofree char *data_name = g_strconcat(stem, variant->target->extension, NULL);
    g_autofree char *texture_name = snug_variant_texture_path(variant, 0, page);
    g_autofree char *alpha_name = snug_variant_alpha_path(variant, 0, page);
    g_autoptr(GBytes) text = snug_file_set_read(files, data_name, error);
    g_autoptr(JsonObject) root = text ? snug_json_parse(text, error) : NULL;
    if (!root)
        return NULL;
    JsonObject *frames = snug_json_get_object(root, "frames");
    SnugEgretSheet *sheet = g_new(SnugEgretSheet, 1);
    *sheet = (SnugEgretSheet){variant->plan,
                              in_output(report, data_name),
                              in_output(report, texture_name),
                              in_output(report, alpha_name),
                              variant->textures.items[0].format,
                              frames ? json_object_get_members(frames) : NULL};
    for (GList *key = sheet->keys; key; key = key->next)
        key->data = g_strdup(key->data);
    return sheet;
}

static void
add_files(SnugEgretProject *project, const SnugReport *report, const SnugAtlasReport *atlas)
{
    for (guint i = 0; i < atlas->files->len; i++) {
        const SnugFileReport *file = &g_array_index(atlas->files, SnugFileReport, i);
        g_hash_table_insert(file->state == SNUG_FILE_REMOVED ? project->removed_files : project->own_files,
                            in_output(report, file->name), atlas->plan);
    }
}

/* A strip that is named like its atlas has no frame of its own name, and must not pass for a loose file. */
static void
forget_pages(SnugEgretProject *project, const SnugReport *report, const SnugVariant *variant,
             guint page_count)
{
    for (guint i = 0; i < variant->textures.count * page_count; i++) {
        g_autofree char *name = snug_variant_texture_path(variant, i / page_count, i % page_count);
        g_autofree char *path = in_output(report, name);
        g_hash_table_remove(project->own_files, path);
    }
}

/* `homes` maps the atlas's keys to their sheets. */
static void
add_source(SnugEgretProject *project, const SnugReport *report, const SnugVariant *variant,
           const SnugSource *source, GHashTable *homes)
{
    g_autofree char *spelled = snug_source_spell(source, variant->target);
    gpointer key = NULL, sheet = NULL;
    if (g_hash_table_lookup_extended(homes, spelled, &key, &sheet)) {
        g_hash_table_insert(project->sheets_by_file, source->key, sheet);
        g_hash_table_insert(project->keys_by_file, source->key, key);
        if (source->egret_key)
            g_hash_table_insert(project->files_by_key, key, source->key);
        return;
    }
    g_autofree char *name =
        snug_variant_loose_path(variant, &(SnugFrame){.name = source->name, .settings = source->settings});
    g_autofree char *path = in_output(report, name);
    if (g_hash_table_contains(project->own_files, path))
        g_tree_insert(project->loose_files, g_steal_pointer(&spelled), g_steal_pointer(&path));
}

/* A game lists one set of sheets: the first texture, at 100% or else at the smallest scale. */
static gboolean
add_atlas(SnugEgretProject *project, const SnugReport *report, const SnugAtlasReport *atlas,
          SnugFileSet *files, GError **error)
{
    const SnugScaleReport *scale = &g_array_index(atlas->scales, SnugScaleReport, 0);
    for (guint i = 0; i < atlas->scales->len; i++)
        if (g_array_index(atlas->scales, SnugScaleReport, i).scale == SNUG_SCALE_FULL)
            scale = &g_array_index(atlas->scales, SnugScaleReport, i);
    g_autoptr(GArray) variants = snug_variants_list(atlas->plan, scale->scale, &atlas->textures);
    const SnugVariant *variant = (const SnugVariant *)variants->data;
    while (!g_str_equal(variant->target->id, "egret"))
        variant++;

    g_autoptr(GHashTable) homes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint page = 0; page < scale->pages->len; page++) {
        SnugEgretSheet *sheet = describe_sheet(report, variant, page, files, error);
        if (!sheet)
            return FALSE;
        g_ptr_array_add(project->sheets, sheet);
        for (GList *key = sheet->keys; key; key = key->next) {
            g_hash_table_insert(homes, key->data, sheet);
            if (!g_hash_table_contains(project->sheets_by_key, key->data))
                g_hash_table_insert(project->sheets_by_key, key->data, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(project->sheets_by_key, key->data), sheet);
        }
    }
    add_files(project, report, atlas);
    forget_pages(project, report, variant, scale->pages->len);
    for (guint i = 0; i < atlas->plan->sources->len; i++)
        add_source(project, report, variant, atlas->plan->sources->pdata[i], homes);
    return TRUE;
}

static void
add_leftover(SnugEgretProject *project, const SnugReport *report, SnugLeftover *leftover)
{
    for (guint i = 0; i < leftover->disowned->len; i++)
        g_hash_table_insert(project->disowned_files, in_output(report, leftover->disowned->pdata[i]),
                            leftover);
}

static gboolean
stage(const Job *job, const char *path, GBytes *text, GPtrArray *changes, GError **error)
{
    if (changes->len == 0)
        return snug_output_edit(job->output, path, NULL, error);
    SnugEngineEdit edit = {g_strdup(path), g_ptr_array_ref(changes)};
    g_ptr_array_add(job->report->engine_edits, g_memdup2(&edit, sizeof edit));
    return snug_output_edit(job->output, path, text, error);
}

static gboolean
update_skin(const Job *job, const char *path, GError **error)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(job->report->skins, g_strdup(path));
    g_autoptr(GBytes) before = snug_read_document(path, error);
    g_autoptr(GBytes) after = before ? snug_egret_edit_skin(before, job->project, changes) : NULL;
    return after && stage(job, path, after, changes, error);
}

static gboolean
update_skins(const Job *job, const char *folder, int depth, GError **error)
{
    if (depth > SNUG_MAX_DEPTH) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("the nesting is over the limit of %d levels"), SNUG_MAX_DEPTH);
        g_prefix_error(error, "%s: ", folder);
        return FALSE;
    }
    g_ptr_array_add(job->report->skins, g_strdup(folder));
    g_autoptr(GDir) dir = g_dir_open(folder, 0, error);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, snug_name_compare_at);
    gboolean is_done = dir != NULL;
    for (guint i = 0; i < paths->len && is_done; i++) {
        const char *path = paths->pdata[i];
        if (g_ascii_strcasecmp(snug_name_extension(path), ".exml") == 0)
            is_done = update_skin(job, path, error);
        else if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
            is_done = update_skins(job, path, depth + 1, error);
    }
    return is_done;
}

gboolean
snug_egret_update(SnugReport *report, const GPtrArray *file_sets, SnugOutput *output, gboolean is_partial,
                  GError **error)
{
    const SnugAtlasReport *first = report->atlases->pdata[0];
    const SnugSettings *settings = &first->plan->settings;
    if (!*settings->egret_resources)
        return !*settings->egret_skins ||
               snug_fail(error, SNUG_ERROR_REFUSED,
                         _("Egret skins can be updated only along with a resource file"));
    g_auto(SnugEgretProject) project = open_project(settings->egret_resources, is_partial, first->problems);
    for (guint i = 0; i < report->atlases->len; i++) {
        const SnugAtlasReport *atlas = report->atlases->pdata[i];
        if (snug_settings_has_target(&atlas->plan->settings, "egret") &&
            !add_atlas(&project, report, atlas, file_sets->pdata[i], error))
            return FALSE;
    }
    for (guint i = 0; i < report->leftovers->len; i++)
        add_leftover(&project, report, report->leftovers->pdata[i]);

    Job job = {report, output, &project};
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) text = snug_egret_edit_resources(&project, changes, error);
    if (!text || !stage(&job, project.resources_path, text, changes, error))
        return FALSE;
    return !*settings->egret_skins || update_skins(&job, settings->egret_skins, 0, error);
}
