/* A nine-slice at the scale of its atlas. */
#include "atlas/stages.h"

#include "atlas/art.h"
#include "image/nine-slice.h"
#include "project/rules.h"

/* How far, in the source's pixels, smooth scaling spreads a border into the middle. */
enum { FILTER_REACH = 2 };

/* Borders round outwards, and give way so that one pixel is always left to stretch. */
static void
scale_borders(int *start, int *end, int original, int scaled, SnugRatio factor)
{
    gint64 middle_end = (gint64)MAX(original - *end, 0) * factor.numerator / factor.denominator;
    *start = MIN(snug_scale_length(*start, factor), scaled);
    *end = *end ? scaled - (int)middle_end : 0;
    while (*start + *end >= scaled)
        (*(*start > *end ? start : end))--;
}

static SnugImage *
shrink(const SnugImage *whole, SnugInsets *borders, SnugRatio factor)
{
    gboolean is_scaled = factor.numerator != factor.denominator;
    snug_settle_borders(whole, borders,
                        1 + (is_scaled ? MAX(snug_scale_length(FILTER_REACH, factor), FILTER_REACH) : 0));
    return snug_nine_slice_shrink(whole, *borders);
}

void
snug_frame_fit_nine_slice(SnugFrame *frame, int scale)
{
    SnugRatio factor = snug_art_factor(frame->source->settings, scale);
    frame->nine_slice = frame->original_nine_slice;
    SnugInsets *borders = &frame->nine_slice.borders;
    scale_borders(&borders->left, &borders->right, frame->original.width, frame->canvas.width, factor);
    scale_borders(&borders->top, &borders->bottom, frame->original.height, frame->canvas.height, factor);

    frame->has_markers = snug_settings_any_target(frame->settings, SNUG_TARGET_READS_MARKERS);
    if (!frame->has_markers && !frame->settings->shrink)
        return;
    g_autoptr(SnugImage) whole = snug_frame_draw(frame);
    g_autoptr(SnugImage) shrunk = frame->settings->shrink ? shrink(whole, borders, factor) : NULL;
    SnugImage *picture = shrunk ? shrunk : whole;
    SnugImage *stored =
        frame->has_markers ? snug_nine_slice_add_marks(picture, *borders) : snug_image_ref(picture);
    snug_frame_replace_image(frame, stored, snug_image_bounds(stored));
    frame->canvas = (SnugSize){stored->width, stored->height};
}

gboolean
snug_atlas_has_markers(const SnugAtlas *atlas)
{
    for (guint i = 0; i < atlas->frames->len; i++)
        if (snug_atlas_frame(atlas, i)->has_markers)
            return TRUE;
    return FALSE;
}
