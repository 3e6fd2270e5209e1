/* One row of the problem list: a problem with its fixes, or what can be done about all of its kind. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_PROBLEM_ROW (snug_problem_row_get_type())
G_DECLARE_FINAL_TYPE(SnugProblemRow, snug_problem_row, SNUG, PROBLEM_ROW, GtkListBoxRow)

/* It emits `show-more (kind)`. */
GtkWidget *snug_problem_row_new(SnugSession *session);

/* `survey` must last until the row is shown again. */
void snug_problem_row_show(SnugProblemRow *self, SnugSurvey *survey, const SnugFinding *finding);
void snug_problem_row_show_rest(SnugProblemRow *self, SnugSurvey *survey, SnugProblemKind kind, guint listed);
