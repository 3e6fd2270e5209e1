/* Usage: saver DESTINATION PROJECT... Saves the projects there in turn, as the window would, until it is
 * killed. It prints a line after each round. */
#include "project/project-file.h"

#include <stdio.h>

int
main(int argc, char **argv)
{
    g_autoptr(GPtrArray) projects = g_ptr_array_new_with_free_func((GDestroyNotify)snug_project_unref);
    for (int i = 2; i < argc; i++)
        g_ptr_array_add(projects, snug_project_load(argv[i], NULL));
    do {
        for (guint i = 0; i < projects->len; i++) {
            g_autoptr(GError) error = NULL;
            SnugProject *saved = snug_project_save(projects->pdata[i], argv[1], &error);
            g_assert_no_error(error);
            snug_project_unref(saved);
        }
    } while (puts("saved") >= 0 && fflush(stdout) == 0);
    return 0;
}
