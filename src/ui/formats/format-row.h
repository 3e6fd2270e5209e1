/* One line of the table of formats. In a narrow table the less telling columns give way. */
#pragma once

#include "ui/formats/trials.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_FORMAT_ROW (snug_format_row_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatRow, snug_format_row, SNUG, FORMAT_ROW, GtkListBoxRow)

/* The titles of the columns. */
GtkWidget *snug_format_header_new(void);

/* `figures` is one of the trials' rows. */
GtkWidget *snug_format_row_new(const SnugTrial *figures);
const SnugTrial *snug_format_row_get_figures(SnugFormatRow *self);

/* `settings` give the budgets and the quality floor, and say whether mipmaps count. */
void snug_format_row_update(SnugFormatRow *self, SnugTrials *trials, const SnugSettings *settings);

/* "41.3 dB", or "Exact". */
char *snug_format_quality(double psnr);
