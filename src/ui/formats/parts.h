/* The parts of the Formats view. The trials must outlive each. */
#pragma once

#include "ui/formats/loupe.h"
#include "ui/widgets/panel.h"

typedef enum { SNUG_BUDGET_MEMORY, SNUG_BUDGET_DOWNLOAD } SnugBudget;

/* What the atlas takes of a budget, as a button that sets the budget. */
GtkWidget *snug_gauge_new(SnugTrials *trials, SnugBudget budget);

/* A button that offers the cheapest textures which look right. */
GtkWidget *snug_recommender_new(SnugTrials *trials);

/* The chosen format in words, with buttons to see its worst sprite and to use it. */
GtkWidget *snug_format_details_new(SnugTrials *trials, SnugLoupe *loupe);

/* Every format, those that can be used first. Activating a row goes to its worst sprite. */
GtkWidget *snug_format_table_new(SnugTrials *trials, SnugLoupe *loupe);

/* A list that holds one of the current atlas's settings, and keeps up with it. */
GtkWidget *snug_lone_setting_new(SnugSession *session, const char *key);

/* Sets the current atlas's textures, as one step to undo. */
void snug_use_textures(SnugSession *session, const SnugTextureList *textures);
