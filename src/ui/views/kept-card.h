/* Floats over an atlas whose layout is kept: the memory that it has come to waste, and a button to repack. */
#pragma once

#include "ui/widgets/panel.h"

#define SNUG_TYPE_KEPT_CARD (snug_kept_card_get_type())
G_DECLARE_FINAL_TYPE(SnugKeptCard, snug_kept_card, SNUG, KEPT_CARD, SnugPanel)

GtkWidget *snug_kept_card_new(SnugSession *session);
