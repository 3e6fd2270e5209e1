/* Keeps a GtkListBox in step with a list. Its rows are reused, so a click or the focus survives a change, and
 * they are made a few at a time, so a long list does not hold up the window. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *(*create)(gpointer owner); /* a GtkListBoxRow */
    void (*show)(gpointer owner, GtkWidget *row, guint index);
} SnugRowMaker;

/* Call this whenever what the rows show has changed. The list must lie inside `owner`. */
void snug_rows_show(GtkWidget *list, guint count, const SnugRowMaker *maker, gpointer owner);

/* Tab then leaves a list of any kind at once, where GTK would stop at each of its rows. */
void snug_rows_make_one_tab_stop(GtkWidget *list);
