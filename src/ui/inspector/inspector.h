/* The settings of the project, of the current atlas if there are several, and of the selection. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_INSPECTOR (snug_inspector_get_type())
G_DECLARE_FINAL_TYPE(SnugInspector, snug_inspector, SNUG, INSPECTOR, SnugPanel)

GtkWidget *snug_inspector_new(SnugSession *session);
