/* Shows a page as the trials' chosen format leaves it: as a wipe against the original, or as a heat map.
 * Each format has a layout of its own, so it follows the sprite in its middle from one to the next.
 * It emits `shown` when it has another page, or has begun to work on one. */
#pragma once

#include "ui/formats/trials.h"
#include "ui/widgets/viewport.h"

#define SNUG_TYPE_LOUPE (snug_loupe_get_type())
G_DECLARE_FINAL_TYPE(SnugLoupe, snug_loupe, SNUG, LOUPE, SnugViewport)

SnugLoupe *snug_loupe_new(SnugTrials *trials);

/* The loupe, with its controls floating over it. */
GtkWidget *snug_loupe_with_controls(SnugLoupe *self);

/* Selects the chosen format's worst sprite and zooms in on it, if there is one. */
void snug_loupe_show_worst(SnugLoupe *self);
