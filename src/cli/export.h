/* One export, as `pack`, `export` and `export --watch` all run it. */
#pragma once

#include "cli/cli.h"
#include "export/export.h"

/* `scanned` may be NULL. */
gboolean snug_export_and_print(const SnugArguments *arguments, SnugProject *project, SnugScannedFunc scanned,
                               gpointer data, GError **error);
