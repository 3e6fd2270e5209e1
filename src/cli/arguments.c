/* Words on the command line to arguments. Paths stay as bytes whatever the locale, which GOption cannot
 * promise for the settings' values. */
#include "cli/cli.h"

#include "base/names.h"
#include "project/project-file.h"
#include "project/rules.h"

#define FIELD(name) offsetof(SnugArguments, name)

const SnugOption snug_options[] = {
    {"output", 'o', SNUG_OPTION_VALUE, FIELD(output), SNUG_TAKES_OUTPUT, "PATH", N_("Where to write")},
    {"save", 0, SNUG_OPTION_VALUE, FIELD(save), SNUG_TAKES_SAVE, "PROJECT.snug",
     N_("Also save the sources, settings and output folder as a project")},
    {"preset", 0, SNUG_OPTION_VALUE, FIELD(preset), SNUG_TAKES_SETTINGS, "egret-ui|cocos-mobile|pixel-art",
     N_("Start from a set of settings")},
    {"atlas", 0, SNUG_OPTION_LIST, FIELD(atlases), SNUG_TAKES_ATLASES, "NAME",
     N_("Only this atlas; may be repeated")},
    {"check", 0, SNUG_OPTION_SWITCH, FIELD(check), SNUG_TAKES_BUILD_OPTIONS, NULL,
     N_("Write nothing, and fail if the output is out of date")},
    {"dry-run", 0, SNUG_OPTION_SWITCH, FIELD(dry_run), SNUG_TAKES_BUILD_OPTIONS, NULL,
     N_("Write nothing, and show what would change")},
    {"depfile", 0, SNUG_OPTION_VALUE, FIELD(depfile), SNUG_TAKES_BUILD_OPTIONS, "FILE",
     N_("List what the output depends on, for make or ninja")},
    {"watch", 0, SNUG_OPTION_SWITCH, FIELD(watch), SNUG_TAKES_WATCH, NULL,
     N_("Keep running, and export again when the art or the project changes")},
    {"measure", 0, SNUG_OPTION_SWITCH, FIELD(measure), SNUG_TAKES_MEASURE, NULL,
     N_("Encode every format, for its file size and quality")},
    {"only", 0, SNUG_OPTION_VALUE, FIELD(only), SNUG_TAKES_MEASURE, "A,B",
     N_("Compare only these texture formats with PNG")},
    {"overwrite", 0, SNUG_OPTION_SWITCH, FIELD(overwrite), SNUG_TAKES_OUTPUT, NULL,
     N_("Replace files that Snugsheet did not write, though never a source")},
    {"json", 0, SNUG_OPTION_SWITCH, FIELD(json), SNUG_TAKES_COMMON, NULL, N_("Print the report as JSON")},
    {"jobs", 'j', SNUG_OPTION_VALUE, FIELD(jobs), SNUG_TAKES_COMMON, "N", N_("Use this many threads")},
    {"quiet", 'q', SNUG_OPTION_SWITCH, FIELD(quiet), SNUG_TAKES_COMMON, NULL,
     N_("Print only what goes wrong")},
    {"help", 'h', SNUG_OPTION_SWITCH, FIELD(help), SNUG_TAKES_COMMON, NULL, N_("Show this help")},
    {"version", 0, SNUG_OPTION_SWITCH, FIELD(version), SNUG_TAKES_COMMON, NULL, N_("Show the version")},
    {NULL},
};

typedef struct {
    SnugArguments *arguments;
    char **rest;
    const char *word;     /* the option as it was typed */
    const char *attached; /* what follows its `=`, or NULL */
} Parser;

static const char *
take_value(Parser *parser, GError **error)
{
    const char *value = parser->attached ? parser->attached : *parser->rest;
    if (!value)
        snug_fail(error, SNUG_ERROR_USAGE, _("%s needs a value"), parser->word);
    else if (!parser->attached)
        parser->rest++;
    return value;
}

static gboolean
read_option(Parser *parser, const SnugOption *option, GError **error)
{
    gpointer field = G_STRUCT_MEMBER_P(parser->arguments, option->offset);
    if (option->kind == SNUG_OPTION_SWITCH) {
        *(gboolean *)field = TRUE;
        return !parser->attached ||
               snug_fail(error, SNUG_ERROR_USAGE, _("--%s takes no value"), option->name);
    }
    const char *value = take_value(parser, error);
    if (option->kind == SNUG_OPTION_VALUE)
        *(const char **)field = value;
    else if (value)
        g_ptr_array_add(*(GPtrArray **)field, (gpointer)value);
    return value != NULL;
}

static gboolean
read_setting(Parser *parser, const SnugSetting *setting, gboolean is_negated, GError **error)
{
    if (is_negated && parser->attached)
        return snug_fail(error, SNUG_ERROR_USAGE, _("--no-%s takes no value"), setting->key);
    const char *value = is_negated ? "false" : "true";
    if (setting->type != SNUG_TYPE_TOGGLE || parser->attached)
        value = take_value(parser, error);
    SnugSettings scratch = *snug_settings_defaults();
    if (!value || !snug_settings_parse(&scratch, setting, value, error))
        return FALSE;
    g_ptr_array_add(parser->arguments->settings, (gpointer)setting->key);
    g_ptr_array_add(parser->arguments->settings, (gpointer)value);
    return TRUE;
}

gboolean
snug_setting_is_flag(const SnugSetting *setting)
{
    return setting->group != SNUG_GROUP_HIDDEN && (setting->scope & (SNUG_AT_PROJECT | SNUG_AT_ATLAS));
}

