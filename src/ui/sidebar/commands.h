/* The window's commands for atlases, and for renaming, moving and sorting sprites. */
#pragma once

#include "ui/widgets/panel.h"

/* `panel` is inside `window`. */
void snug_add_atlas_commands(GActionMap *window, SnugPanel *panel);

/* For the current atlas. */
GMenuModel *snug_atlas_menu_new(void);
