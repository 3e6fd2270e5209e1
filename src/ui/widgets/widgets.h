/* Small helpers for building widgets in code. */
#pragma once

#include "base/base.h"

#include <adwaita.h>

/* The application's GSettings, borrowed. */
GSettings *snug_preferences(void);

/* The absolute path of the folder that holds the example. */
const char *snug_data_dir(void);

/* Gives a control its accessible name, and a tooltip: `help`, or the name if that is NULL. */
void snug_widget_describe(GtkWidget *widget, const char *name, const char *help);

/* Names each button in or below `widget` that has no label after its tooltip, as GTK 4.8 does not. */
void snug_widget_name_after_tooltips(GtkWidget *widget);

void snug_widget_set_class(GtkWidget *widget, const char *css_class, gboolean is_set);

/* Aligned to the start. `classes` are style classes with spaces between, or NULL. */
GtkWidget *snug_label_new(const char *text, const char *classes);

/* The same, wrapping to whatever width it is given. */
GtkWidget *snug_paragraph_new(const char *text, const char *classes);

void snug_label_printf(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* These do no work unless the value is new, and return whether it is. */
gboolean snug_label_change(GtkWidget *label, const char *text);
gboolean snug_image_change_icon(GtkWidget *image, const char *icon);

/* A flat button. `action` may be NULL. */
GtkWidget *snug_icon_button_new(const char *icon, const char *name, const char *action);

/* Appends `child` and returns it. */
GtkWidget *snug_box_add(gpointer box, GtkWidget *child);
void snug_box_clear(gpointer box);

/* Shows `child` and hides the others, which screen readers would otherwise still find. */
void snug_stack_show(gpointer stack, GtkWidget *child);

/* Scrolls up and down only, and fills the height that it is given. */
GtkWidget *snug_scroller_new(GtkWidget *child);

/* A list in the style of GNOME's settings. */
GtkWidget *snug_boxed_list_new(void);

/* Memory is counted in MiB, and files in MB. */
char *snug_format_memory(guint64 bytes);

/* "50%" */
char *snug_format_scale(int scale);
