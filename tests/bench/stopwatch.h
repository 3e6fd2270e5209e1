/* Times the real window from inside its main loop, in milliseconds. */
#pragma once

#include "ui/window/window.h"

#include <time.h>

/* The main thread's CPU time is what is counted, because other programs cannot stretch it. */
typedef struct {
    double woke_at, paint_began_at;
    double painting; /* since the main loop woke */
    double longest_callback, longest_paint, last_paint;
    guint paints;
} LoopTimes;

extern LoopTimes loop;

SnugWindow *open_timed_window(void);
gpointer find_widget(gpointer root, GType type);

double milliseconds(clockid_t clock);

void wait_for_paint(void);
void wait_for_atlas(SnugSession *session);
void wait_for_survey(SnugSession *session);

/* Lets the work that follows a change begin. */
void settle(void);
