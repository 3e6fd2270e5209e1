/* The middle of the window. Each view is a widget that takes the session, and a row of the table in views.c.
 */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_VIEWS (snug_views_get_type())
G_DECLARE_FINAL_TYPE(SnugViews, snug_views, SNUG, VIEWS, SnugPanel)

GtkWidget *snug_views_new(SnugSession *session);

/* A view is made when it is first shown. Returns FALSE if there is none with that id. */
gboolean snug_views_show(SnugViews *self, const char *id);

GtkWidget *snug_atlas_view_new(SnugSession *session);
GtkWidget *snug_formats_view_new(SnugSession *session);
GtkWidget *snug_sprite_view_new(SnugSession *session);
GtkWidget *snug_animation_view_new(SnugSession *session);
GtkWidget *snug_scene_view_new(SnugSession *session);
GtkWidget *snug_overview_new(SnugSession *session);
