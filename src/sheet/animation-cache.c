/* The plist that Cocos2d-x's AnimationCache loads. It ignores our keys `playback` and `label`. */
#include "sheet/formats.h"
#include "sheet/plist.h"

#include <math.h>

#define SUFFIX "-animations.plist"

static void
put_step(GString *text, const SnugSheet *sheet, const SnugSheetStep *step)
{
    snug_append(text, "\t\t\t\t<dict>\n\t\t\t\t\t<key>delayUnits</key><integer>%d</integer>\n", step->hold);
    if (step->label)
        snug_plist_put_string(text, 5, "label", step->label);
    if (step->event) {
        g_string_append(text, "\t\t\t\t\t<key>notification</key><dict>\n");
        snug_plist_put_string(text, 6, "event", step->event);
        g_string_append(text, "\t\t\t\t\t</dict>\n");
    }
    snug_plist_put_string(text, 5, "spriteframe", snug_sheet_frame(sheet, step->frame)->name);
    g_string_append(text, "\t\t\t\t</dict>\n");
}

static void
put_clip(GString *text, const SnugSheet *sheet, const SnugSheetClip *clip)
{
    snug_plist_put_key(text, 2, clip->name);
    g_string_append(text, "<dict>\n");
    snug_plist_put_real(text, 3, "delayPerUnit", 1 / clip->rate);
    g_string_append(text, "\t\t\t<key>frames</key><array>\n");
    for (guint i = 0; i < snug_sheet_clip_cycle_length(clip); i++)
        put_step(text, sheet, snug_sheet_clip_cycle_step(clip, i));
    g_string_append(text, "\t\t\t</array>\n\t\t\t<key>loops</key><integer>1</integer>\n");
    snug_plist_put_string(text, 3, "playback", snug_playback_name(clip->playback));
    g_string_append(text, "\t\t\t<key>restoreOriginalFrame</key><false/>\n\t\t</dict>\n");
}

void
snug_animation_cache_write(const SnugSheet *sheet, GPtrArray *files)
{
    if (sheet->clips->len == 0)
        return;
    GString *text = snug_plist_begin();
    g_string_append(text, "\t<key>animations</key><dict>\n");
    for (guint i = 0; i < sheet->clips->len; i++)
        put_clip(text, sheet, snug_sheet_clip(sheet, i));
    g_string_append(text,
                    "\t</dict>\n\t<key>properties</key><dict>\n\t\t<key>format</key><integer>2</integer>\n"
                    "\t\t<key>spritesheets</key><array>\n");
    for (guint i = 0; i < sheet->pages->len; i++) {
        g_string_append(text, "\t\t\t<string>");
        snug_append_xml(text, snug_sheet_page(sheet, i)->stem);
        g_string_append(text, ".plist</string>\n");
    }
    g_string_append(text, "\t\t</array>\n\t</dict>\n");
    snug_data_files_add(files, sheet->stem, SUFFIX, snug_plist_finish(text));
}

/* Version 1 lists bare names. */
static const char *
step_frame_name(JsonArray *steps, guint index)
{
    const char *name = snug_json_string_at(steps, index);
    return name ? name : snug_json_get_string(snug_json_object_at(steps, index), "spriteframe");
}

static double
step_units(JsonArray *steps, guint index)
{
    return snug_number_member(snug_json_object_at(steps, index), "delayUnits", 1);
}

/* Holds are whole, so a delay of half a unit needs two ticks to the unit. */
static int
ticks_per_unit(JsonArray *steps)
{
    enum { FINEST = 100 };
    int ticks = 1;
    for (guint i = 0; i < json_array_get_length(steps) && ticks < FINEST;) {
        gboolean is_whole = fabs(remainder(step_units(steps, i) * ticks, 1)) < 0.01;
        ticks += !is_whole;
        i = is_whole ? i + 1 : 0;
    }
    return ticks;
}

/* Another tool's notification is any dictionary: its first key stands for it. */
static char *
read_event(JsonObject *notification)
{
    g_autoptr(GList) keys = notification ? json_object_get_members(notification) : NULL;
    const char *event = snug_json_get_string(notification, "event");
    return g_strdup(event || !keys ? event : keys->data);
}

