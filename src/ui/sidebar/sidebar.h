/* The atlases, and below them the current one's searchable tree of folders and sprites. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_SIDEBAR (snug_sidebar_get_type())
G_DECLARE_FINAL_TYPE(SnugSidebar, snug_sidebar, SNUG, SIDEBAR, SnugPanel)

GtkWidget *snug_sidebar_new(SnugSession *session);
void snug_sidebar_start_search(SnugSidebar *self);
