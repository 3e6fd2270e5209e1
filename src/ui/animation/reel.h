/* The clip that the Animation view has open, and where its player stands. The view's parts share only this.
 *
 * Signals:
 *   changed    the clip, its pictures, the chosen step, or whether it plays
 *   advanced   only the step that shows, while it plays
 */
#pragma once

#include "ui/animation/clip-edits.h"
#include "ui/sprite/cutouts.h"

#define SNUG_TYPE_REEL (snug_reel_get_type())
G_DECLARE_FINAL_TYPE(SnugReel, snug_reel, SNUG, REEL, GObject)

/* Others read these fields, and change them only through the functions below. */
struct _SnugReel {
    GObject parent_instance;
    SnugSession *session;
    SnugClipSpec *clip; /* NULL if the atlas has none. It has each edit at once, ahead of the preview */
    GArray *played;     /* guint: those of its steps that play, which are all that `step` and `shown` count */
    guint step, shown;
    gboolean is_playing;
    guint texture; /* which of the atlas's */
    SnugCutter cutter;

    SnugProject *base;          /* the project that `clip` was read from or written to */
    const SnugClipSpec *stored; /* its spec there, or NULL if it is only found */
    gboolean is_returning;      /* in the second half of a ping-pong */
    double elapsed;             /* seconds for which `shown` has shown */
};

SnugReel *snug_reel_new(SnugSession *session);

/* Calls `void update(GObject *object)` on each `signal` for as long as `object` lives. */
void snug_reel_follow(SnugReel *self, const char *signal, GCallback update, gpointer object);

/* Reads the clip again from the session's preview. */
void snug_reel_reload(SnugReel *self);

/* Lets go of its pictures, and emits nothing until it is reloaded. */
void snug_reel_rest(SnugReel *self);

/* Opens one of the preview's clips; or the clip that has one of its frames, if any does. */
void snug_reel_open(SnugReel *self, guint clip);
void snug_reel_open_at_frame(SnugReel *self, guint frame);

void snug_reel_set_texture(SnugReel *self, guint texture);

/* The place in the spec of a step that plays. */
static inline guint
snug_reel_place(const SnugReel *self, guint step)
{
    return g_array_index(self->played, guint, step);
}

static inline const SnugStepSpec *
snug_reel_step(const SnugReel *self, guint step)
{
    return snug_spec_step(self->clip, snug_reel_place(self, step));
}

/* ---- Edits, each one step to undo unless it continues `gesture` ---- */

/* Puts `clip` in place of the open one, and chooses its step `step`. NULL takes the open one's spec out. */
void snug_reel_commit(SnugReel *self, SnugClipSpec *clip, guint step, const char *gesture);

/* Adds a clip and opens it. */
void snug_reel_add(SnugReel *self, SnugClipSpec *clip);

void snug_reel_move_step(SnugReel *self, guint from, guint to);

/* ---- Playing ---- */

/* Stops at that step. It wraps round at either end. */
void snug_reel_go_to(SnugReel *self, int step);
void snug_reel_set_playing(SnugReel *self, gboolean is_playing);
void snug_reel_advance(SnugReel *self, double seconds);