static gboolean
read_flag(Parser *parser, GError **error)
{
    const SnugCommand *command = parser->arguments->command;
    SnugTakes takes = SNUG_TAKES_COMMON | (command ? command->takes : 0);
    gboolean is_long = parser->word[1] == '-';
    gsize length = is_long ? strcspn(parser->word + 2, "=") : 1;
    const char *start = parser->word + (is_long ? 2 : 1), *end = start + length;
    g_autofree char *name = g_strndup(start, length);
    parser->attached = *end ? end + (*end == '=') : NULL;

    for (const SnugOption *option = snug_options; option->name; option++)
        if ((option->taken_by & takes) &&
            (is_long ? g_str_equal(option->name, name) : option->letter == name[0]))
            return read_option(parser, option, error);
    gboolean is_negated = g_str_has_prefix(name, "no-");
    const SnugSetting *setting = snug_setting_find(name + (is_negated ? strlen("no-") : 0));
    if (setting && snug_setting_is_flag(setting) && (takes & SNUG_TAKES_SETTINGS) &&
        (!is_negated || setting->type == SNUG_TYPE_TOGGLE))
        return read_setting(parser, setting, is_negated, error);
    return snug_fail(error, SNUG_ERROR_USAGE, _("There is no option %s here"), parser->word);
}

static gboolean
read_command(SnugArguments *arguments, const char *word, GError **error)
{
    for (const SnugCommand *command = snug_commands; command->name; command++)
        if (g_str_equal(command->name, word))
            arguments->command = command;
    return arguments->command || snug_fail(error, SNUG_ERROR_USAGE, _("There is no command “%s”"), word);
}

gboolean
snug_arguments_parse(SnugArguments *arguments, char **argv, GError **error)
{
    arguments->operands = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    arguments->atlases = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    arguments->settings = g_ptr_array_new();
    Parser parser = {arguments, argv};
    gboolean are_options_over = FALSE, is_valid = TRUE;
    while (is_valid && (parser.word = *parser.rest++)) {
        if (!are_options_over && g_str_equal(parser.word, "--"))
            are_options_over = TRUE;
        else if (!are_options_over && parser.word[0] == '-' && parser.word[1])
            is_valid = read_flag(&parser, error);
        else if (!arguments->command)
            is_valid = read_command(arguments, parser.word, error);
        else
            g_ptr_array_add(arguments->operands, (gpointer)parser.word);
    }
    if (!is_valid || arguments->help || arguments->version)
        return is_valid;
    if (!arguments->command)
        return snug_fail(error, SNUG_ERROR_USAGE, _("A command is needed"));
    /* An unset variable in a script must not come to mean the current folder. */
    gboolean has_empty = g_ptr_array_find_with_equal_func(arguments->operands, "", g_str_equal, NULL) ||
                         g_strcmp0(arguments->output, "") == 0;
    return (arguments->operands->len > 0 && !has_empty) || snug_arguments_misused(arguments, error);
}

gboolean
snug_arguments_misused(const SnugArguments *arguments, GError **error)
{
    return snug_fail(error, SNUG_ERROR_USAGE, _("The usage is: snugsheet-cli %s %s"),
                     arguments->command->name, arguments->command->usage);
}

void
snug_arguments_clear(SnugArguments *arguments)
{
    g_clear_pointer(&arguments->operands, g_ptr_array_unref);
    g_clear_pointer(&arguments->atlases, g_ptr_array_unref);
    g_clear_pointer(&arguments->settings, g_ptr_array_unref);
}

/* A flag outranks what the project gives for the whole or for an atlas, but not the edits of single sprites.
 */
static void
apply_setting(SnugProject *draft, const char *key, const char *value)
{
    gboolean is_inherited = (snug_setting_find(key)->scope & SNUG_AT_PROJECT) != 0;
    if (is_inherited)
        snug_project_set(draft, SNUG_WHOLE_PROJECT, key, value, NULL);
    for (guint i = 0; i < draft->atlases->len; i++)
        snug_project_set(draft, (SnugWhere){(int)i}, key, is_inherited ? NULL : value, NULL);
}

static gboolean
apply_preset(SnugProject *draft, const char *id, GError **error)
{
    const SnugPreset *preset = snug_preset_find(id);
    if (!preset)
        return snug_fail(error, SNUG_ERROR_USAGE, _("There is no preset “%s”"), id);
    for (const char *const *pair = preset->values; *pair; pair += 2)
        apply_setting(draft, pair[0], pair[1]);
    return TRUE;
}

gboolean
snug_is_project_path(const char *path)
{
    return g_ascii_strcasecmp(snug_name_extension(path), ".snug") == 0;
}

SnugProject *
snug_arguments_project(const SnugArguments *arguments, gboolean is_saved, GError **error)
{
    const char *const *operands = (const char *const *)arguments->operands->pdata;
    if (is_saved && operands[1]) {
        snug_arguments_misused(arguments, error);
        return NULL;
    }
    g_autoptr(SnugProject) draft = is_saved ? snug_project_load(operands[0], error) : snug_project_new();
    if (!draft || (arguments->preset && !apply_preset(draft, arguments->preset, error)))
        return NULL;
    if (!is_saved)
        snug_project_add_sources(draft, 0, operands);
    for (guint i = 0; i < arguments->settings->len; i += 2)
        apply_setting(draft, arguments->settings->pdata[i], arguments->settings->pdata[i + 1]);
    return g_steal_pointer(&draft);
}
