/* The stages that snug_atlas_build() runs, in order. Those that return FALSE were cancelled. */
#pragma once

#include "atlas/atlas.h"

/* Fills in `frames` and `inputs`. */
gboolean snug_stage_frames(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable);

/* Fills in `clips`, and gives frames a shared trim box where that is asked for. */
void snug_stage_clips(SnugAtlas *atlas);

void snug_stage_check_frames(SnugAtlas *atlas);

/* From here on, what a stage makes depends on `textures`. */
void snug_stage_check_textures(SnugAtlas *atlas);

/* Fills in `pack_options`, `regions`, `pages` and each frame's region. */
gboolean snug_stage_layout(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable);

/* Notes each clip that should lie on one page and does not. */
void snug_stage_check_clips(SnugAtlas *atlas);

void snug_frame_clear(SnugFrame *frame);
void snug_clip_clear(SnugClip *clip);
void snug_page_clear(SnugPage *page);

/* Takes `image`, which may be NULL. */
void snug_frame_replace_image(SnugFrame *frame, SnugImage *image, SnugRect box);

/* Scales the borders, shrinks the middle if that is asked for, and draws markers if a target needs them. */
void snug_frame_fit_nine_slice(SnugFrame *frame, int scale);

gboolean snug_atlas_has_markers(const SnugAtlas *atlas);

/* Equal for frames that would put the same pixels on a page. */
SnugHash snug_frame_hash(const SnugFrame *frame);

void snug_atlas_report_oversize(SnugAtlas *atlas, const char *path, const char *key, SnugSize size,
                                SnugSize limit);

/* Adds a problem that names the frame's file. */
SnugProblem *snug_frame_problem(SnugAtlas *atlas, const SnugFrame *frame, SnugProblemKind kind,
                                const char *format, ...) G_GNUC_PRINTF(4, 5);
