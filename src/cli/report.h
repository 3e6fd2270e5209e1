/* An export's report, for people and for programs. */
#pragma once

#include "export/export.h"

/* With `list_changes`, each file that changed is named. */
void snug_print_report(const SnugReport *report, gboolean list_changes);

/* `error` may be NULL. */
void snug_print_report_json(const SnugReport *report, const GError *error);
