/* Image files to pixels. The content picks the decoder. Errors give the cause; callers add the file's name.
 */
#pragma once

#include "image/image.h"

/* Whether a file of this name inside a folder is taken for an image. */
gboolean snug_image_has_known_extension(const char *name);

/* Upright, with the stored colour values. A drawing (SVG) is rendered at its own size. */
SnugImage *snug_image_decode(GBytes *file, GError **error);

gboolean snug_image_is_drawing(GBytes *file);

/* Renders a drawing at exactly `factor` times its own size, on the canvas that snug_image_scale() would give.
 */
SnugImage *snug_image_render_drawing(GBytes *file, SnugRatio factor, GError **error);
