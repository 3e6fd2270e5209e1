#include "ui/application.h"

#include <locale.h>

int
main(int argc, char **argv)
{
    const char *locale_dir = g_getenv("SNUG_LOCALE_DIR");
    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, locale_dir ? locale_dir : SNUG_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    /* GLib looks only in the desktop's own prefixes, and aborts without the schema. */
    g_setenv("GSETTINGS_SCHEMA_DIR", SNUG_SCHEMA_DIR, FALSE);

    g_autoptr(GApplication) application = snug_application_new();
    return g_application_run(application, argc, argv);
}
