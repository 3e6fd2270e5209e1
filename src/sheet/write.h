/* What the writers of all formats share. */
#pragma once

#include "base/json.h"
#include "base/names.h"
#include "sheet/target.h"

/* A page with its frames, in the sheet's order. */
typedef struct {
    const SnugSheet *sheet;
    const SnugSheetPage *page;
    guint index;
    const SnugSheetTexture *texture; /* the one that a data file names */
    const SnugSheetFrame **frames;
    guint count;
    const SnugSheetClip **clips; /* those that start on it */
    guint clip_count;
} SnugPageView;

/* Of a page's alternatives, the ordinary image if any, since an engine's editor opens no other. */
const SnugSheetTexture *snug_named_texture(const SnugSheetPage *page);

/* A SnugPageView for each page. */
GArray *snug_page_views(const SnugSheet *sheet);

/* Adds one file for each page. */
void snug_write_pages(const SnugSheet *sheet, const char *suffix, GBytes *(*write_page)(const SnugPageView *),
                      GPtrArray *files);

/* Refuses a page whose image has one of these characters in its name. */
gboolean snug_check_page_names(const SnugSheet *sheet, const char *characters, GError **error);

/* Like printf for %s, %d, %u and %g alone, but quicker, in plain decimals, and alike in every locale. */
void snug_append(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends a number in as few digits as read back to the same double. */
void snug_append_exact_number(GString *text, double value);

/* Appends `value` as XML text or as the value of an attribute. */
void snug_append_xml(GString *text, const char *value);

/* The members x, y, w and h. */
void snug_json_put_rect_members(SnugJsonWriter *json, SnugRect rect);

/* Where the stored pixels lie in the source. */
SnugRect snug_kept_box(const SnugSheetFrame *frame);

/* In the source's pixels. */
SnugPoint snug_pivot_pixels(const SnugSheetFrame *frame);

/* The sheet's scale as a factor: 0.5, 1, 2. */
double snug_scale_factor(const SnugSheet *sheet);

/* The stretchable middle of a nine-slice, in the source. */
SnugRect snug_nine_slice_centre(const SnugSheetFrame *frame);

/* What engines call the texture's layout in memory: "RGBA4444". Whatever is not raw pixels is "RGBA8888". */
const char *snug_pixel_format_name(const SnugSheetTexture *texture);
