/* Shows `wide` if there is room for it, and otherwise `narrow`, at the end of whatever width it is given. */
#pragma once

#include <gtk/gtk.h>

#define SNUG_TYPE_FIRST_FIT (snug_first_fit_get_type())
G_DECLARE_FINAL_TYPE(SnugFirstFit, snug_first_fit, SNUG, FIRST_FIT, GtkWidget)

GtkWidget *snug_first_fit_new(GtkWidget *wide, GtkWidget *narrow);
