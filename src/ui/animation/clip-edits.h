/* Clips as the user edits them. A clip that is not in a project yet may be changed freely. */
#pragma once

#include "ui/session/preview.h"

#define snug_spec_step(clip, index) (&g_array_index((clip)->steps, SnugStepSpec, index))

SnugClipSpec *snug_clip_spec_copy(const SnugClipSpec *clip);

/* A spec that plays as `clip` does: its own steps, and then those that were found. */
SnugClipSpec *snug_clip_spec_for(const SnugAtlas *atlas, const SnugClip *clip);

/* `frames` are guint indices. Its name comes from theirs, and is not taken. */
SnugClipSpec *snug_clip_spec_from_frames(const SnugAtlas *atlas, const GArray *frames);

void snug_clip_spec_add_frames(SnugClipSpec *clip, const SnugAtlas *atlas, const GArray *frames);

/* These count every step of the spec, played or not. */
void snug_clip_spec_move_step(SnugClipSpec *clip, guint from, guint to);
void snug_clip_spec_repeat_step(SnugClipSpec *clip, guint index);
void snug_clip_spec_remove_step(SnugClipSpec *clip, guint index);

/* What takes the place of a clip that is deleted, so that it is not found again; NULL if none is needed. */
SnugClipSpec *snug_clip_spec_deleted(const SnugClipSpec *clip);
gboolean snug_clip_spec_is_deleted(const SnugClipSpec *clip);

/* The index of the clip with that name, or -1. */
int snug_atlas_find_clip(const SnugAtlas *atlas, const char *name);
