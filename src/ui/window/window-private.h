#pragma once

#include "atlas/watch.h"
#include "project/rules.h"
#include "ui/session/job.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/recovery.h"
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
    GtkWidget *editor, *columns, *banners, *drop_hint, *export_button;
    GMenu *recent_menu;
    GtkWidget *sidebar, *views, *status_bar;

    /* window-open.c */
    GCancellable *loading;
    char *path_to_open;

    /* window-save.c */
    GCancellable *saving;
    SnugWindowFunc once_safe; /* what waits for the answer about unsaved changes */

    /* window-new.c */
    const SnugPreset *preset;

    /* window-watch.c */
    SnugWatcher *watcher;
    GCancellable *checking;
    char *file_id; /* the content of the project's file as we last knew it; see snug_content_id() */
    GtkWidget *reload_banner;

    /* window-recovery.c */
    SnugRecovery *recovery;
    guint copy_timer;
    GCancellable *recovering;
    gpointer offered_work;
    GtkWidget *recovery_banner;

    /* window-export.c */
    GCancellable *export_job;
    SnugExporting *exporting;
    guint progress_timer;
    int export_consent;    /* to the questions that this export has asked so far */
    gboolean export_again; /* the art changed while it ran */
};

/* Each part of the window adds its own commands and signal handlers. */
void snug_window_init_actions(SnugWindow *self);
void snug_window_init_drop(SnugWindow *self);
void snug_window_init_export(SnugWindow *self);
void snug_window_init_import(SnugWindow *self);
void snug_window_init_new(SnugWindow *self);
void snug_window_init_open(SnugWindow *self);
void snug_window_init_recovery(SnugWindow *self);
void snug_window_init_save(SnugWindow *self);
void snug_window_init_watch(SnugWindow *self);

void snug_window_enable(SnugWindow *self, const char *action, gboolean enabled);

/* `button` and its `action` may be NULL. */
void snug_window_toast(SnugWindow *self, const char *text, const char *button, const char *action);

char *snug_window_project_name(SnugWindow *self);

/* Calls `next` once the project is saved, or the user has agreed to lose it. */
void snug_window_when_safe(SnugWindow *self, SnugWindowFunc next);

/* These ask about unsaved changes first. */
void snug_window_open_project(SnugWindow *self, const char *path);
void snug_window_import(SnugWindow *self, const char *path);

/* These do not. `file_id` is the content of the project's file, or NULL. */
void snug_window_open(SnugWindow *self, SnugProject *project, const char *file_id);
void snug_window_open_unsaved(SnugWindow *self, SnugProject *project, const char *file_id);

/* Replaces whatever is at `path`. */
void snug_window_save_to(SnugWindow *self, const char *path);

/* Notes what the project's file holds, and offers to reload it if it no longer does. */
void snug_window_remember_file(SnugWindow *self, const char *file_id);

GtkFileFilter *snug_project_filter_new(void);

void snug_window_export_unasked(SnugWindow *self);

void snug_window_stop_export(SnugWindow *self);
void snug_window_stop_recovery(SnugWindow *self);
void snug_window_stop_watching(SnugWindow *self);

/* For a dialog: `lead`, which may be NULL, then the first few of `lines`, and how many more there are. */
char *snug_list_lines(const char *lead, const GPtrArray *lines);

/* Takes in what is being typed into a setting, which otherwise waits for Enter. */
void snug_window_finish_typing(SnugWindow *self);
