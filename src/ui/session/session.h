/* One open project: its history, what is shown of it, and what is selected. It has no widgets, and it is all
 * that the parts of a window share. Use it on the main thread only.
 *
 * Signals:
 *   opened              another project has replaced the last one
 *   project-changed     after an edit, an undo, a save, or a change of the atlas or scale that is shown
 *   preview-changed     a worker has caught up with such a change
 *   survey-changed      with each preview, and as more becomes known of the other atlases
 *   selection-changed
 *   status-changed      it has become busy or idle, or knows the size on disk
 *   notice (text)       something that the user should be told
 */
#pragma once

#include "ui/session/preview.h"
#include "ui/session/survey.h"

#define SNUG_TYPE_SESSION (snug_session_get_type())
G_DECLARE_FINAL_TYPE(SnugSession, snug_session, SNUG, SESSION, GObject)

SnugSession *snug_session_new(void);
SnugCache *snug_session_get_cache(SnugSession *self);
void snug_session_notify(SnugSession *self, const char *text);

/* Calls `void update(GObject *object)` now, and on each `signal` for as long as `object` lives. */
void snug_session_follow(SnugSession *self, const char *signal, GCallback update, gpointer object);

/* ---- The document ---- */

SnugProject *snug_session_get_project(SnugSession *self);
void snug_session_open(SnugSession *self, SnugProject *project);
void snug_session_mark_saved(SnugSession *self, SnugProject *saved);
gboolean snug_session_is_modified(SnugSession *self);

/* Every edit is a draft that is changed and then committed. See snug_history_push() for `gesture`. */
SnugProject *snug_session_draft(SnugSession *self);
void snug_session_commit(SnugSession *self, SnugProject *draft, const char *gesture);

gboolean snug_session_can_undo(SnugSession *self);
gboolean snug_session_can_redo(SnugSession *self);
void snug_session_undo(SnugSession *self);
void snug_session_redo(SnugSession *self);

/* ---- What is shown ---- */

/* NULL while there is nothing to show. It lags behind the project while the session is busy. */
SnugPreview *snug_session_get_preview(SnugSession *self);
gboolean snug_session_is_busy(SnugSession *self);

/* The pages' size on disk in their first texture; 0 until it is known. */
guint64 snug_session_get_file_bytes(SnugSession *self);

/* The memory that a repack of its kept layout would save; -1 until it is known. */
gint64 snug_session_get_waste_bytes(SnugSession *self);

/* There is one whenever there is a preview. */
SnugSurvey *snug_session_get_survey(SnugSession *self);
gboolean snug_session_is_surveying(SnugSession *self);

/* Whether the survey goes on to encode every atlas, for its download size. */
void snug_session_set_weighs_all(SnugSession *self, gboolean weighs_all);

/* The current atlas, as SnugPlan's `where`. */
SnugWhere snug_session_get_where(SnugSession *self);
void snug_session_set_where(SnugSession *self, SnugWhere where);

/* Always one of the current atlas's scales. */
int snug_session_get_scale(SnugSession *self);
void snug_session_set_scale(SnugSession *self, int scale);

/* Reads the sources again. Only those that have changed are decoded. */
void snug_session_refresh(SnugSession *self);

/* ---- The selection: keys of sprites and folders, in the order in which they were picked ---- */

/* The array is never changed, only replaced. */
GPtrArray *snug_session_get_selection(SnugSession *self);
gboolean snug_session_is_selected(SnugSession *self, const char *key);
void snug_session_select(SnugSession *self, const char *const *keys, guint count);
void snug_session_toggle_selected(SnugSession *self, const char *key);

/* The preview's frames (guint indices) that are selected, themselves or through a folder. The array is
 * shared, so do not change it. */
GArray *snug_session_list_selected_frames(SnugSession *self);

/* A control's edits that follow each other this closely are undone together. */
constexpr gint64 SNUG_GESTURE_PAUSE = G_USEC_PER_SEC;

/* ---- Common edits, each one step to undo ---- */

/* Where an edit of the current atlas's `setting` goes: to the whole project, as long as that is the same. */
SnugWhere snug_session_home_of(SnugSession *self, const SnugSetting *setting);

/* Sets a value for each of `keys`, or for the current atlas if that is NULL. A NULL value is inherited. */
gboolean snug_session_set(SnugSession *self, const GPtrArray *keys, const char *setting, const char *value,
                          const char *gesture, GError **error);

/* Adds files and folders to the current atlas, once a worker has checked their names for clashes. */
void snug_session_add_paths(SnugSession *self, const char *const *paths);

void snug_session_remove_selection(SnugSession *self);

/* Applies the fixes of some of the survey's findings, in whichever atlases they are. */
void snug_session_fix(SnugSession *self, SnugSurvey *survey, const SnugFinding *findings, guint count);

/* Points the missing sources at or below `old_path` to `new_path`, as far as they are found there. */
void snug_session_relink(SnugSession *self, const char *old_path, const char *new_path);

/* ---- Atlases ---- */

/* Or a rule that makes them. */
gboolean snug_session_has_many_atlases(SnugSession *self);

/* The current atlas's latest plan, or NULL if it has none yet. */
SnugPlan *snug_session_get_plan(SnugSession *self);

char *snug_session_unused_atlas_name(SnugSession *self, const char *stem);

/* Whether `plan`, or a new atlas if that is NULL, may have this name. */
gboolean snug_session_check_atlas_name(SnugSession *self, const char *name, const SnugPlan *plan,
                                       GError **error);

/* A new atlas becomes the current one. The rest act on the current one. */
void snug_session_add_atlas(SnugSession *self, const char *name);
void snug_session_rename_atlas(SnugSession *self, const char *name);
void snug_session_duplicate_atlas(SnugSession *self);
void snug_session_delete_atlas(SnugSession *self);
void snug_session_set_each_folder(SnugSession *self, gboolean each_folder);
void snug_session_repack(SnugSession *self);

/* To the atlas `to`, or if that is NULL to a new one. A subfolder's atlas that takes sprites from elsewhere
 * leaves its rule, and becomes an ordinary atlas with that folder. */
gboolean snug_session_can_move_to(SnugSession *self, const SnugPlan *plan);
void snug_session_move_selection(SnugSession *self, SnugPlan *to, const char *new_name);
