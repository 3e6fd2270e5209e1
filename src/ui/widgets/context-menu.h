/* Menus that open on a right click or the Menu key, and the keys that go with them. */
#pragma once

#include "ui/widgets/widgets.h"

/* Before the menu opens at a point, `pick` selects what is there. `model_new` is called on first use. */
void snug_add_context_menu(GtkWidget *box, GMenuModel *(*model_new)(void),
                           void (*pick)(GtkWidget *box, double x, double y));

/* While the focus is inside `widget`, these keys run the action. */
void snug_add_key(GtkWidget *widget, const char *keys, const char *action);

/* Appends a section. `items` are a label, an action, and so on, ending with NULL. */
void snug_menu_add_section(GMenu *menu, const char *const *items);

/* Closes every menu and popover that is open inside `widget`. */
void snug_close_popovers(GtkWidget *widget);
