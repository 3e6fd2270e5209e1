/* RGBA8 buffers and what is done to their pixels. Every function is safe to call from any thread. */
#pragma once

#include "base/base.h"

/* Rows run top first with no gap between them. Alpha is straight unless a function says otherwise. */
typedef struct {
    int width, height;
    guint8 *pixels;
} SnugImage;

/* A clear image: every byte is zero. */
SnugImage *snug_image_new(int width, int height);

/* The same for a size that a file or a user chose: past the limit, or out of memory, it is an error. */
SnugImage *snug_image_try_new(gint64 width, gint64 height, GError **error);

/* Whether an image may have this size. */
gboolean snug_image_check_size(gint64 width, gint64 height, GError **error);

SnugImage *snug_image_ref(SnugImage *image);
void snug_image_unref(SnugImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugImage, snug_image_unref)

static inline guint8 *
snug_image_at(const SnugImage *image, int x, int y)
{
    return image->pixels + 4 * ((gsize)y * (gsize)image->width + (gsize)x);
}

/* A row as whole pixels, for copying and comparing. Their bytes lie in memory order. */
static inline guint32 *
snug_image_row(const SnugImage *image, int y)
{
    return (gpointer)snug_image_at(image, 0, y);
}

/* The bits of a whole pixel that hold its alpha. */
#define SNUG_ALPHA_BITS GUINT32_TO_LE(0xff000000U)

static inline gsize
snug_image_area(const SnugImage *image)
{
    return (gsize)image->width * (gsize)image->height;
}

static inline SnugRect
snug_image_bounds(const SnugImage *image)
{
    return (SnugRect){0, 0, image->width, image->height};
}

/* The part of `box` that lies inside the image; all zeros if none does. */
SnugRect snug_image_clip(const SnugImage *image, SnugRect box);

/* A copy of `box`, which is clear wherever it reaches outside the image. */
SnugImage *snug_image_crop(const SnugImage *image, SnugRect box);

/* Copies `box` of `source`, turned, so that the copy's top left corner is at (x, y). */
void snug_image_blit(SnugImage *target, int x, int y, const SnugImage *source, SnugRect box, SnugTurn turn);

/* Repeats the edge pixels of `box` outwards, as far as the image reaches. */
void snug_image_extrude(SnugImage *image, SnugRect box, int amount);

/* The smallest box round the pixels whose alpha is above `threshold`; all zeros if there are none. */
SnugRect snug_image_visible_box(const SnugImage *image, int threshold);

gboolean snug_image_is_opaque(const SnugImage *image);

/* Of the size and every byte. Clear the invisible colour first to compare only what can be seen. */
SnugHash snug_image_hash(const SnugImage *image);

/* Zeroes the colour of pixels whose alpha is 0. */
void snug_image_clear_invisible(SnugImage *image);

/* Gives invisible pixels in `box` the colour of the nearest visible ones in it, up to `reach` pixels away. */
void snug_image_bleed(SnugImage *image, SnugRect box, int reach);

void snug_image_premultiply(SnugImage *image);
void snug_image_unpremultiply(SnugImage *image);

/* Sets alpha from the red of as many RGBA pixels at `plane`. */
void snug_image_take_alpha(SnugImage *image, const guint8 *plane);

typedef enum { SNUG_FILTER_SMOOTH, SNUG_FILTER_NEAREST } SnugFilter;

/* Resamples by exactly `factor` about the top left corner, weighting colour by alpha and clamping at the
 * edges. The size is snug_scale_length() of each side. */
SnugImage *snug_image_scale(const SnugImage *image, SnugRatio factor, SnugFilter filter);
