/* Lets the pointer and the arrow keys move things that a widget draws. */
#pragma once

#include "ui/widgets/widgets.h"

enum { SNUG_NO_HANDLE = -1, SNUG_HANDLE_REACH = 10 };

/* Points are in the widget's coordinates. */
typedef struct {
    int (*find)(gpointer owner, SnugPoint point);
    const char *cursors[2]; /* for even and for odd handles */
    void (*drag)(gpointer owner, int handle, SnugPoint point);

    /* These are optional. A click is a drop without a drag, and Shift makes a nudge ten times as far. */
    void (*drop)(gpointer owner, int handle);
    void (*nudge)(gpointer owner, int dx, int dy);
} SnugHandles;

void snug_add_handles(GtkWidget *widget, const SnugHandles *handles, gpointer owner);
