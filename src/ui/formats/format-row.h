/* One line of the cost table. */
#pragma once

#include "texture/format.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_FORMAT_ROW (snug_format_row_get_type())
G_DECLARE_FINAL_TYPE(SnugFormatRow, snug_format_row, SNUG, FORMAT_ROW, GtkListBoxRow)

/* The titles of the columns. */
GtkWidget *snug_format_header_new(void);

GtkWidget *snug_format_row_new(const char *title, const char *subtitle, SnugAlphaSupport alpha);

/* The saving is against `baseline`, and the bar is full at `most`. No `bytes` means that it does not fit. */
void snug_format_row_set_cost(SnugFormatRow *self, guint64 bytes, guint64 baseline, guint64 most);
void snug_format_row_set_in_use(SnugFormatRow *self, gboolean in_use);
