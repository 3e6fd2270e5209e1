/* What an empty window shows: an invitation to drop, the example, and recent projects. */
#pragma once

#include "ui/widgets/widgets.h"

#define SNUG_TYPE_WELCOME (snug_welcome_get_type())
G_DECLARE_FINAL_TYPE(SnugWelcome, snug_welcome, SNUG, WELCOME, AdwBin)

GtkWidget *snug_welcome_new(void);
