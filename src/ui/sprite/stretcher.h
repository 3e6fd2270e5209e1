/* A nine-slice as a game would draw it, with a corner that stretches it. */
#pragma once

#include "ui/session/picture.h"
#include "ui/widgets/widgets.h"

GtkWidget *snug_stretcher_new(void);

/* `picture` may be NULL. */
void snug_stretcher_show(GtkWidget *stretcher, SnugPicture *picture, SnugSize size, SnugInsets borders);
