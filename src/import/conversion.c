#include "import/conversion.h"

#include "base/names.h"

#include <math.h>

void
snug_conversion_init(SnugConversion *conversion, const char *path)
{
    *conversion = (SnugConversion){.path = path,
                                   .project = snug_project_new(),
                                   .notes = g_ptr_array_new_with_free_func(g_free),
                                   .locator = {g_path_get_dirname(path)},
                                   .taken = g_hash_table_new(NULL, NULL),
                                   .texts = g_string_chunk_new(256)};
}

void
snug_conversion_clear(SnugConversion *conversion)
{
    snug_project_unref(conversion->project);
    g_ptr_array_unref(conversion->notes);
    snug_locator_clear(&conversion->locator);
    g_hash_table_unref(conversion->taken);
    g_string_chunk_free(conversion->texts);
}

void
snug_conversion_note(SnugConversion *conversion, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(conversion->notes, g_utf8_make_valid(note, -1));
}

void
snug_conversion_set_at(SnugConversion *conversion, SnugWhere where, const char *setting, const char *value)
{
    g_autoptr(GError) error = NULL;
    if (snug_project_set(conversion->project, where, setting, value, &error))
        return;
    g_prefix_error(&error, "%s: ", where.key ? where.key : conversion->path);
    snug_conversion_note(conversion, "%s", error->message);
}

void
snug_conversion_set(SnugConversion *conversion, const char *setting, const char *value)
{
    snug_conversion_set_at(conversion, SNUG_WHOLE_PROJECT, setting, value);
}

void
snug_conversion_set_toggle(SnugConversion *conversion, const char *setting, gboolean value)
{
    snug_conversion_set(conversion, setting, value ? "true" : "false");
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
snug_conversion_set_numbers(SnugConversion *conversion, SnugWhere where, const char *setting,
                            const double *values, guint count)
{
    g_autofree char *text = join_numbers(values, count, ",");
    snug_conversion_set_at(conversion, where, setting, text);
}

void
snug_conversion_set_number(SnugConversion *conversion, const char *setting, double value)
{
    snug_conversion_set_numbers(conversion, SNUG_WHOLE_PROJECT, setting, &value, 1);
}

void
snug_conversion_set_max_size(SnugConversion *conversion, double width, double height)
{
    g_autofree char *text = join_numbers((double[]){width, height}, 2, "x");
    snug_conversion_set(conversion, "max-size", text);
}

void
snug_conversion_set_nine_slice(SnugConversion *conversion, SnugWhere where, SnugInsets borders)
{
    snug_conversion_set_numbers(conversion, where, "nine-slice",
                                (double[]){borders.left, borders.top, borders.right, borders.bottom}, 4);
}

void
snug_conversion_set_spacing(SnugConversion *conversion, double gap, double border, double extrude)
{
    snug_conversion_set_number(conversion, "padding", gap + 2 * extrude);
    snug_conversion_set_number(conversion, "border", border + extrude);
    snug_conversion_set_number(conversion, "extrude", extrude);
}

void
snug_conversion_set_name(SnugConversion *conversion, guint atlas, const char *name)
{
    g_autofree char *own = snug_name_strip_extension(conversion->path);
    g_autofree char *fit = snug_atlas_name_for_folder(*name ? name : own);
    snug_conversion_set_at(conversion, (SnugWhere){(int)atlas}, "name", fit);
}

void
snug_conversion_set_target(SnugConversion *conversion, const char *id, const char *format)
{
    if (id)
        snug_conversion_set(conversion, "target", id);
    else
        snug_conversion_note(conversion,
                             _("There is no target like “%s”. Choose another, or write a template."), format);
}

const SnugTarget *
snug_conversion_target(const SnugConversion *conversion)
{
    SnugSettings settings;
    snug_project_resolve(conversion->project, SNUG_WHOLE_PROJECT, &settings);
    return settings.targets.items[0];
}

void
snug_conversion_set_texture(SnugConversion *conversion, const char *choice, const char *format)
{
    SnugTextureChoice texture;
    if (choice && snug_texture_choice_parse(choice, &texture, NULL) &&
        snug_target_choose_container(snug_conversion_target(conversion), &texture, FALSE, NULL, NULL))
        snug_conversion_set(conversion, "texture", choice);
    else
        snug_conversion_note(conversion, _("The pages were %s, and will be PNG until you choose a texture."),
                             format);
}

void
snug_conversion_set_extension(SnugConversion *conversion, gboolean is_in_names)
{
    const char *wanted = is_in_names ? "hero.png" : "hero";
    g_autofree char *spelled = snug_conversion_target(conversion)->spell("hero.png");
    if (g_str_equal(spelled, wanted))
        return;
    if (is_in_names)
        snug_conversion_note(conversion, _("For this target, a frame that was named “%s” will be “%s”."),
                             wanted, spelled);
    else
        snug_conversion_set_toggle(conversion, "name-extension", FALSE);
}

/* PixiJS undoes the scale that a sheet states, so there it must stay one, though that shows in file names. */
void
snug_conversion_set_factor(SnugConversion *conversion, double factor)
{
    if (factor == 1)
        return;
    if (!g_str_equal(snug_conversion_target(conversion)->id, "pixi")) {
        snug_conversion_set_number(conversion, "source-scale", round(SNUG_SCALE_FULL / factor) / 100);
        return;
    }
    snug_conversion_set_number(conversion, "scale", round(SNUG_SCALE_FULL * factor) / 100);
    snug_conversion_note(conversion, "%s",
                         _("The names of the exported files will end with their scale, such as @0.5x."));
}

static char *
find_source(SnugConversion *conversion, const char *stored)
{
    char *path = snug_locate(&conversion->locator, stored);
    if (!path) {
        g_autofree char *foreign = snug_path_resolve(stored, conversion->locator.folder);
        g_autofree char *name = g_path_get_basename(foreign);
        path = g_build_filename(conversion->locator.folder, name, NULL);
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        snug_conversion_note(conversion, _("%s was not found, but stays in the project to be relinked."),
                             stored);
    return path;
}

GPtrArray *
snug_conversion_add_sources(SnugConversion *conversion, guint atlas, const GPtrArray *stored, GError **error)
{
    conversion->source_count += stored->len;
    if (conversion->source_count > SNUG_MAX_SPRITES) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("%s: the project is over the limit of %d sprites"),
                  conversion->path, SNUG_MAX_SPRITES);
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_null_terminated(stored->len + 1, g_free, TRUE);
    for (guint i = 0; i < stored->len; i++)
        g_ptr_array_add(paths, find_source(conversion, stored->pdata[i]));
    snug_project_add_sources(conversion->project, atlas, (const char *const *)paths->pdata);
    return paths;
}

void
snug_conversion_set_output(SnugConversion *conversion, const char *stored)
{
    g_autofree char *path = snug_locate(&conversion->locator, stored);
    snug_project_set_output(conversion->project, path);
    if (!path)
        snug_conversion_note(conversion, _("The output folder %s was not found, so choose another."), stored);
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
