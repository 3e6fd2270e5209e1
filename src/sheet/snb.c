#include "sheet/snb.h"

#include "base/bytes.h"
#include "runtime/snugrt-private.h"

/* These enumerations are stored as they stand. */
static_assert((int)SNUG_SAMPLING_NEAREST == SNUGRT_SAMPLING_NEAREST);
static_assert((int)SNUG_WRAP_MIRROR == SNUGRT_WRAP_MIRROR);
static_assert((int)SNUG_TURN_ANTICLOCKWISE == SNUGRT_TURN_ANTICLOCKWISE);
static_assert((int)SNUG_PLAY_PING_PONG == SNUGRT_PLAY_PING_PONG);
static_assert((int)SNUG_SCALE_FULL == SNUGRT_SCALE_FULL);

typedef struct {
    GString *sections[SNUGRT_SECTION_COUNT];
    GString *out;      /* the section that fields go to */
    gboolean overflow; /* some number did not fit its field */
} Writer;

static void
put(Writer *writer, guint64 value, guint size)
{
    writer->overflow |= size < sizeof value && value >> (8 * size) != 0;
    guint64 little = GUINT64_TO_LE(value);
    g_string_append_len(writer->out, (const char *)&little, size);
}

static void
put_pair(Writer *writer, int first, int second)
{
    put(writer, (guint)first, 2);
    put(writer, (guint)second, 2);
}

static void
put_real(Writer *writer, double value)
{
    union {
        double value;
        guint64 bits;
    } number = {value};
    put(writer, number.bits, 8);
}

static void
put_text(Writer *writer, const char *text)
{
    GString *pool = writer->sections[SNUGRT_SECTION_TEXT];
    gboolean empty = !text || !*text;
    put(writer, empty ? 0 : pool->len, 4);
    if (!empty)
        g_string_append_len(pool, text, (gssize)strlen(text) + 1);
}

static void
begin_record(Writer *writer, SnugrtSection section, const char *name)
{
    writer->out = writer->sections[section];
    put_text(writer, name);
}

static guint
record_count(const Writer *writer, SnugrtSection section)
{
    return writer->sections[section]->len / snugrt_section_kinds[section].record_size;
}

/* Says which records of `members` are about to be written. */
static void
put_run(Writer *writer, SnugrtSection members, gsize count)
{
    put(writer, record_count(writer, members), 4);
    put(writer, count, 4);
}

static void
write_info(Writer *writer, const SnugSheet *sheet)
{
    begin_record(writer, SNUGRT_SECTION_INFO, sheet->stem);
    put(writer, (guint)sheet->scale, 4);
    put(writer, sheet->sampling, 1);
    put(writer, sheet->wrap, 1);
    put(writer,
        (sheet->premultiplied ? SNUGRT_SHEET_PREMULTIPLIED : 0) | (sheet->mipmaps ? SNUGRT_SHEET_MIPMAPS : 0),
        2);
}

static void
write_page(Writer *writer, const SnugSheetPage *page)
{
    begin_record(writer, SNUGRT_SECTION_PAGES, page->stem);
    put_run(writer, SNUGRT_SECTION_TEXTURES, page->textures->len);
    put_pair(writer, page->size.width, page->size.height);
    for (guint i = 0; i < page->textures->len; i++) {
        const SnugSheetTexture *texture = &g_array_index(page->textures, SnugSheetTexture, i);
        SnugTextureChoice choice = texture->texture;
        begin_record(writer, SNUGRT_SECTION_TEXTURES, texture->file);
        put_text(writer, texture->alpha_file);
        put_text(writer, choice.format ? choice.format->id : NULL);
        put_text(writer, choice.container > SNUG_CONTAINER_OWN ? snug_container_id(choice.container) : NULL);
    }
}

