/* A bar under the header that makes an offer, and waits for the answer without getting in the way. */
#pragma once

#include "ui/widgets/widgets.h"

/* Each button runs a window action. */
GtkWidget *snug_banner_new(const char *accept_label, const char *accept_action, const char *decline_label,
                           const char *decline_action);

/* NULL hides it. */
void snug_banner_show(GtkWidget *banner, const char *text);
