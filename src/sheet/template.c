/* The user's own format: a Mustache template, filled in for each page with free-tex-packer's variables. */
#include "sheet/formats.h"
#include "sheet/mustache.h"

static JsonObject *
add_object(JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, key, object);
    return object;
}

static JsonArray *
add_list(JsonObject *parent, const char *key)
{
    JsonArray *list = json_array_new();
    json_object_set_array_member(parent, key, list);
    return list;
}

static JsonObject *
add_item(JsonArray *list, guint count)
{
    JsonObject *item = json_object_new();
    guint index = json_array_get_length(list);
    json_object_set_int_member(item, "index", index);
    json_object_set_boolean_member(item, "first", index == 0);
    json_object_set_boolean_member(item, "last", index == count - 1);
    json_array_add_object_element(list, item);
    return item;
}

static JsonObject *
set_size(JsonObject *object, int width, int height)
{
    json_object_set_int_member(object, "w", width);
    json_object_set_int_member(object, "h", height);
    return object;
}

static JsonObject *
set_point(JsonObject *object, double x, double y)
{
    json_object_set_double_member(object, "x", x);
    json_object_set_double_member(object, "y", y);
    return object;
}

static JsonObject *
add_rect(JsonObject *parent, const char *key, SnugRect rect)
{
    return set_size(set_point(add_object(parent, key), rect.x, rect.y), rect.width, rect.height);
}

static void
describe_frame(JsonObject *item, const SnugSheetFrame *frame)
{
    json_object_set_string_member(item, "name", frame->name);
    JsonObject *rect = add_rect(item, "frame", frame->rect);
    json_object_set_double_member(rect, "hw", frame->rect.width / 2.0);
    json_object_set_double_member(rect, "hh", frame->rect.height / 2.0);
    json_object_set_boolean_member(item, "rotated", frame->turn != SNUG_TURN_NONE);
    json_object_set_boolean_member(item, "trimmed", snug_sheet_frame_is_trimmed(frame));
    add_rect(item, "spriteSourceSize", snug_kept_box(frame));
    set_size(add_object(item, "sourceSize"), frame->source.width, frame->source.height);
    if (frame->has_pivot)
        set_point(add_object(item, "pivot"), frame->pivot.x, frame->pivot.y);
    if (frame->has_nine_slice) {
        JsonObject *slice = add_rect(item, "nineSlice", snug_nine_slice_centre(frame));
        json_object_set_int_member(slice, "left", frame->nine_slice.left);
        json_object_set_int_member(slice, "top", frame->nine_slice.top);
        json_object_set_int_member(slice, "right", frame->nine_slice.right);
        json_object_set_int_member(slice, "bottom", frame->nine_slice.bottom);
    }
}

static void
describe_clip(JsonObject *item, const SnugSheet *sheet, const SnugSheetClip *clip)
{
    json_object_set_string_member(item, "name", clip->name);
    json_object_set_double_member(item, "rate", clip->rate);
    json_object_set_string_member(item, "playback", snug_playback_name(clip->playback));
    json_object_set_boolean_member(item, "loop", clip->playback != SNUG_PLAY_ONCE);
    JsonArray *steps = add_list(item, "frames");
    guint count = snug_sheet_clip_cycle_length(clip);
    for (guint i = 0; i < count; i++) {
        const SnugSheetStep *step = snug_sheet_clip_cycle_step(clip, i);
        JsonObject *entry = add_item(steps, count);
        json_object_set_string_member(entry, "name", snug_sheet_frame(sheet, step->frame)->name);
        json_object_set_int_member(entry, "page", snug_sheet_frame(sheet, step->frame)->page);
        json_object_set_int_member(entry, "hold", step->hold);
        json_object_set_string_member(entry, "label", step->label);
        json_object_set_string_member(entry, "event", step->event);
    }
}

static void
describe_config(JsonObject *config, const SnugPageView *view)
{
    g_autofree char *name = snug_name_strip_extension(view->texture->file);
    json_object_set_string_member(config, "imageName", name);
    json_object_set_string_member(config, "imageFile", view->texture->file);
    json_object_set_string_member(config, "alphaFile", view->texture->alpha_file);
    json_object_set_int_member(config, "imageWidth", view->page->size.width);
    json_object_set_int_member(config, "imageHeight", view->page->size.height);
    json_object_set_string_member(config, "format", snug_pixel_format_name(view->texture));
    json_object_set_double_member(config, "scale", snug_scale_factor(view->sheet));
    json_object_set_boolean_member(config, "base64Export", FALSE);
    json_object_set_boolean_member(config, "premultiplied", view->sheet->premultiplied);
    json_object_set_int_member(config, "page", view->index);
    json_object_set_int_member(config, "pageCount", view->sheet->pages->len);
}

static JsonNode *
describe_page(const SnugPageView *view)
{
    g_autoptr(JsonObject) root = json_object_new();
    JsonArray *rects = add_list(root, "rects"), *clips = add_list(root, "clips");
    for (guint i = 0; i < view->count; i++)
        describe_frame(add_item(rects, view->count), view->frames[i]);
    for (guint i = 0; i < view->clip_count; i++)
        describe_clip(add_item(clips, view->clip_count), view->sheet, view->clips[i]);
    describe_config(add_object(root, "config"), view);
    JsonObject *application = add_object(root, "appInfo");
    json_object_set_string_member(application, "displayName", "Snugsheet");
    json_object_set_string_member(application, "version", SNUG_VERSION);
    return json_node_init_object(json_node_alloc(), root);
}

char *
snug_template_extension(const char *template_path)
{
    g_autofree char *name = g_path_get_basename(template_path);
    if (g_regex_match_simple("\\.(mst|mustache)$", name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        name[snug_name_extension(name) - name] = '\0';
    return g_strdup(*snug_name_extension(name) ? snug_name_extension(name) : ".txt");
}

gboolean
snug_template_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    if (!options || !options->template_path || !*options->template_path)
        return snug_fail(error, SNUG_ERROR_USAGE, _("The template target needs a template file."));
    g_autoptr(SnugMustache) mustache = snug_mustache_load(options->template_path, error);
    if (!mustache)
        return FALSE;
    g_autofree char *extension = snug_template_extension(options->template_path);
    g_autoptr(GArray) views = snug_page_views(sheet);
    for (guint i = 0; i < views->len; i++) {
        const SnugPageView *view = &g_array_index(views, SnugPageView, i);
        g_autoptr(JsonNode) data = describe_page(view);
        GBytes *bytes = snug_mustache_render(mustache, data, error);
        if (!bytes)
            return FALSE;
        snug_data_files_add(files, view->page->stem, extension, bytes);
    }
    return TRUE;
}