static void
write_frame(Writer *writer, const SnugSheetFrame *frame)
{
    SnugInsets borders = frame->has_nine_slice ? frame->nine_slice : (SnugInsets){};
    SnugPoint pivot = frame->has_pivot ? frame->pivot : (SnugPoint){0.5, 0.5};
    begin_record(writer, SNUGRT_SECTION_FRAMES, frame->name);
    put(writer, frame->page, 4);
    put_pair(writer, frame->rect.x, frame->rect.y);
    put_pair(writer, frame->rect.width, frame->rect.height);
    put_pair(writer, frame->trim_x, frame->trim_y);
    put_pair(writer, frame->source.width, frame->source.height);
    put(writer, frame->turn, 2);
    put(writer,
        (frame->has_pivot ? SNUGRT_FRAME_PIVOT : 0) | (frame->has_nine_slice ? SNUGRT_FRAME_NINE_SLICE : 0),
        2);
    put(writer, frame->glyph, 4);
    put_pair(writer, borders.left, borders.top);
    put_pair(writer, borders.right, borders.bottom);
    put_real(writer, pivot.x);
    put_real(writer, pivot.y);
}

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    guint64 first = *(const guint64 *)a, second = *(const guint64 *)b;
    return (first > second) - (first < second);
}

static void
write_index(Writer *writer, const GArray *frames)
{
    g_autoptr(GArray) keys = g_array_sized_new(FALSE, FALSE, sizeof(guint64), frames->len);
    for (guint i = 0; i < frames->len; i++) {
        const char *name = g_array_index(frames, SnugSheetFrame, i).name;
        guint64 key = (guint64)snugrt_hash(name, strlen(name)) << 32 | i;
        g_array_append_val(keys, key);
    }
    g_array_sort(keys, compare_keys);
    writer->out = writer->sections[SNUGRT_SECTION_INDEX];
    for (guint i = 0; i < keys->len; i++) {
        put(writer, g_array_index(keys, guint64, i) >> 32, 4);
        put(writer, (guint32)g_array_index(keys, guint64, i), 4);
    }
}

static void
write_clip(Writer *writer, const SnugSheetClip *clip)
{
    begin_record(writer, SNUGRT_SECTION_CLIPS, clip->name);
    put_run(writer, SNUGRT_SECTION_STEPS, clip->steps->len);
    put(writer, clip->playback, 4);
    put_real(writer, clip->rate);
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugSheetStep *step = &g_array_index(clip->steps, SnugSheetStep, i);
        begin_record(writer, SNUGRT_SECTION_STEPS, step->label);
        put_text(writer, step->event);
        put(writer, step->frame, 4);
        put(writer, (guint)step->hold, 4);
    }
}

static void
write_property(Writer *writer, const char *key, GVariant *value)
{
    GVariantClass class = g_variant_classify(value);
    begin_record(writer, SNUGRT_SECTION_PROPERTIES, key);
    put_text(writer, class == G_VARIANT_CLASS_STRING ? g_variant_get_string(value, NULL) : NULL);
    if (class == G_VARIANT_CLASS_DOUBLE) {
        put(writer, SNUGRT_REAL, 4);
        put_real(writer, g_variant_get_double(value));
    } else if (class == G_VARIANT_CLASS_INT64 || class == G_VARIANT_CLASS_INT32) {
        put(writer, SNUGRT_INTEGER, 4);
        put(writer, class == G_VARIANT_CLASS_INT64 ? g_variant_get_int64(value) : g_variant_get_int32(value),
            8);
    } else if (class == G_VARIANT_CLASS_BOOLEAN) {
        put(writer, SNUGRT_BOOLEAN, 4);
        put(writer, g_variant_get_boolean(value), 8);
    } else {
        writer->overflow |= class != G_VARIANT_CLASS_STRING;
        put(writer, SNUGRT_TEXT, 4);
        put(writer, 0, 8);
    }
}

static void
write_emitter(Writer *writer, const SnugSheetEmitter *emitter)
{
    GVariantIter iter;
    begin_record(writer, SNUGRT_SECTION_EMITTERS, emitter->name);
    put_run(writer, SNUGRT_SECTION_PROPERTIES, g_variant_iter_init(&iter, emitter->properties));
    put(writer, emitter->frame, 4);
    const char *key = NULL;
    GVariant *value = NULL;
    while (g_variant_iter_loop(&iter, "{&sv}", &key, &value))
        write_property(writer, key, value);
}

