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
} SnugPageView;

/* A SnugPageView for each page. */
GArray *snug_page_views(const SnugSheet *sheet);

/* Adds one file for each page. */
void snug_write_pages(const SnugSheet *sheet, const char *suffix, GBytes *(*write_page)(const SnugPageView *),
                      GPtrArray *files);

/* Like printf for %s, %d, %u and %g alone, but quicker, in plain decimals, and alike in every locale. */
void snug_append(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Appends `value` as XML text or as the value of an attribute in double quotes. */
void snug_append_xml(GString *text, const char *value);

/* The stretchable middle of a nine-slice, in the source. */
SnugRect snug_nine_slice_centre(const SnugSheetFrame *frame);

/* What engines call the texture's layout in memory: "RGBA4444". Whatever is not raw pixels is "RGBA8888". */
const char *snug_pixel_format_name(const SnugSheetTexture *texture);
