/* A base for the parts of a window: a vertical box that holds the session. */
#pragma once

#include "ui/session/session.h"
#include "ui/widgets/widgets.h"

#define SNUG_TYPE_PANEL (snug_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(SnugPanel, snug_panel, SNUG, PANEL, GtkBox)

struct _SnugPanelClass {
    GtkBoxClass parent_class;
};

/* `type` is SNUG_TYPE_PANEL or a subclass. */
gpointer snug_panel_new(GType type, SnugSession *session);
SnugSession *snug_panel_get_session(gpointer self);

/* Calls `void update(panel)` when the panel appears, and on each `signal` of its session while it shows. */
void snug_follow_while_shown(gpointer panel, const char *signal, GCallback update);
