/* What an export depends on, as a rule for make or ninja. */
#pragma once

#include "export/export.h"

gboolean snug_write_depfile(const SnugReport *report, const char *path, GError **error);
