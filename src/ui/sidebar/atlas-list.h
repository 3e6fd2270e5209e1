/* The top of the sidebar: the atlas and its menu, and a list once there are several. Sprites that are dragged
 * carry their SnugSession, and may be dropped on a row. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_ATLAS_LIST (snug_atlas_list_get_type())
G_DECLARE_FINAL_TYPE(SnugAtlasList, snug_atlas_list, SNUG, ATLAS_LIST, SnugPanel)

GtkWidget *snug_atlas_list_new(SnugSession *session);
