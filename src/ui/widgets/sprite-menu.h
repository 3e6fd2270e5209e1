#pragma once

#include "ui/widgets/widgets.h"

/* Gives a box the menu of commands for selected sprites, and their keys. Before the menu opens at a
 * point, `pick` selects what is there. */
void snug_add_sprite_menu(GtkWidget *box, void (*pick)(GtkWidget *box, double x, double y));
