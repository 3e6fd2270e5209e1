/* `unpack` and `import`. */
#include "cli/cli.h"

#include "cli/print.h"
#include "import/import.h"

static void
put_path(SnugJsonWriter *json, const char *key, const char *path)
{
    g_autofree char *text = path ? g_utf8_make_valid(path, -1) : NULL;
    if (text)
        snug_json_put_string(json, key, text);
}

static void
put_list(SnugJsonWriter *json, const char *key, const GPtrArray *texts)
{
    snug_json_begin_array(json, key);
    for (guint i = 0; i < texts->len; i++)
        snug_json_put_string(json, NULL, texts->pdata[i]);
    snug_json_end(json);
}

static void
print_json(const SnugImport *import, const GError *fault)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    snug_json_put_boolean(json, "ok", import != NULL);
    if (import) {
        put_path(json, "project", import->project->path);
        put_path(json, "folder", import->folder);
        put_list(json, "sprites", import->sprites);
        put_list(json, "notes", import->notes);
    } else {
        put_path(json, "error", fault->message);
    }
    snug_print_json(json);
}

static void
print_summary(const SnugImport *import)
{
    g_autoptr(GPtrArray) notes = snug_problems_new();
    for (guint i = 0; i < import->notes->len; i++)
        snug_problems_add(notes, SNUG_PROBLEM_NOTE, NULL, "%s", (const char *)import->notes->pdata[i]);
    snug_print_problems(notes, FALSE);
    guint count = import->sprites->len;
    if (import->folder)
        printf(ngettext("Unpacked %u sprite into %s\n", "Unpacked %u sprites into %s\n", count), count,
               import->folder);
    if (import->project->path)
        printf(_("Saved %s\n"), import->project->path);
}

static gboolean
run(const SnugArguments *arguments, SnugImportOptions options, GError **error)
{
    if (!arguments->output || arguments->operands->len != 1)
        return snug_arguments_misused(arguments, error);
    options.overwrite = arguments->overwrite;
    g_autoptr(GError) fault = NULL;
    g_autoptr(SnugImport) import = snug_import(arguments->operands->pdata[0], &options, NULL, &fault);
    if (arguments->json)
        print_json(import, fault);
    else if (import && !arguments->quiet)
        print_summary(import);
    if (g_error_matches(fault, SNUG_ERROR, SNUG_ERROR_OVERWRITE))
        return snug_fail(error, SNUG_ERROR_OVERWRITE, _("%s. Nothing is replaced without --overwrite."),
                         fault->message);
    /* Whatever is wrong in the file, the command was used rightly. */
    return import || snug_fail(error, SNUG_ERROR_INVALID, "%s", fault->message);
}

gboolean
snug_command_unpack(const SnugArguments *arguments, GError **error)
{
    const char *sheet = arguments->operands->pdata[0];
    if (snug_import_kind(sheet) == SNUG_IMPORT_PROJECT)
        return snug_fail(error, SNUG_ERROR_USAGE, _("%s is a project, not a sheet, so use “import”"), sheet);
    return run(arguments, (SnugImportOptions){.folder = arguments->output, .sprites_only = TRUE}, error);
}

gboolean
snug_command_import(const SnugArguments *arguments, GError **error)
{
    if (arguments->output && !snug_is_project_path(arguments->output))
        return snug_fail(error, SNUG_ERROR_USAGE, _("%s: a project’s name must end with .snug"),
                         arguments->output);
    return run(arguments, (SnugImportOptions){.project_path = arguments->output}, error);
}
