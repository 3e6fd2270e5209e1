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

    g_autoptr(GApplication) application = snug_application_new();
    return g_application_run(application, argc, argv);
}
