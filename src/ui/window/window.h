#pragma once

#include "ui/session/session.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_WINDOW (snug_window_get_type())
G_DECLARE_FINAL_TYPE(SnugWindow, snug_window, SNUG, WINDOW, AdwApplicationWindow)

SnugWindow *snug_window_new(GtkApplication *application);
SnugSession *snug_window_get_session(SnugWindow *self);

/* As if they were dropped: a project is opened, and anything else is added to the atlas. */
void snug_window_take_files(SnugWindow *self, GFile *const *files, guint count);

gboolean snug_is_project_file(GFile *file);
