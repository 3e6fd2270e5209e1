/* Making reports, and keeping their figures in a manifest so that a skipped atlas can still be reported. */
#pragma once

#include "export/export.h"

SnugReport *snug_report_new(const char *output);
SnugAtlasReport *snug_report_add_atlas(SnugReport *report, SnugPlan *plan);
void snug_atlas_report_add_scale(SnugAtlasReport *report, const SnugAtlas *atlas, guint64 download_bytes);

void snug_atlas_report_store(const SnugAtlasReport *report, SnugFileSet *files);

/* Returns FALSE, with no scales added, if the last export left no whole set of figures. */
gboolean snug_atlas_report_recall(SnugAtlasReport *report, const SnugFileSet *files);
