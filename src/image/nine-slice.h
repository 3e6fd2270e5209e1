/* Nine-slices: images whose middle rows and columns stretch while their borders keep their size. */
#pragma once

#include "image/image.h"

/* The borders round the longest run of identical columns, and of identical rows. A side with no such run
 * gets borders of 0, and so stretches as a whole. Returns FALSE if neither has one. */
gboolean snug_nine_slice_detect(const SnugImage *image, SnugInsets *insets);

/* Whether the name ends in `.9.png`. */
gboolean snug_nine_slice_is_marked_name(const char *name);

/* The picture inside the one-pixel frame of a `.9.png`, and the borders that the frame's marks give. Several
 * marks on one side count as one, from the first to the last. */
SnugImage *snug_nine_slice_strip_marks(const SnugImage *marked, SnugInsets *insets, GError **error);

/* The reverse: a copy that is one pixel larger all round, marked along its top and left. */
SnugImage *snug_nine_slice_add_marks(const SnugImage *image, SnugInsets insets);

/* The size that snug_nine_slice_shrink() would give. */
SnugSize snug_nine_slice_shrunk_size(const SnugImage *image, SnugInsets insets);

/* Widens the borders by up to `limit` where that lets the middle shrink, and returns the size that it shrinks
 * to. */
SnugSize snug_settle_borders(const SnugImage *image, SnugInsets *borders, int limit);

/* A copy in which a uniform middle is only a few pixels across. With the same insets it stretches back to the
 * original exactly, with or without smoothing. NULL if there is nothing to save. */
SnugImage *snug_nine_slice_shrink(const SnugImage *image, SnugInsets insets);

/* Draws the image at `size` as an engine would. Borders that do not fit shrink in proportion. */
SnugImage *snug_nine_slice_stretch(const SnugImage *image, SnugInsets insets, SnugSize size,
                                   SnugFilter filter);
