/* TexturePacker's file names, in which {v} stands for the scale's suffix and {n} for the page or sheet. */
#include "import/texture-packer.h"

#include "base/names.h"
#include "project/path-pattern.h"
#include "sheet/reading.h"

enum { MAX_TEMPLATE_BYTES = 1024 };

/* `words` are pairs of old and new text, ending with NULL. */
static char *
substitute(const char *template, const char *const *words)
{
    GString *text = g_string_new(template);
    for (; *words; words += 2)
        g_string_replace(text, words[0], words[1], 0);
    return g_string_free(text, FALSE);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *
take_data_file(SnugConversion *conversion, JsonObject *settings)
{
    JsonObject *files = snug_json_get_object(settings, "dataFileNames");
    JsonObject *file = snug_json_get_object(files, "data");
    g_autoptr(GList) keys = files ? json_object_get_members(files) : NULL;
    if (!file && keys)
        file = snug_json_get_object(files, keys->data);
    return snug_conversion_take_text(conversion, file, "name",
                                     snug_conversion_take_text(conversion, settings, "dataFileName", ""));
}

/* Sets the output folder from the part before any {word}, and returns the rest without its extension. */
static char *
split_off_folder(SnugConversion *conversion, const char *data_file)
{
    g_autofree char *path = g_strdelimit(g_strndup(data_file, MAX_TEMPLATE_BYTES), "\\", '/');
    const char *slash = g_strrstr_len(path, (gssize)strcspn(path, "{"), "/");
    g_autofree char *folder = slash ? g_strndup(path, (gsize)(slash - path)) : g_strdup(".");
    if (*path)
        snug_conversion_set_output(conversion, folder);
    return snug_name_strip_extension(slash ? slash + 1 : path);
}

static char *
atlas_name(const char *template, const char *sheet)
{
    const char *slash = strrchr(template, '/');
    char *name = substitute(slash ? slash + 1 : template, WORDS("{v}", "", "{n1}", sheet, "{n}", sheet));
    for (gsize end = strlen(name); end > 0 && strchr("-_. ", name[end - 1]); end--)
        name[end - 1] = '\0';
    return name;
}

static void
set_pattern(SnugConversion *conversion, const char *template, gboolean has_named_sheets)
{
    g_autofree char *name = atlas_name(template, "");
    const char *slash = strrchr(template, '/');
    const char *file = slash ? slash + 1 : template;
    const char *after_name = g_str_has_prefix(file, name) ? file + strlen(name) : "";
    gboolean numbers_pages = !has_named_sheets && strstr(after_name, "{n");
    g_autofree char *end =
        substitute(numbers_pages ? after_name : "{-page}{v}",
                   WORDS("{n1}", "{page}", "{n}", "{page}", "{v}", slash ? "" : "{@scale}"));
    g_autofree char *pattern = g_strconcat(slash ? "{scale}/" : "", "{name}", end, NULL);
    snug_conversion_set(conversion, "path-pattern", pattern);
}

/* A variant multiplies the scale that the project has so far. */
static int
variant_scale(SnugConversion *conversion, JsonObject *variant)
{
    SnugSettings settings;
    snug_project_resolve(conversion->project, SNUG_WHOLE_PROJECT, &settings);
    return snug_whole(snug_conversion_take_number(conversion, variant, "scale", 1) *
                      settings.scales.items[0]);
}

static void
note_if_renamed(SnugConversion *conversion, const char *template, const char *sheet, JsonObject *variant)
{
    SnugSettings settings;
    snug_project_resolve(conversion->project, (SnugWhere){}, &settings);
    g_autofree char *suffix =
        g_strndup(snug_conversion_take_text(conversion, variant, "extension", ""), MAX_TEMPLATE_BYTES);
    g_autofree char *old =
        substitute(template, WORDS("{n1}", "1", "{n}", *sheet ? sheet : "0", "{v}", suffix));
    g_autofree char *tidy = g_strdelimit(g_canonicalize_filename(old, "/"), G_DIR_SEPARATOR_S, '/');
    g_autofree char *new =
        snug_path_pattern_expand(settings.path_pattern, &(SnugPathParts){settings.name, "", "", 0,
                                                                         variant_scale(conversion, variant)});
    const char *before = tidy + strspn(tidy, "/");
    if (*template && !g_str_equal(before, new))
        snug_conversion_note(conversion, _("The files that were named “%s” will be “%s”."), before, new);
}

static void
read_variants(SnugConversion *conversion, JsonArray *variants, const char *template, const char *sheet)
{
    guint count = variants ? json_array_get_length(variants) : 0;
    if (count > SNUG_MAX_LIST)
        snug_conversion_note_option(conversion, "autoSDSettings");
    if (count == 0 || count > SNUG_MAX_LIST) {
        note_if_renamed(conversion, template, sheet, NULL);
        return;
    }
    double percents[SNUG_MAX_LIST];
    for (guint i = 0; i < count; i++) {
        JsonObject *variant = snug_json_object_at(variants, i);
        percents[i] = variant_scale(conversion, variant) / 100.0;
        note_if_renamed(conversion, template, sheet, variant);
        snug_conversion_note_rest(conversion, variant,
                                  WORDS("maxTextureSize.*=-1", "acceptFractionalValues=*"));
    }
    snug_conversion_set_numbers(conversion, SNUG_WHOLE_PROJECT, "scale", percents, count);
}

/* Our pages always lie beside their data file, under its name. */
static void
check_texture_file(SnugConversion *conversion, JsonObject *settings, const char *data_file)
{
    const char *texture_file = snug_conversion_take_text(conversion, settings, "textureFileName", "");
    gsize stem_length = (gsize)(snug_name_extension(data_file) - data_file);
    if (*texture_file && strncmp(texture_file, data_file, stem_length + 1) != 0)
        snug_conversion_note_option(conversion, "textureFileName");
}

void
snug_tps_read_files(SnugConversion *conversion, JsonObject *settings, const GPtrArray *sheets)
{
    const char *data_file = take_data_file(conversion, settings);
    g_autofree char *template = split_off_folder(conversion, data_file);
    const char *mode = snug_conversion_take_text(conversion, settings, "multiPackMode", "");
    gboolean has_named_sheets = sheets->len > 1 || g_str_equal(mode, "MultiPackManual");
    for (guint i = 0; i < sheets->len; i++) {
        gboolean names_itself = has_named_sheets && !strstr(template, "{n");
        g_autofree char *name =
            atlas_name(names_itself ? "{n}" : template, has_named_sheets ? sheets->pdata[i] : "");
        snug_conversion_set_name(conversion, i, name);
    }
    set_pattern(conversion, template, has_named_sheets);
    read_variants(conversion, snug_conversion_take_list(conversion, settings, "autoSDSettings"), template,
                  has_named_sheets ? sheets->pdata[0] : "");
    check_texture_file(conversion, settings, data_file);
}
