/* Godot 4: an AtlasTexture for each sprite, and a SpriteFrames that lists them and holds the clips. */
#include "sheet/formats.h"

#define FOLDER_SUFFIX ".sprites/"

/* Godot's strings are JSON's. */
static void
put_external(GString *text, const char *type, const char *path, guint id)
{
    snug_append(text, "[ext_resource type=\"%s\" path=", type);
    snug_append_json_string(text, path);
    snug_append(text, " id=\"%u\"]\n", id);
}

static GBytes *
write_sprite(const SnugSheetFrame *frame, const char *path, const char *image)
{
    g_autoptr(GString) relative = g_string_new(NULL);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        g_string_append(relative, "../");
    GString *text = g_string_new("[gd_resource type=\"AtlasTexture\" load_steps=2 format=3]\n\n");
    put_external(text, "Texture2D", g_string_append(relative, image)->str, 1);
    SnugRect rect = frame->rect;
    snug_append(text, "\n[resource]\natlas = ExtResource(\"1\")\nregion = Rect2(%d, %d, %d, %d)\n", rect.x,
                rect.y, rect.width, rect.height);
    if (snug_sheet_frame_is_trimmed(frame))
        snug_append(text, "margin = Rect2(%d, %d, %d, %d)\n", frame->trim_x, frame->trim_y,
                    frame->source.width - rect.width, frame->source.height - rect.height);
    return g_string_free_to_bytes(text);
}

static void
put_clip(GString *text, const SnugSheetClip *clip)
{
    g_string_append(text, "{\n\"frames\": [");
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++) {
        const SnugSheetStep *step = snug_sheet_clip_cycle_step(clip, i);
        snug_append(text, "%s{\"duration\": %d.0, \"texture\": ExtResource(\"%u\")}", i > 0 ? ",\n" : "\n",
                    step->hold, step->frame + 1);
    }
    snug_append(text, "],\n\"loop\": %s,\n\"name\": &", clip->playback == SNUG_PLAY_ONCE ? "false" : "true");
    snug_append_json_string(text, clip->name);
    snug_append(text, ",\n\"speed\": %g\n}", clip->rate);
}

gboolean
snug_godot_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    GString *text = g_string_new(NULL);
    guint first = files->len;
    snug_append(text, "[gd_resource type=\"SpriteFrames\" load_steps=%u format=3]\n\n",
                sheet->frames->len + 1);
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        g_autofree char *path = g_strconcat(sheet->stem, FOLDER_SUFFIX, frame->name, ".tres", NULL);
        const char *image = snug_named_texture(snug_sheet_page(sheet, frame->page))->file;
        snug_data_files_add(files, path, "", write_sprite(frame, path, image));
        put_external(text, "Texture2D", path, i + 1);
    }
    g_string_append(text, "\n[resource]\nanimations = [");
    for (guint i = 0; i < sheet->clips->len; i++)
        put_clip(g_string_append(text, i > 0 ? ", " : ""), snug_sheet_clip(sheet, i));
    snug_data_files_add(files, sheet->stem, ".tres", g_string_free_to_bytes(g_string_append(text, "]\n")));
    g_ptr_array_insert(files, (int)first, g_ptr_array_steal_index(files, files->len - 1));
    return TRUE;
}

/* The text of the attribute that starts like ` path="`, or NULL. */
static char *
get_attribute(const char *line, const char *opening)
{
    const char *start = strstr(line, opening);
    if (!start)
        return NULL;
    GString *value = g_string_new(NULL);
    for (const char *c = start + strlen(opening); *c && *c != '"'; c++) {
        c += *c == '\\' && c[1];
        g_string_append_c(value, *c);
    }
    return g_string_free(value, FALSE);
}

