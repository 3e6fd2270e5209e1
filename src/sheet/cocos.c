/* The sprite plists of Cocos2d-x, Axmol and Cocos Creator. */
#include "sheet/formats.h"
#include "sheet/plist.h"

/* From the source's centre to the kept box's, y up. */
static SnugPoint
centre_offset(const SnugSheetFrame *frame)
{
    return (SnugPoint){frame->trim_x + (frame->rect.width - frame->source.width) / 2.0,
                       (frame->source.height - frame->rect.height) / 2.0 - frame->trim_y};
}

static void
put_pair(GString *text, const char *key, double x, double y)
{
    snug_append(text, "\t\t\t<key>%s</key><string>{%g,%g}</string>\n", key, x, y);
}

static void
put_rect(GString *text, const char *key, SnugRect rect)
{
    snug_append(text, "\t\t\t<key>%s</key><string>{{%d,%d},{%d,%d}}</string>\n", key, rect.x, rect.y,
                rect.width, rect.height);
}

static void
put_turn(GString *text, const char *key, const SnugSheetFrame *frame)
{
    snug_append(text, "\t\t\t<key>%s</key><%s/>\n", key, frame->turn == SNUG_TURN_NONE ? "false" : "true");
}

static void
put_frame_2(GString *text, const SnugSheetFrame *frame)
{
    SnugPoint offset = centre_offset(frame);
    put_rect(text, "frame", frame->rect);
    put_pair(text, "offset", offset.x, offset.y);
    put_turn(text, "rotated", frame);
    put_rect(text, "sourceColorRect",
             (SnugRect){frame->trim_x, frame->trim_y, frame->rect.width, frame->rect.height});
    put_pair(text, "sourceSize", frame->source.width, frame->source.height);
}

/* Cocos2d-x crashes without `aliases`, and Creator ignores it, so twins are frames of their own. */
static void
put_frame_3(GString *text, const SnugSheetFrame *frame)
{
    SnugPoint offset = centre_offset(frame);
    g_string_append(text, "\t\t\t<key>aliases</key><array/>\n");
    if (frame->has_pivot)
        put_pair(text, "anchor", frame->pivot.x, 1 - frame->pivot.y);
    put_pair(text, "spriteOffset", offset.x, offset.y);
    put_pair(text, "spriteSize", frame->rect.width, frame->rect.height);
    put_pair(text, "spriteSourceSize", frame->source.width, frame->source.height);
    put_rect(text, "textureRect", frame->rect);
    put_turn(text, "textureRotated", frame);
}

static GBytes *
write_page(const SnugPageView *view, int format)
{
    GString *text = snug_plist_begin();
    g_string_append(text, "\t<key>frames</key><dict>\n");
    for (guint i = 0; i < view->count; i++) {
        snug_plist_put_key(text, 2, view->frames[i]->name);
        g_string_append(text, "<dict>\n");
        (format == 2 ? put_frame_2 : put_frame_3)(text, view->frames[i]);
        g_string_append(text, "\t\t</dict>\n");
    }
    snug_append(text, "\t</dict>\n\t<key>metadata</key><dict>\n\t\t<key>format</key><integer>%d</integer>\n",
                format);
    snug_plist_put_string(text, 2, "pixelFormat", snug_pixel_format_name(view->texture));
    snug_append(text, "\t\t<key>premultiplyAlpha</key><%s/>\n",
                view->sheet->premultiplied ? "true" : "false");
    snug_plist_put_string(text, 2, "realTextureFileName", view->texture->file);
    snug_append(text, "\t\t<key>size</key><string>{%d,%d}</string>\n", view->page->size.width,
                view->page->size.height);
    snug_plist_put_string(text, 2, "textureFileName", view->texture->file);
    return snug_plist_finish(g_string_append(text, "\t</dict>\n"));
}

static GBytes *
write_page_2(const SnugPageView *view)
{
    return write_page(view, 2);
}

static GBytes *
write_page_3(const SnugPageView *view)
{
    return write_page(view, 3);
}

gboolean
snug_cocos_write_2(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".plist", write_page_2, files);
    return TRUE;
}

gboolean
snug_cocos_write_3(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".plist", write_page_3, files);
    return TRUE;
}
