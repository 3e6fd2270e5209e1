#include "fuzz.h"

const Harness harnesses[] = {
    {"binary", fuzz_binary},   {"export", fuzz_export},
    {"import", fuzz_import},   {"project", fuzz_project},
    {"sheet", fuzz_sheet},     {"template", fuzz_template},
    {"texture", fuzz_texture}, {NULL},
};

void
require_result_or_error(gconstpointer result, const GError *error)
{
    g_assert_true(result ? !error : error && *error->message);
}