/* A `res://` path starts at the nearest folder above that holds a project. */
static char *
resolve(const SnugDocument *document, const char *path)
{
    if (!g_str_has_prefix(path, "res://"))
        return snug_document_neighbour(document, path);
    g_autofree char *folder = snug_document_neighbour(document, ".");
    while (*g_path_skip_root(folder)) {
        g_autofree char *project = g_build_filename(folder, "project.godot", NULL);
        if (g_file_test(project, G_FILE_TEST_EXISTS))
            return snug_path_resolve(path + strlen("res://"), folder);
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
    return snug_document_neighbour(document, path + strlen("res://"));
}

typedef struct {
    SnugReading *reading;
    const SnugDocument *document; /* the one that the user named */
    GHashTable *pages;            /* from an image's path to its page's index plus one */
    GHashTable *frames;           /* from a resource's id to its frame's index plus one */
    GHashTable *paths;            /* of the resources read so far */
} Import;

static guint
find_page(Import *import, const char *image)
{
    if (!g_hash_table_contains(import->pages, image)) {
        g_autofree char *folder = snug_document_neighbour(import->document, ".");
        g_autofree char *relative = snug_path_relative(image, folder);
        snug_reading_add_page(import->reading, import->document, relative, (SnugSize){});
        g_hash_table_insert(import->pages, g_strdup(image),
                            GUINT_TO_POINTER(import->reading->sheet->pages->len));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(import->pages, image)) - 1;
}

static gboolean
read_sprite(Import *import, SnugDocument *document, const char *name, GError **error)
{
    g_autofree char *stored = NULL;
    const char *region = NULL, *margin = "0 0 0 0";
    for (char *rest = document->text, *line; (line = snug_next_line(&rest));) {
        if (g_str_has_prefix(line, "[ext_resource") && !stored)
            stored = get_attribute(line, " path=\"");
        else if (g_str_has_prefix(line, "region"))
            region = strchr(line, '(');
        else if (g_str_has_prefix(line, "margin"))
            margin = strchr(line, '(');
    }
    if (!stored)
        return snug_fail(error, SNUG_ERROR_INVALID, _("“%s” names no image"), name);
    g_autofree char *image = resolve(document, stored);
    guint page = find_page(import, image);
    SnugSheetFrame *frame = snug_reading_add_frame(import->reading, name, snug_scan_rect(region));
    SnugRect trim = snug_scan_rect(margin);
    frame->page = page;
    frame->trim_x = trim.x;
    frame->trim_y = trim.y;
    frame->source.width += trim.width;
    frame->source.height += trim.height;
    return TRUE;
}

static gboolean
is_sprite(const SnugDocument *document)
{
    return g_str_has_prefix(document->text, "[gd_resource type=\"AtlasTexture\"");
}

static gboolean
read_external(Import *import, const char *line, GError **error)
{
    g_autofree char *stored = get_attribute(line, " path=\""), *id = get_attribute(line, " id=\"");
    g_autofree char *path = resolve(import->document, stored ? stored : "");
    if (!g_hash_table_add(import->paths, g_strdup(path)))
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s is listed twice"), path);
    g_autoptr(SnugDocument) document = snug_document_load(path, error);
    if (!document)
        return FALSE;
    if (!stored || !id || !is_sprite(document))
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s: this is not an AtlasTexture"), path);
    const char *folder = strstr(stored, FOLDER_SUFFIX);
    g_autofree char *name =
        folder ? snug_name_strip_extension(folder + strlen(FOLDER_SUFFIX)) : g_strdup(document->stem);
    g_hash_table_insert(import->frames, g_steal_pointer(&id),
                        GUINT_TO_POINTER(import->reading->sheet->frames->len + 1));
    return read_sprite(import, document, name, error);
}

/* The list of animations is JSON once `ExtResource("1")` is "1" and `&"run"` is "run". */
static JsonObject *
parse_animations(const char *text, GError **error)
{
    GString *json = g_string_new("{\"animations\":");
    gboolean in_string = FALSE;
    for (const char *c = text; *c; c++) {
        if (!in_string && *c == 'E' && strncmp(c, "ExtResource", strlen("ExtResource")) == 0)
            c += strlen("ExtResource") - 1;
        else if (in_string || !strchr("&()", *c))
            g_string_append_c(json, *c);
        if (*c == '"')
            in_string = !in_string;
        else if (*c == '\\' && c[1])
            g_string_append_c(json, *++c);
    }
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_append_c(json, '}'));
    return snug_json_parse(bytes, error);
}

static void
read_clip(Import *import, JsonObject *animation)
{
    const char *name = snug_json_get_string(animation, "name");
    SnugSheetClip *clip = snug_sheet_add_clip(import->reading->sheet, name ? name : "default",
                                              snug_number_member(animation, "speed", SNUG_UNKNOWN_RATE));
    clip->playback = snug_json_get_boolean(animation, "loop", TRUE) ? SNUG_PLAY_LOOP : SNUG_PLAY_ONCE;
    JsonArray *steps = snug_json_get_array(animation, "frames");
    for (guint i = 0; steps && i < json_array_get_length(steps); i++) {
        const char *id = snug_json_get_string(snug_json_object_at(steps, i), "texture");
        guint number = id ? GPOINTER_TO_UINT(g_hash_table_lookup(import->frames, id)) : 0;
        int hold = snug_whole_member(snug_json_object_at(steps, i), "duration", 1);
        if (number > 0)
            snug_sheet_clip_add_step(clip, number - 1, hold == 0 ? 1 : hold);
    }
}

static gboolean
read_sprite_frames(Import *import, char *text, GError **error)
{
    while (!g_str_has_prefix(text, "animations = ")) {
        const char *line = snug_next_line(&text);
        if (!line)
            return TRUE;
        if (g_str_has_prefix(line, "[ext_resource") && !read_external(import, line, error))
            return FALSE;
    }
    g_autoptr(JsonObject) root = parse_animations(text + strlen("animations = "), error);
    JsonArray *animations = snug_json_get_array(root, "animations");
    for (guint i = 0; animations && i < json_array_get_length(animations); i++)
        read_clip(import, snug_json_object_at(animations, i));
    return root != NULL;
}

static gboolean
read_resource(SnugReading *reading, SnugDocument *document, GError **error)
{
    g_autoptr(GHashTable) pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Import import = {reading, document, pages, frames, paths};
    return is_sprite(document) ? read_sprite(&import, document, document->stem, error)
                               : read_sprite_frames(&import, document->text, error);
}

static gboolean
recognise(const SnugDocument *document)
{
    return is_sprite(document) || g_str_has_prefix(document->text, "[gd_resource type=\"SpriteFrames\"");
}

const SnugSheetReader snug_godot_reader = {"godot", recognise, read_resource,
                                           .list_pages = snug_no_further_pages};
