/* The rows of the sprite tree that are unfolded and match the search, as a GtkSelectionModel of keys
 * (GtkStringObject). Its selection is the session's. It emits `refreshed` when any row may look different. */
#pragma once

#include "ui/session/session.h"

#include <gtk/gtk.h>

#define SNUG_TYPE_SPRITE_MODEL (snug_sprite_model_get_type())
G_DECLARE_FINAL_TYPE(SnugSpriteModel, snug_sprite_model, SNUG, SPRITE_MODEL, GObject)

SnugSpriteModel *snug_sprite_model_new(SnugSession *session);

/* What the rows come from, or NULL. */
const SnugPreview *snug_sprite_model_get_preview(SnugSpriteModel *self);

/* Shows the sprites whose paths hold every word of `text`. */
void snug_sprite_model_search(SnugSpriteModel *self, const char *text);

/* By area there are no folders, only sprites from the largest down. */
void snug_sprite_model_set_by_area(SnugSpriteModel *self, gboolean by_area);
gboolean snug_sprite_model_is_by_area(SnugSpriteModel *self);

gboolean snug_sprite_model_is_expanded(SnugSpriteModel *self, const char *key);
void snug_sprite_model_set_expanded(SnugSpriteModel *self, const char *key, gboolean expanded);

/* Unfolds the folders round `key` and returns its row, or GTK_INVALID_LIST_POSITION if the search hides it.
 */
guint snug_sprite_model_reveal(SnugSpriteModel *self, const char *key);
