/* The first characters of a font that is being set up, drawn by a worker. */
#pragma once

#include "ui/sprite/font/lettering.h"
#include "ui/widgets/widgets.h"

GtkWidget *snug_font_preview_new(void);

/* Takes the strings of `lettering`. */
void snug_font_preview_show(GtkWidget *preview, SnugLettering lettering);
