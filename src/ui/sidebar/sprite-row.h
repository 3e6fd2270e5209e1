/* A row of the sprite tree. A list makes 200 of these at once, so it is one widget that draws itself. */
#pragma once

#include "ui/sidebar/sprite-model.h"

#define SNUG_TYPE_SPRITE_ROW (snug_sprite_row_get_type())
G_DECLARE_FINAL_TYPE(SnugSpriteRow, snug_sprite_row, SNUG, SPRITE_ROW, GtkWidget)

GtkWidget *snug_sprite_row_new(SnugSpriteModel *model);
void snug_sprite_row_set_key(SnugSpriteRow *self, const char *key);
const char *snug_sprite_row_get_key(SnugSpriteRow *self);

/* Whether `x` is on the arrow that folds the row. */
gboolean snug_sprite_row_hits_arrow(SnugSpriteRow *self, double x);
