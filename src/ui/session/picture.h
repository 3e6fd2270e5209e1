/* An image made ready for cairo. It can be made on any thread, and never changes. */
#pragma once

#include "image/image.h"

#include <cairo.h>

typedef struct SnugPicture SnugPicture;

/* `image` has straight alpha. */
SnugPicture *snug_picture_new(const SnugImage *image);

/* Smaller in memory, since it leaves out the detail that shows only above `zoom`. */
SnugPicture *snug_picture_new_for_zoom(const SnugImage *image, double zoom);
gboolean snug_picture_is_sharp_at(const SnugPicture *picture, double zoom);

SnugPicture *snug_picture_ref(SnugPicture *picture);
void snug_picture_unref(SnugPicture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugPicture, snug_picture_unref)

/* With its top left corner at `corner`: in square pixels when enlarged, and smoothly when reduced. */
void snug_picture_paint(const SnugPicture *picture, cairo_t *cr, SnugPoint corner, double zoom);
