/* One atlas in the overview: its pages, its memory and download against the budgets, and its problems. */
#pragma once

#include "ui/session/survey.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_ATLAS_ROW (snug_atlas_row_get_type())
G_DECLARE_FINAL_TYPE(SnugAtlasRow, snug_atlas_row, SNUG, ATLAS_ROW, GtkListBoxRow)

enum { SNUG_COST_WIDTH = 80, SNUG_PROBLEMS_WIDTH = 36, SNUG_COLUMN_GAP = 10 };

/* What has no budget is drawn as a share of `most`. */
void snug_atlas_row_show(SnugAtlasRow *self, const SnugListing *listing, int scale, const SnugFigures *most);
