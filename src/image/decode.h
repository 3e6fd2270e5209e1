/* Image files to pixels. The content picks the decoder. Errors give the cause; callers add the name. */
#pragma once

#include "image/image.h"

/* Whether a file of this name inside a folder is taken for an image. */
gboolean snug_image_has_known_extension(const char *name);

/* Upright, with the stored colour values. A drawing (SVG) is rendered at its own size, and an animation
 * gives its first frame. */
SnugImage *snug_image_decode(GBytes *file, GError **error);

/* The size that snug_image_decode() would give, without reading any pixels. */
gboolean snug_image_read_size(GBytes *file, SnugSize *size, GError **error);

/* The same for a PNG or JPEG file, where it costs next to nothing; zero for any other. */
SnugSize snug_image_glance_at_size(GBytes *file);

/* Whether the pixels whose alpha is above `threshold` are known to span more than `length` either way. It
 * stops as soon as they do and keeps no image, but can tell only for the commonest kinds of file. */
gboolean snug_image_spans_more_than(GBytes *file, int threshold, int length);

typedef struct {
    SnugImage *image; /* the whole picture as it shows at that moment */
    int delay_ms;     /* as stored, which may be 0 */
} SnugTimedImage;

/* An array of SnugTimedImage, which owns the images: every frame of an animated GIF or WebP, and one frame
 * for any other image. */
GArray *snug_image_decode_frames(GBytes *file, GError **error);

gboolean snug_image_is_drawing(GBytes *file);

/* Renders a drawing at exactly `factor` times its size, on the canvas that snug_image_scale() would give. */
SnugImage *snug_image_render_drawing(GBytes *file, SnugRatio factor, GError **error);
