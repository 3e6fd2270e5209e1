/* What is selected, the commands for it, and its own settings. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_SELECTION_PAGE (snug_selection_page_get_type())
G_DECLARE_FINAL_TYPE(SnugSelectionPage, snug_selection_page, SNUG, SELECTION_PAGE, SnugPanel)

GtkWidget *snug_selection_page_new(SnugSession *session);
