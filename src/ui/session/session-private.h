#pragma once

#include "project/history.h"
#include "ui/session/job.h"
#include "ui/session/session.h"

struct _SnugSession {
    GObject parent_instance;
    SnugHistory *history;
    SnugCache *cache;

    int atlas;
    char *atlas_key;
    gboolean wants_rule; /* the user picked an `each-folder` rule itself */
    int wanted_scale;

    SnugPreview *preview;
    guint64 file_bytes;
    gint64 waste_bytes;
    GCancellable *previewing, *measuring;
    guint measure_timer;

    SnugSurvey *survey;
    gboolean weighs_all;
    GCancellable *surveying;
    guint survey_timer;

    GQueue slow_edits;
    GCancellable *editing;

    GPtrArray *selection;
    GHashTable *selected;    /* the same keys, as a set */
    GArray *selected_frames; /* NULL until it is asked for, after a change of selection or preview */
};

void snug_session_set_preview(SnugSession *self, SnugPreview *preview);
void snug_session_stop_previewing(SnugSession *self);
void snug_session_start_measuring(SnugSession *self);
void snug_session_stop_measuring(SnugSession *self);
void snug_session_start_surveying(SnugSession *self);
void snug_session_stop_surveying(SnugSession *self);

typedef struct {
    /* On a worker, and again if the project has changed meanwhile. The user is told of an error. */
    gboolean (*apply)(SnugProject *draft, gpointer data, GError **error);
    void (*done)(SnugSession *self, gpointer data); /* once it is committed; may be NULL */
    GDestroyNotify free;
} SnugSlowEdit;

void snug_session_queue_edit(SnugSession *self, const SnugSlowEdit *edit, gpointer data);
void snug_session_stop_editing(SnugSession *self);

/* Plans lag behind the project, and know their atlases by number. */
gboolean snug_check_plan_stands(const SnugPlan *plan, const SnugProject *project, GError **error);

SnugWhere snug_project_home_of(const SnugProject *project, SnugWhere atlas, const SnugSetting *setting);
void snug_ask_for_repack(SnugProject *draft, SnugWhere where);

/* Drops the keys that the preview no longer has. */
void snug_session_prune_selection(SnugSession *self);
