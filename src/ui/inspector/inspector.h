/* The settings of the atlas, and on a second page those of the selection. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_INSPECTOR (snug_inspector_get_type())
G_DECLARE_FINAL_TYPE(SnugInspector, snug_inspector, SNUG, INSPECTOR, SnugPanel)

GtkWidget *snug_inspector_new(SnugSession *session);
