/* `unpack` and `import`. */
#include "cli/cli.h"

#include "cli/print.h"
#include "import/import.h"

static void
print_json(const SnugImport *import)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    snug_json_put_boolean(json, "ok", TRUE);
    snug_json_put_text(json, "project", import->project->path);
    snug_json_put_text(json, "folder", import->folder);
    snug_json_put_texts(json, "sprites", import->sprites);
    snug_json_put_texts(json, "notes", import->notes);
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
    if (import && arguments->json)
        print_json(import);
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
