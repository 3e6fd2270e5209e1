#pragma once

#include "image/image.h"

#include <gtk/gtk.h>

/* `image` in the middle of a clear square. The time that this takes does not depend on the image's size. */
GdkTexture *snug_thumbnail_new(const SnugImage *image, int side);