/* Joins the sections behind a header, and frees them. */
static GBytes *
finish(Writer *writer)
{
    gsize offset = SNUGRT_HEADER_SIZE + SNUGRT_SECTION_COUNT * SNUGRT_DIRECTORY_ENTRY_SIZE, size = offset;
    for (int i = 0; i < SNUGRT_SECTION_COUNT; i++)
        size += writer->sections[i]->len;

    GString *file = writer->out = g_string_append(g_string_sized_new(size), SNUGRT_MAGIC);
    put(writer, SNUGRT_VERSION, 4);
    put(writer, 0, 4);
    put(writer, size, 4);
    put(writer, SNUGRT_SECTION_COUNT, 4);
    for (SnugrtSection i = 0; i < SNUGRT_SECTION_COUNT; i++) {
        g_string_append(file, snugrt_section_kinds[i].tag);
        put(writer, offset, 4);
        put(writer, record_count(writer, i), 4);
        put(writer, snugrt_section_kinds[i].record_size, 4);
        offset += writer->sections[i]->len;
    }
    for (int i = 0; i < SNUGRT_SECTION_COUNT; i++) {
        g_string_append_len(file, writer->sections[i]->str, (gssize)writer->sections[i]->len);
        g_string_free(writer->sections[i], TRUE);
    }
    guint32 checksum = snugrt_hash(file->str + SNUGRT_SIZE_AT, size - SNUGRT_SIZE_AT);
    snug_store_le((guint8 *)file->str + SNUGRT_CHECKSUM_AT, 4, checksum);
    return g_string_free_to_bytes(file);
}

gboolean
snug_snb_write(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files, GError **error)
{
    Writer writer = {};
    for (int i = 0; i < SNUGRT_SECTION_COUNT; i++)
        writer.sections[i] = g_string_new(NULL);
    g_string_append_c(writer.sections[SNUGRT_SECTION_TEXT], '\0');

    write_info(&writer, sheet);
    for (guint i = 0; i < sheet->pages->len; i++)
        write_page(&writer, &g_array_index(sheet->pages, SnugSheetPage, i));
    for (guint i = 0; i < sheet->frames->len; i++)
        write_frame(&writer, &g_array_index(sheet->frames, SnugSheetFrame, i));
    write_index(&writer, sheet->frames);
    for (guint i = 0; i < sheet->clips->len; i++)
        write_clip(&writer, &g_array_index(sheet->clips, SnugSheetClip, i));
    for (guint i = 0; i < sheet->emitters->len; i++)
        write_emitter(&writer, &g_array_index(sheet->emitters, SnugSheetEmitter, i));
    g_autoptr(GBytes) file = finish(&writer);

    /* Better to fail here than to ship a file that the game will refuse. */
    SnugrtSheet opened;
    if (writer.overflow ||
        snugrt_sheet_open(&opened, g_bytes_get_data(file, NULL), g_bytes_get_size(file)) != SNUGRT_OK)
        return snug_fail(error, SNUG_ERROR_REFUSED,
                         _("“%s” has a frame, animation or particle effect with a value that a binary sheet "
                           "cannot store."),
                         sheet->stem);
    snug_data_files_add(files, sheet->stem, ".snb", g_steal_pointer(&file));
    return TRUE;
}

/* A format that we do not know is left unsaid, like one that another tool's sheet does not name. */
static SnugTextureChoice
read_choice(SnugrtTexture texture)
{
    SnugTextureChoice choice = {snug_texture_format_find(texture.format), SNUG_CONTAINER_OWN};
    for (SnugContainer i = SNUG_CONTAINER_OWN + 1; i < SNUG_CONTAINER_COUNT; i++)
        if (g_strcmp0(texture.container, snug_container_id(i)) == 0)
            choice.container = i;
    return choice.format ? choice : (SnugTextureChoice){};
}

static void
read_page(SnugSheet *sheet, const SnugrtSheet *file, SnugrtPage from)
{
    SnugSheetPage *page =
        snug_sheet_add_page(sheet, from.name, (SnugSize){from.size.width, from.size.height});
    for (guint i = 0; i < from.texture_count; i++) {
        SnugrtTexture stored = snugrt_sheet_texture(file, from.first_texture + i);
        SnugSheetTexture *texture = snug_sheet_page_add_texture(page, stored.file);
        texture->alpha_file = g_strdup(stored.alpha_file);
        texture->texture = read_choice(stored);
    }
}

static void
read_frame(SnugSheet *sheet, SnugrtFrame from)
{
    SnugSheetFrame *frame = snug_sheet_add_frame(sheet, from.name);
    frame->page = from.page;
    frame->rect = (SnugRect){from.rect.x, from.rect.y, from.rect.width, from.rect.height};
    frame->turn = (SnugTurn)from.turn;
    frame->trim_x = from.trim_x;
    frame->trim_y = from.trim_y;
    frame->source = (SnugSize){from.source.width, from.source.height};
    frame->has_pivot = from.has_pivot;
    if (from.has_pivot)
        frame->pivot = (SnugPoint){from.pivot_x, from.pivot_y};
    frame->has_nine_slice = from.has_nine_slice;
    frame->nine_slice = (SnugInsets){from.left, from.top, from.right, from.bottom};
    frame->glyph = from.glyph;
}

