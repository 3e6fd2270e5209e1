/* What can be learnt from the pixels of every selected sprite: its borders, and what shrinking would save. */
#pragma once

#include "ui/sprite/originals.h"

typedef struct {
    SnugOriginals *originals;
    SnugBorders *detected;         /* one for each selected frame */
    guint64 pixels, shrunk_pixels; /* of those that are nine-slices */
} SnugSliceSurvey;

/* Takes `originals`. */
SnugSliceSurvey *snug_slice_survey_new(SnugOriginals *originals);

/* For a SnugJob. */
void snug_slice_survey_detect(gpointer survey, GCancellable *cancellable);
void snug_slice_survey_weigh(gpointer survey, GCancellable *cancellable);
void snug_slice_survey_free(gpointer survey);

/* Gives each sprite its detected borders, as one edit, and tells of those that have none. */
void snug_slice_survey_apply(const SnugSliceSurvey *survey, SnugSession *session);

/* As the setting is spelled. */
char *snug_borders_to_text(SnugBorders borders);
