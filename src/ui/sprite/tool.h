/* What the artist's tools share: a canvas above a bar of controls, and edits of the whole selection. */
#pragma once

#include "ui/sprite/controls.h"
#include "ui/sprite/easel.h"

typedef struct {
    SnugViewport *easel;
    GtkWidget *stack, *work;
    GtkWidget *nothing;  /* an AdwStatusPage, shown in place of the rest */
    GtkWidget *canvases; /* a row that starts with the easel */
    GtkWidget *controls; /* a column */
    GtkWidget *note;
    SnugSize content;
} SnugToolParts;

/* Fills the panel. `draw` is as for snug_easel_new(), with the panel as its owner. */
void snug_tool_build(gpointer panel, SnugToolParts *parts, const char *canvas_name, GCallback draw);

/* Shows the canvas and the controls, with content of that size; or the status page if it is empty. */
void snug_tool_show(SnugToolParts *parts, SnugSize content);

/* The line below the controls: `warning` unless that is NULL, else `hint`. */
void snug_tool_say(const SnugToolParts *parts, const char *warning, const char *hint);

/* The current atlas's targets that have none of `flags`, with commas between; NULL if there are none. */
char *snug_list_targets_without(SnugSession *session, SnugTargetFlags flags, guint *count);

/* The settings of a sprite or folder as the project has them now, which is sooner than the preview does. */
SnugSettings snug_settings_at(SnugSession *session, const char *key);

/* Sets a value for the selection, and lets all that is inside it inherit that. A wrong one is a notice. */
void snug_set_in_draft(SnugSession *session, SnugProject *draft, const char *setting, const char *value);

/* The same, committed. Quick edits by one `control` are one step to undo; NULL makes a step of its own. */
void snug_set_for_selection(SnugSession *session, const char *setting, const char *value,
                            gconstpointer control);

GtkWidget *snug_pivot_tool_new(SnugSession *session);
GtkWidget *snug_slice_tool_new(SnugSession *session);
GtkWidget *snug_cut_tool_new(SnugSession *session);
GtkWidget *snug_font_tool_new(SnugSession *session);

/* A gesture that lasts while one control edits one subject without a pause. It is valid until the next call.
 */
const char *snug_gesture_for(gconstpointer control, gconstpointer subject);
