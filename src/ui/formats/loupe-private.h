#pragma once

#include "ui/formats/comparison.h"
#include "ui/formats/loupe.h"

struct _SnugLoupe {
    SnugViewport parent_instance;
    SnugTrials *trials;
    SnugComparison *comparison; /* or NULL */
    const SnugRegion *selected; /* in the comparison, or NULL */
    GCancellable *comparing;
    gboolean is_stale;

    /* Where the next comparison is to be; with neither, wherever the sprite in the middle has gone. */
    char *wanted_key;
    int wanted_page;
    gboolean wants_close_up;
    gboolean needs_placing; /* the first comparison came before the widget had a size */

    gboolean shows_heat;
    double wipe; /* as a share of the widget's width */
};

/* The index among the page's regions of the one nearest to a point of the content, and how far that is. */
int snug_loupe_find_nearest(SnugLoupe *self, SnugPoint point, double *distance);
const SnugRegion *snug_loupe_get_region(SnugLoupe *self, int index);

void snug_loupe_turn_page(SnugLoupe *self, int direction);
void snug_loupe_draw(SnugViewport *viewport, cairo_t *cr);
