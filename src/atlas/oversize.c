#include "atlas/oversize.h"

#include "image/decode.h"
#include "project/rules.h"

/* Up to the second, an image is decoded so quickly that a look ahead would only cost time. */
enum { HUGE_AREA = 2048 * 2048, SLOW_AREA = 4096 * 4096 };

/* Scaling may lose the pixel at each end. */
enum { SLACK = 2 };

/* One opaque pixel still shows in art that is shrunk this many times. */
enum { SAFE_REDUCTION = 4 };

static int
longest_side(const SnugSettings *settings, int scale)
{
    SnugSize limit = snug_settings_max_size(settings, scale);
    return MAX(limit.width, limit.height);
}

static SnugSize
scale_size(int width, int height, SnugRatio factor)
{
    return (SnugSize){snug_scale_length(width, factor), snug_scale_length(height, factor)};
}

static gboolean
is_packed_whole(const SnugSettings *settings)
{
    return settings->loose == SNUG_LOOSE_NEVER && settings->cut == SNUG_CUT_NONE && !settings->shrink;
}

/* Whether trimming, after scaling, is sure to keep more than `length` of the file's pixels either way. */
static gboolean
keeps_more_than(GBytes *file, const SnugSettings *settings, SnugRatio factor, int length)
{
    if (settings->colour_key >= 0)
        return FALSE;
    if (factor.numerator == factor.denominator)
        return snug_image_spans_more_than(file, settings->trim_threshold, length);
    gboolean opaque_pixels_show =
        factor.numerator > factor.denominator ||
        (settings->filter == SNUG_FILTER_SMOOTH && factor.numerator * SAFE_REDUCTION >= factor.denominator);
    return opaque_pixels_show && settings->trim_threshold == 0 &&
           snug_image_spans_more_than(file, 254, length);
}

SnugSize
snug_oversize_of_file(GBytes *file, const SnugSettings *settings, int scale)
{
    SnugRatio factor = snug_art_factor(settings, scale);
    SnugSize size = snug_image_glance_at_size(file);
    if (!is_packed_whole(settings) || (gint64)size.width * size.height <= SLOW_AREA)
        return (SnugSize){0, 0};
    SnugRatio inverse = {factor.denominator, factor.numerator};
    int length = snug_scale_length(longest_side(settings, scale), inverse);
    gboolean is_oversized = MAX(size.width, size.height) - SLACK > length &&
                            (!settings->trim || keeps_more_than(file, settings, factor, length + SLACK));
    return is_oversized ? scale_size(size.width, size.height, factor) : (SnugSize){0, 0};
}

SnugSize
snug_oversize_of_art(const SnugArt *base, const SnugSettings *settings, int scale)
{
    SnugRatio factor = snug_art_factor(settings, scale);
    const SnugArtPiece *piece = base->pieces->len == 1 ? &g_array_index(base->pieces, SnugArtPiece, 0) : NULL;
    gboolean may_fade = factor.numerator < factor.denominator || settings->trim_threshold > 0 ||
                        settings->alpha == SNUG_ALPHA_MODE_KEEP;
    if (!piece || piece->number > 0 || !is_packed_whole(settings) || (may_fade && !piece->is_opaque))
        return (SnugSize){0, 0};
    SnugSize least = scale_size(MAX(piece->box.width - SLACK, 0), MAX(piece->box.height - SLACK, 0), factor);
    gboolean is_oversized = (gint64)least.width * least.height > HUGE_AREA &&
                            MAX(least.width, least.height) > longest_side(settings, scale);
    return is_oversized ? scale_size(piece->box.width, piece->box.height, factor) : (SnugSize){0, 0};
}
