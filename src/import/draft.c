#include "import/draft.h"

#include "base/names.h"

#include <math.h>

void
snug_draft_init(SnugDraft *draft, const char *path)
{
    *draft = (SnugDraft){.path = path,
                         .project = snug_project_new(),
                         .notes = g_ptr_array_new_with_free_func(g_free),
                         .locator = {g_path_get_dirname(path)},
                         .taken = g_hash_table_new(NULL, NULL),
                         .texts = g_string_chunk_new(256)};
}

void
snug_draft_clear(SnugDraft *draft)
{
    snug_project_unref(draft->project);
    g_ptr_array_unref(draft->notes);
    snug_locator_clear(&draft->locator);
    g_hash_table_unref(draft->taken);
    g_string_chunk_free(draft->texts);
}

void
snug_draft_note(SnugDraft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(draft->notes, g_utf8_make_valid(note, -1));
}

void
snug_draft_set_at(SnugDraft *draft, SnugWhere where, const char *setting, const char *value)
{
    g_autoptr(GError) error = NULL;
    if (snug_project_set(draft->project, where, setting, value, &error))
        return;
    g_prefix_error(&error, "%s: ", where.key ? where.key : draft->path);
    snug_draft_note(draft, "%s", error->message);
}

void
snug_draft_set(SnugDraft *draft, const char *setting, const char *value)
{
    snug_draft_set_at(draft, SNUG_WHOLE_PROJECT, setting, value);
}

void
snug_draft_set_toggle(SnugDraft *draft, const char *setting, gboolean value)
{
    snug_draft_set(draft, setting, value ? "true" : "false");
}

static char *
join_numbers(const double *values, guint count, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        g_string_append(text, i > 0 ? separator : "");
        if (fabs(values[i]) <= G_MAXINT)
            snug_append_number(text, values[i]);
        else
            g_string_append_c(text, '?');
    }
    return g_string_free(text, FALSE);
}

void
snug_draft_set_numbers(SnugDraft *draft, SnugWhere where, const char *setting, const double *values,
                       guint count)
{
    g_autofree char *text = join_numbers(values, count, ",");
    snug_draft_set_at(draft, where, setting, text);
}

void
snug_draft_set_number(SnugDraft *draft, const char *setting, double value)
{
    snug_draft_set_numbers(draft, SNUG_WHOLE_PROJECT, setting, &value, 1);
}

void
snug_draft_set_max_size(SnugDraft *draft, double width, double height)
{
    g_autofree char *text = join_numbers((double[]){width, height}, 2, "x");
    snug_draft_set(draft, "max-size", text);
}

void
snug_draft_set_nine_slice(SnugDraft *draft, SnugWhere where, SnugInsets borders)
{
    snug_draft_set_numbers(draft, where, "nine-slice",
                           (double[]){borders.left, borders.top, borders.right, borders.bottom}, 4);
}

void
snug_draft_set_spacing(SnugDraft *draft, double gap, double border, double extrude)
{
    snug_draft_set_number(draft, "padding", gap + 2 * extrude);
    snug_draft_set_number(draft, "border", border + extrude);
    snug_draft_set_number(draft, "extrude", extrude);
}

void
snug_draft_set_name(SnugDraft *draft, guint atlas, const char *name)
{
    g_autofree char *own = snug_name_strip_extension(draft->path);
    g_autofree char *fit = snug_atlas_name_for_folder(*name ? name : own);
    snug_draft_set_at(draft, (SnugWhere){(int)atlas}, "name", fit);
}

void
snug_draft_set_target(SnugDraft *draft, const char *id, const char *format)
{
    if (id)
        snug_draft_set(draft, "target", id);
    else
        snug_draft_note(draft, _("There is no target like “%s”. Choose another, or write a template."),
                        format);
}

const SnugTarget *
snug_draft_target(const SnugDraft *draft)
{
    SnugSettings settings;
    snug_project_resolve(draft->project, SNUG_WHOLE_PROJECT, &settings);
    return settings.targets.items[0];
}

void
snug_draft_set_texture(SnugDraft *draft, const char *choice, const char *format)
{
    SnugTextureChoice texture;
    if (choice && snug_texture_choice_parse(choice, &texture, NULL) &&
        snug_target_choose_container(snug_draft_target(draft), &texture, FALSE, NULL, NULL))
        snug_draft_set(draft, "texture", choice);
    else
        snug_draft_note(draft, _("The pages were %s, and will be PNG until you choose a texture."), format);
}

void
snug_draft_set_extension(SnugDraft *draft, gboolean is_in_names)
{
    const char *wanted = is_in_names ? "hero.png" : "hero";
    g_autofree char *spelled = snug_draft_target(draft)->spell("hero.png");
    if (g_str_equal(spelled, wanted))
        return;
    if (is_in_names)
        snug_draft_note(draft, _("For this target, a frame that was named “%s” will be “%s”."), wanted,
                        spelled);
    else
        snug_draft_set_toggle(draft, "name-extension", FALSE);
}

/* PixiJS undoes the scale that a sheet states, so there it must stay one, though that shows in file names. */
void
snug_draft_set_factor(SnugDraft *draft, double factor)
{
    if (factor == 1)
        return;
    if (!g_str_equal(snug_draft_target(draft)->id, "pixi")) {
        snug_draft_set_number(draft, "source-scale", round(SNUG_SCALE_FULL / factor) / 100);
        return;
    }
    snug_draft_set_number(draft, "scale", round(SNUG_SCALE_FULL * factor) / 100);
    snug_draft_note(draft, "%s",
                    _("The names of the exported files will end with their scale, such as @0.5x."));
}

static char *
find_source(SnugDraft *draft, const char *stored)
{
    char *path = snug_locate(&draft->locator, stored);
    if (!path) {
        g_autofree char *foreign = snug_path_resolve(stored, draft->locator.folder);
        g_autofree char *name = g_path_get_basename(foreign);
        path = g_build_filename(draft->locator.folder, name, NULL);
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        snug_draft_note(draft, _("%s was not found, but stays in the project to be relinked."), stored);
    return path;
}

GPtrArray *
snug_draft_add_sources(SnugDraft *draft, guint atlas, const GPtrArray *stored, GError **error)
{
    draft->source_count += stored->len;
    if (draft->source_count > SNUG_MAX_SPRITES) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the project is over the limit of %d sprites"), draft->path,
                  SNUG_MAX_SPRITES);
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_null_terminated(stored->len + 1, g_free, TRUE);
    for (guint i = 0; i < stored->len; i++)
        g_ptr_array_add(paths, find_source(draft, stored->pdata[i]));
    snug_project_add_sources(draft->project, atlas, (const char *const *)paths->pdata);
    return paths;
}

void
snug_draft_set_output(SnugDraft *draft, const char *stored)
{
    g_autofree char *path = snug_locate(&draft->locator, stored);
    snug_project_set_output(draft->project, path);
    if (!path)
        snug_draft_note(draft, _("The output folder %s was not found, so choose another."), stored);
}

void
snug_collect_strings(GPtrArray *strings, JsonArray *list)
{
    for (guint i = 0; list && i < json_array_get_length(list); i++) {
        const char *text = snug_json_string_at(list, i);
        if (text && *text)
            g_ptr_array_add(strings, (gpointer)text);
    }
}
