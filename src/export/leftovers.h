/* Finds the atlases in an output folder that the project does not have. */
#pragma once

#include "export/export.h"

/* Records in a manifest which project it belongs to, if export edits an Egret resource file for it. */
void snug_leftovers_sign(SnugFileSet *files, const SnugPlan *plan);

/* Fills in the report's leftovers, once its files are known. `plans` are all of the project's. */
void snug_leftovers_find(SnugReport *report, const GPtrArray *plans);

void snug_leftover_free(SnugLeftover *leftover);
