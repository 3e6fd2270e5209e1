/* For other_parsers.py: `write TARGET FOLDER` saves a sample and `read FILE` loads a sheet. Both describe it.
 */
#include "support.h"

#include <locale.h>
#include <stdio.h>

int
main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugSheet) sheet = NULL;
    if (argc == 4 && g_str_equal(argv[1], "write")) {
        sheet = random_sheet(snug_target_find(argv[2]), 1, 44);
        g_ptr_array_unref(save_sheet(snug_target_find(argv[2]), sheet, argv[3]));
    } else if (argc == 3 && g_str_equal(argv[1], "read")) {
        sheet = snug_sheet_load(argv[2], &error);
    }
    if (!sheet) {
        fprintf(stderr, "%s\n", error ? error->message : "Usage: sheet-tool write TARGET FOLDER | read FILE");
        return 1;
    }
    g_autofree char *description = describe_sheet(sheet);
    fputs(description, stdout);
    return 0;
}