static void
read_clip(SnugSheet *sheet, const SnugrtSheet *file, SnugrtClip from)
{
    SnugSheetClip *clip = snug_sheet_add_clip(sheet, from.name, from.rate);
    clip->playback = (SnugPlayback)from.playback;
    for (guint i = 0; i < from.step_count; i++) {
        SnugrtStep stored = snugrt_sheet_step(file, from.first_step + i);
        SnugSheetStep *step = snug_sheet_clip_add_step(clip, stored.frame, (int)stored.hold);
        step->label = g_strdup(stored.label);
        step->event = g_strdup(stored.event);
    }
}

static GVariant *
read_value(SnugrtProperty property)
{
    switch (property.type) {
    case SNUGRT_REAL:
        return g_variant_new_double(property.number);
    case SNUGRT_INTEGER:
        return g_variant_new_int64(property.integer);
    case SNUGRT_BOOLEAN:
        return g_variant_new_boolean(property.integer != 0);
    default:
        return g_variant_new_string(property.text);
    }
}

static void
read_emitter(SnugSheet *sheet, const SnugrtSheet *file, SnugrtEmitter from)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE_VARDICT);
    for (guint i = 0; i < from.property_count; i++) {
        SnugrtProperty property = snugrt_sheet_property(file, from.first_property + i);
        g_variant_builder_add(&builder, "{sv}", property.key, read_value(property));
    }
    snug_sheet_add_emitter(sheet, from.name, from.frame, g_variant_builder_end(&builder));
}

/* A game only compares text; we also show it. */
static gboolean
text_is_utf8(const SnugrtSheet *file)
{
    const char *text = (const char *)file->sections[SNUGRT_SECTION_TEXT].records;
    for (gsize at = 0; at < file->sections[SNUGRT_SECTION_TEXT].count; at += strlen(text + at) + 1)
        if (!g_utf8_validate(text + at, -1, NULL))
            return FALSE;
    return TRUE;
}

static gboolean
open_file(SnugrtSheet *opened, GBytes *file, GError **error)
{
    SnugrtStatus status = snugrt_sheet_open(opened, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    if (status == SNUGRT_ERROR_KIND)
        return snug_fail(error, SNUG_ERROR_INVALID, _("this is not a binary sheet"));
    if (status == SNUGRT_ERROR_VERSION)
        return snug_fail(error, SNUG_ERROR_REFUSED, _("the sheet was made by a newer version of Snugsheet"));
    if (status != SNUGRT_OK || !text_is_utf8(opened))
        return snug_fail(error, SNUG_ERROR_INVALID, _("the sheet is damaged or cut short"));
    if (opened->frame_count > SNUG_MAX_SPRITES)
        return snug_fail(error, SNUG_ERROR_LIMIT, _("the sheet is over the limit of %d sprites"),
                         SNUG_MAX_SPRITES);
    return TRUE;
}

SnugSheet *
snug_snb_read(GBytes *file, GError **error)
{
    SnugrtSheet opened;
    if (!open_file(&opened, file, error))
        return NULL;
    SnugSheet *sheet = snug_sheet_new(opened.name);
    sheet->scale = (int)opened.scale;
    sheet->sampling = (SnugSampling)opened.sampling;
    sheet->wrap = (SnugWrap)opened.wrap;
    sheet->premultiplied = opened.premultiplied;
    sheet->mipmaps = opened.mipmaps;
    for (guint i = 0; i < opened.page_count; i++)
        read_page(sheet, &opened, snugrt_sheet_page(&opened, i));
    for (guint i = 0; i < opened.frame_count; i++)
        read_frame(sheet, snugrt_sheet_frame(&opened, i));
    for (guint i = 0; i < opened.clip_count; i++)
        read_clip(sheet, &opened, snugrt_sheet_clip(&opened, i));
    for (guint i = 0; i < opened.emitter_count; i++)
        read_emitter(sheet, &opened, snugrt_sheet_emitter(&opened, i));
    return sheet;
}
