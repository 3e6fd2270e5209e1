/* The parts of the Animation view, from the top down. */
#pragma once

#include "ui/animation/reel.h"
#include "ui/sprite/controls.h"

GtkWidget *snug_clip_bar_new(SnugReel *reel);
GtkWidget *snug_player_new(SnugReel *reel);
GtkWidget *snug_filmstrip_new(SnugReel *reel);
GtkWidget *snug_step_bar_new(SnugReel *reel);

/* Makes a clip of the selected sprites, and says so if there are none. */
void snug_make_clip_from_selection(SnugReel *reel);

/* What every part's own struct begins with. */
typedef struct {
    GtkWidget *widget;
    SnugReel *reel;
} SnugReelPart;

/* Gives `widget` a zeroed struct of `size` bytes, and calls `void update(part)` whenever the reel changes. */
gpointer snug_reel_part_new(GtkWidget *widget, gsize size, SnugReel *reel, GCallback update);