static void
read_clip(JsonObject *animations, const char *name, JsonNode *node, gpointer data)
{
    SnugReading *reading = data;
    JsonObject *animation = snug_json_get_object(animations, name);
    JsonArray *steps = snug_json_get_array(animation, "frames");
    if (!steps)
        return;
    int ticks = ticks_per_unit(steps);
    double delay = snug_number_member(animation, "delayPerUnit", snug_number_member(animation, "delay", 0));
    SnugSheetClip *clip = snug_sheet_add_clip(reading->sheet, name, round(1000 * ticks / delay) / 1000);
    for (guint i = 0; i < json_array_get_length(steps); i++) {
        int hold = snug_whole(step_units(steps, i) * ticks);
        SnugSheetStep *step =
            snug_reading_add_step(reading, clip, step_frame_name(steps, i), hold == 0 ? 1 : hold);
        if (!step)
            continue;
        JsonObject *details = snug_json_object_at(steps, i);
        step->label = g_strdup(snug_json_get_string(details, "label"));
        step->event = read_event(snug_json_get_object(details, "notification"));
    }
    snug_clip_restore_playback(clip, snug_json_get_string(animation, "playback"));
}

static void
read_clips(SnugReading *reading, const SnugDocument *document)
{
    JsonObject *animations = snug_json_get_object(document->root, "animations");
    if (animations)
        json_object_foreach_member(animations, read_clip, reading);
}

gboolean
snug_animation_cache_read_beside(SnugReading *reading, GError **error)
{
    const SnugDocument *first = reading->documents->pdata[0];
    g_autofree char *name = g_strconcat(first->stem, SUFFIX, NULL);
    g_autofree char *path = snug_document_neighbour(first, name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    g_autoptr(SnugDocument) document = snug_document_load(path, error);
    if (document)
        read_clips(reading, document);
    return document != NULL;
}

static gboolean
recognise(const SnugDocument *document)
{
    return snug_plist_sniff(document->bytes) && snug_json_get_object(document->root, "animations");
}

/* The names of the frames that the animations show. */
static GHashTable *
collect_frame_names(JsonObject *animations)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) clips = json_object_get_members(animations);
    for (GList *clip = clips; clip; clip = clip->next) {
        JsonArray *steps = snug_json_get_array(snug_json_get_object(animations, clip->data), "frames");
        for (guint i = 0; steps && i < json_array_get_length(steps); i++)
            if (step_frame_name(steps, i))
                g_hash_table_add(names, (gpointer)step_frame_name(steps, i));
    }
    return names;
}

/* Claims the frames of the sheet at `path`, if any is wanted and none is claimed already. */
static gboolean
claim_frames(const char *path, GHashTable *wanted, GHashTable *claimed)
{
    g_autoptr(SnugDocument) document = snug_document_load(path, NULL);
    JsonObject *frames = document ? snug_json_get_object(document->root, "frames") : NULL;
    g_autoptr(GList) names = frames ? json_object_get_members(frames) : NULL;
    gboolean is_wanted = FALSE;
    for (GList *name = names; name; name = name->next) {
        if (g_hash_table_contains(claimed, name->data))
            return FALSE;
        is_wanted |= g_hash_table_contains(wanted, name->data);
    }
    for (GList *name = names; is_wanted && name; name = name->next)
        g_hash_table_add(claimed, g_strdup(name->data));
    return is_wanted;
}

/* Version 1 does not name its sheets, so they are looked for beside it. */
static GStrv
find_sheets(const SnugDocument *document)
{
    g_autofree char *folder = snug_document_neighbour(document, ".");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GSList) names = NULL;
    g_autoptr(GStringChunk) storage = g_string_chunk_new(1024);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".plist"))
            names = g_slist_prepend(names, g_string_chunk_insert(storage, name));
    names = g_slist_sort(names, (GCompareFunc)strcmp);

    g_autoptr(GHashTable) wanted = collect_frame_names(snug_json_get_object(document->root, "animations"));
    g_autoptr(GHashTable) claimed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) sheets = g_strv_builder_new();
    for (GSList *name = names; name; name = name->next) {
        g_autofree char *path = g_build_filename(folder, name->data, NULL);
        if (claim_frames(path, wanted, claimed))
            g_strv_builder_add(sheets, name->data);
    }
    return g_strv_builder_end(sheets);
}

static GStrv
list_pages(const SnugDocument *document)
{
    GStrv listed =
        snug_string_list_member(snug_json_get_object(document->root, "properties"), "spritesheets");
    return listed ? listed : find_sheets(document);
}

static gboolean
finish(SnugReading *reading, GError **error)
{
    const SnugDocument *first = reading->documents->pdata[0];
    read_clips(reading, first);
    return reading->sheet->frames->len > 0 ||
           snug_fail(error, SNUG_ERROR_INVALID,
                     _("%s: this holds only animations, and no sheet beside it has their frames"),
                     first->path);
}

const SnugSheetReader snug_animation_cache_reader = {"cocos2d", recognise, NULL, finish, list_pages};
