/* Egret's sprite sheets. */
#include "sheet/formats.h"

static void
put_frame(SnugJsonWriter *json, const char *key, const SnugSheetFrame *frame)
{
    snug_json_begin_object(json, key);
    snug_json_put_int(json, "x", frame->rect.x);
    snug_json_put_int(json, "y", frame->rect.y);
    snug_json_put_int(json, "w", frame->rect.width);
    snug_json_put_int(json, "h", frame->rect.height);
    snug_json_put_int(json, "offX", frame->trim_x);
    snug_json_put_int(json, "offY", frame->trim_y);
    snug_json_put_int(json, "sourceW", frame->source.width);
    snug_json_put_int(json, "sourceH", frame->source.height);
    if (frame->has_nine_slice) {
        SnugRect centre = snug_nine_slice_centre(frame);
        g_autofree char *grid =
            g_strdup_printf("%d,%d,%d,%d", centre.x, centre.y, centre.width, centre.height);
        snug_json_put_string(json, "scale9grid", grid);
    }
    snug_json_end(json);
}

static GBytes *
write_page(const SnugPageView *view)
{
    SnugJsonWriter *json = snug_json_writer_new(2);
    snug_json_put_string(json, "file", view->texture->file);
    snug_json_begin_object(json, "frames");
    for (guint i = 0; i < view->count; i++)
        put_frame(json, view->frames[i]->name, view->frames[i]);
    return snug_json_writer_finish(json);
}

gboolean
snug_egret_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    snug_write_pages(sheet, ".json", write_page, files);
    return TRUE;
}
