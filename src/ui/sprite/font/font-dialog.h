/* Asks for an installed font and some characters, saves their images, and adds them as a font. */
#pragma once

#include "ui/widgets/panel.h"

void snug_font_dialog_show(GtkWidget *parent, SnugSession *session);
