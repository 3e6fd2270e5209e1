/* `.snb` files and texture containers as the runtime reads them, and `.snb` as we read it back. */
#include "fuzz.h"

#include "sheet/snb.h"

#define LLVMFuzzerTestOneInput visit_with_runtime
#include "../runtime/visit.h"

void
fuzz_binary(GBytes *input)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(input, &size);
    if (size == 0)
        return;
    visit_with_runtime(data, size);

    guint8 *copy = g_memdup2(data, size);
    visit_seal(copy, size);
    g_autoptr(GBytes) sealed = g_bytes_new_take(copy, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugSheet) sheet = snug_snb_read(sealed, &error);
    require_result_or_error(sheet, error);
}
