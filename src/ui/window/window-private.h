#pragma once

#include "ui/session/job.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/window.h"

typedef void (*SnugWindowFunc)(SnugWindow *self);
typedef struct SnugExporting SnugExporting;

struct _SnugWindow {
    AdwApplicationWindow parent_instance;
    SnugSession *session;

    AdwWindowTitle *title;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkPaned *panes;
    GtkWidget *editor, *columns, *drop_hint, *export_button;
    GMenu *recent_menu;
    GtkWidget *sidebar, *views, *status_bar;

    /* window-files.c */
    GCancellable *loading, *saving;
    SnugWindowFunc once_safe; /* what waits for the answer about unsaved changes */
    char *path_to_open;

    /* window-export.c */
    GCancellable *export_job;
    SnugExporting *exporting;
    guint progress_timer;
};

/* Each part of the window adds its own commands and signal handlers. */
void snug_window_init_actions(SnugWindow *self);
void snug_window_init_drop(SnugWindow *self);
void snug_window_init_export(SnugWindow *self);
void snug_window_init_files(SnugWindow *self);

void snug_window_enable(SnugWindow *self, const char *action, gboolean enabled);

/* `button` and its `action` may be NULL. */
void snug_window_toast(SnugWindow *self, const char *text, const char *button, const char *action);

char *snug_window_project_name(SnugWindow *self);

/* Asks about unsaved changes first. */
void snug_window_open_project(SnugWindow *self, const char *path);

void snug_window_stop_export(SnugWindow *self);

/* Takes in what is being typed into a setting, which otherwise waits for Enter. */
void snug_window_finish_typing(SnugWindow *self);
