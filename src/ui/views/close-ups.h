/* Sharp pictures of the pages in view, for an atlas too large to keep whole in full detail. */
#pragma once

#include "ui/session/preview.h"

#include <gtk/gtk.h>

typedef struct {
    GtkWidget *canvas; /* redrawn when pictures arrive */
    GArray *made;
    GCancellable *making;
} SnugCloseUps;

/* The sharpest picture of the page that there is now. */
SnugPicture *snug_close_ups_get(const SnugCloseUps *self, const SnugPreview *preview, guint page);

/* Sees to it that these pages (guint) become sharp at `zoom`. Others are then forgotten. */
void snug_close_ups_request(SnugCloseUps *self, const SnugPreview *preview, const GArray *pages, double zoom);

void snug_close_ups_clear(SnugCloseUps *self);
