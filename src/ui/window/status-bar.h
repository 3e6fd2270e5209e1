/* The line at the bottom: pages, fill, memory, file size, the export's progress, and problems. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_STATUS_BAR (snug_status_bar_get_type())
G_DECLARE_FINAL_TYPE(SnugStatusBar, snug_status_bar, SNUG, STATUS_BAR, SnugPanel)

GtkWidget *snug_status_bar_new(SnugSession *session);
void snug_status_bar_show_progress(SnugStatusBar *self, double share);
void snug_status_bar_hide_progress(SnugStatusBar *self);
void snug_status_bar_show_problems(SnugStatusBar *self);
