#include "base/parallel.h"
#include "cli/cli.h"
#include "cli/print.h"

#include <locale.h>
#include <stdlib.h>

enum { EXIT_FAULT = 1, EXIT_USAGE = 2, MAX_JOBS = 1024 };

#define CACHE_BYTES ((gsize)512 << 20)

const SnugCommand snug_commands[] = {
    {"pack", "SOURCE... -o DIR [SETTINGS] [--save PROJECT.snug]", N_("Pack images and folders into an atlas"),
     SNUG_TAKES_SETTINGS | SNUG_TAKES_OUTPUT | SNUG_TAKES_SAVE | SNUG_TAKES_BUILD_OPTIONS, snug_command_pack},
    {"export", "PROJECT.snug [-o DIR] [--atlas NAME]... [--check] [--watch]", N_("Export a saved project"),
     SNUG_TAKES_SETTINGS | SNUG_TAKES_OUTPUT | SNUG_TAKES_ATLASES | SNUG_TAKES_BUILD_OPTIONS |
         SNUG_TAKES_WATCH,
     snug_command_export},
    {"cost", "(SOURCE... | PROJECT.snug) [SETTINGS] [--measure]",
     N_("Show what each texture format costs in memory"),
     SNUG_TAKES_SETTINGS | SNUG_TAKES_ATLASES | SNUG_TAKES_MEASURE, snug_command_cost},
    {"unpack", "SHEET -o DIR", N_("Cut a finished sheet back into its sprites"), SNUG_TAKES_OUTPUT,
     snug_command_unpack},
    {"import", "FILE -o PROJECT.snug",
     N_("Make a project from another packer’s project, or from a finished sheet"), SNUG_TAKES_OUTPUT,
     snug_command_import},
    {NULL},
};

static gboolean
run(SnugArguments *arguments, GError **error)
{
    /* Freeing it would only delay the exit. Leak checkers need this pointer, which GCC would drop. */
    [[gnu::used]] static SnugCache *cache;
    guint64 jobs = 0;
    if (arguments->jobs && !g_ascii_string_to_unsigned(arguments->jobs, 10, 1, MAX_JOBS, &jobs, NULL))
        return snug_fail(error, SNUG_ERROR_USAGE, _("--jobs must be a whole number from 1 to %d"), MAX_JOBS);
    snug_parallel_set_jobs((guint)jobs);
    arguments->cache = cache = snug_cache_new(CACHE_BYTES);
    return arguments->command->run(arguments, error);
}

/* GLib cannot go on without memory, but a build server should see a fault and not a crash. */
static void
exit_if_out_of_memory(const char *domain, GLogLevelFlags level, const char *message, gpointer)
{
    if (strstr(message, "failed to allocate")) {
        fprintf(stderr, "snugsheet-cli: %s\n",
                _("There is not enough memory for this much art at this size"));
        _Exit(EXIT_FAULT);
    }
    g_log_default_handler(domain, level, message, NULL);
}

int
main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    const char *locale_dir = g_getenv("SNUG_LOCALE_DIR");
    bindtextdomain(GETTEXT_PACKAGE, locale_dir ? locale_dir : SNUG_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_if_out_of_memory, NULL);
    /* GLib trusts this, so in a linked folder `..` would lead elsewhere than it does for other programs. */
    g_unsetenv("PWD");

    g_auto(SnugArguments) arguments = {};
    g_autoptr(GError) error = NULL;
    if (snug_arguments_parse(&arguments, argv + 1, &error)) {
        if (arguments.help)
            snug_print_help(arguments.command);
        else if (arguments.version)
            printf("snugsheet-cli %s\n", SNUG_VERSION);
        else
            run(&arguments, &error);
    }
    if (!error)
        return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAULT;

    if (arguments.json)
        snug_print_json_failure(error->message);
    snug_print_error(error->message);
    if (!g_error_matches(error, SNUG_ERROR, SNUG_ERROR_USAGE))
        return EXIT_FAULT;
    fprintf(stderr, "%s\n", _("Run “snugsheet-cli --help” for the commands and settings."));
    return EXIT_USAGE;
}
