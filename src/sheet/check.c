#include "sheet/check.h"

#include "base/names.h"
#include "sheet/spelling.h"

#include <math.h>

enum { MAX_RATE = 1000000, MAX_HOLD = 1000000 };

static gboolean
is_length(int value)
{
    return value >= 0 && value <= SNUG_MAX_SIDE;
}

static gboolean
has_possible_numbers(const SnugSheetFrame *frame)
{
    return is_length(frame->rect.x) && is_length(frame->rect.y) && is_length(frame->rect.width) &&
           is_length(frame->rect.height) && is_length(frame->source.width) &&
           is_length(frame->source.height) && is_length(ABS(frame->trim_x)) &&
           is_length(ABS(frame->trim_y)) && fabs(frame->pivot.x) <= SNUG_MAX_SIDE &&
           fabs(frame->pivot.y) <= SNUG_MAX_SIDE;
}

void
snug_frame_grow_source(SnugSheetFrame *frame)
{
    if (!has_possible_numbers(frame))
        return;
    SnugSize old = frame->source;
    int right = MAX(-frame->trim_x, 0), down = MAX(-frame->trim_y, 0);
    frame->source.width = MAX(MAX(old.width, frame->trim_x + frame->rect.width) + right, 1);
    frame->source.height = MAX(MAX(old.height, frame->trim_y + frame->rect.height) + down, 1);
    if (frame->source.width == old.width && frame->source.height == old.height)
        return;
    frame->trim_x += right;
    frame->trim_y += down;
    if (frame->has_pivot)
        frame->pivot = (SnugPoint){(frame->pivot.x * old.width + right) / frame->source.width,
                                   (frame->pivot.y * old.height + down) / frame->source.height};
    for (guint i = 0; frame->triangles && i < frame->triangles->len; i++) {
        g_array_index(frame->triangles, SnugPoint, i).x += right;
        g_array_index(frame->triangles, SnugPoint, i).y += down;
    }
}

static gboolean
fits_page(const SnugSheetFrame *frame, SnugSize page)
{
    SnugRect place = snug_sheet_frame_footprint(frame);
    return place.x + place.width <= (page.width > 0 ? page.width : SNUG_MAX_SIDE) &&
           place.y + place.height <= (page.height > 0 ? page.height : SNUG_MAX_SIDE);
}

static gboolean
has_possible_borders(const SnugSheetFrame *frame)
{
    SnugInsets border = frame->nine_slice;
    return is_length(border.left) && is_length(border.top) && is_length(border.right) &&
           is_length(border.bottom) && border.left + border.right <= frame->source.width &&
           border.top + border.bottom <= frame->source.height;
}

/* What is wrong with a frame, as a format for its name and the longest side, or NULL. */
static const char *
settle_frame(SnugSheetFrame *frame, SnugSize page)
{
    if (!snug_text_is_plain(frame->name))
        return _("the name “%s” is not plain UTF-8 text");
    if (!snug_name_is_contained(frame->name))
        return _("the name “%s” is empty or leads out of its folder");
    snug_frame_grow_source(frame);
    if (!has_possible_numbers(frame))
        return _("the place or size of “%s” is missing, negative or over the limit of %d pixels");
    if (!fits_page(frame, page))
        return _("“%s” lies outside its page");
    if (!has_possible_borders(frame))
        return _("the nine-slice borders of “%s” do not fit inside it");
    return NULL;
}

gboolean
snug_check_frame_count(guint count, GError **error)
{
    return count <= SNUG_MAX_SPRITES ||
           snug_fail(error, SNUG_ERROR_LIMIT, _("the sheet is over the limit of %d sprites"),
                     SNUG_MAX_SPRITES);
}

gboolean
snug_sheet_check_frames(SnugSheet *sheet, guint first, GError **error)
{
    if (!snug_check_frame_count(sheet->frames->len, error))
        return FALSE;
    for (guint i = first; i < sheet->frames->len; i++) {
        SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        SnugSize page = snug_sheet_page(sheet, frame->page)->size;
        if (!is_length(page.width) || !is_length(page.height))
            return snug_fail(error, SNUG_ERROR_INVALID,
                             _("the page’s size is damaged, negative or over the limit of %d pixels"),
                             SNUG_MAX_SIDE);
        const char *fault = settle_frame(frame, page);
        if (fault) {
            g_autofree char *name = snug_spell_plain(frame->name);
            return snug_fail(error, SNUG_ERROR_INVALID, fault, name, SNUG_MAX_SIDE);
        }
    }
    return TRUE;
}

static gboolean
has_possible_timing(const SnugSheetClip *clip)
{
    for (guint i = 0; i < clip->steps->len; i++) {
        int hold = g_array_index(clip->steps, SnugSheetStep, i).hold;
        if (hold < 1 || hold > MAX_HOLD)
            return FALSE;
    }
    return clip->rate > 0 && clip->rate <= MAX_RATE;
}

gboolean
snug_sheet_check_clips(SnugSheet *sheet, GError **error)
{
    guint kept = 0;
    for (guint i = 0; i < sheet->clips->len; i++) {
        SnugSheetClip clip = *snug_sheet_clip(sheet, i);
        if (clip.steps->len == 0)
            continue;
        if (!has_possible_timing(&clip))
            return snug_fail(error, SNUG_ERROR_INVALID, _("the timing of the animation “%s” is damaged"),
                             clip.name);
        *snug_sheet_clip(sheet, i) = *snug_sheet_clip(sheet, kept);
        *snug_sheet_clip(sheet, kept++) = clip;
    }
    g_array_set_size(sheet->clips, kept);
    return TRUE;
}
