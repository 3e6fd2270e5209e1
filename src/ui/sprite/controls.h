/* Compact controls for the bars below a canvas. Each calls `changed(owner, control)` for the user's edits
 * only.
 */
#pragma once

#include "ui/widgets/panel.h"

GtkWidget *snug_empty_page_new(const char *icon, const char *title, const char *description);

/* A box that gives the controls in it their compact style. `kind` is a further style class. */
GtkWidget *snug_tool_bar_new(GtkOrientation orientation, const char *kind);

GtkWidget *snug_row_new(void);

/* A row whose controls touch. */
GtkWidget *snug_linked_new(void);

/* Appends `control` below a caption, and returns it. */
GtkWidget *snug_row_add_captioned(GtkWidget *row, const char *caption, GtkWidget *control);

GtkWidget *snug_button_new(const char *label, const char *help, GCallback clicked, gpointer owner);
GtkWidget *snug_tool_button_new(const char *icon, const char *name, GCallback clicked, gpointer owner);

typedef struct {
    const char *name, *help; /* to be translated */
    double minimum, maximum;
    gboolean has_fractions;
} SnugNumberField;

GtkWidget *snug_number_new(const SnugNumberField *field, GCallback changed, gpointer owner);
void snug_number_show(GtkWidget *number, double value);
double snug_number_get(GtkWidget *number);

/* Text counts as changed on Enter, and when the focus leaves. */
GtkWidget *snug_text_new(const char *name, const char *help, GCallback changed, gpointer owner);

/* What is being typed stays, unless `text` (or NULL) is new. */
void snug_text_show(GtkWidget *entry, const char *text);
const char *snug_text_get(GtkWidget *entry);

typedef struct {
    const char *label, *help; /* to be translated */
} SnugOption;

/* Linked buttons, of which one is down. */
GtkWidget *snug_options_new(const SnugOption *options, guint count, GCallback changed, gpointer owner);
void snug_options_show(GtkWidget *options, guint index);
guint snug_options_get(GtkWidget *options);

/* A drop-down list whose long labels are shortened. */
GtkWidget *snug_list_new(const char *name, const char *help, GCallback changed, gpointer owner);

/* `labels` ends with NULL. */
void snug_list_show(GtkWidget *list, const char *const *labels, guint index);
guint snug_list_get(GtkWidget *list);
