#pragma once

#include "ui/formats/trials.h"

struct _SnugTrials {
    GObject parent_instance;
    SnugSession *session;
    SnugCache *aside; /* so that formats nobody chose do not push the session's work out of its cache */
    SnugTrial *rows, *chosen;
    SnugTrial actual;
    SnugHold holds;
    GCancellable *working;
    const SnugTrial *measuring;
    guint starter;
};

SnugTrial *snug_trials_find(SnugTrials *self, const SnugTextureFormat *format);

/* Starts the most urgent work soon, unless some is under way or the trials must rest. */
void snug_trials_go_on(SnugTrials *self);
void snug_trials_stop(SnugTrials *self);
