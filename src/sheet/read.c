#include "sheet/read.h"

#include "image/decode.h"
#include "runtime/snugrt-private.h"
#include "sheet/check.h"
#include "sheet/formats.h"
#include "sheet/numbered-pages.h"
#include "sheet/snb.h"

/* The first that recognises a file reads it, so those with the weakest signs come last. */
static const SnugSheetReader *const readers[] = {
    &snug_json_reader,     &snug_movieclip_reader, &snug_egret_font_reader,
    &snug_egret_reader,    &snug_cocos_reader,     &snug_animation_cache_reader,
    &snug_starling_reader, &snug_godot_reader,     &snug_bmfont_reader,
    &snug_unity_reader,    &snug_ini_reader,       &snug_css_reader,
    &snug_libgdx_reader,   &snug_blo_reader,
};

static const SnugSheetReader *
find_reader(const SnugDocument *document)
{
    for (gsize i = 0; i < G_N_ELEMENTS(readers); i++)
        if (readers[i]->recognise(document))
            return readers[i];
    return NULL;
}

/* Checks and indexes the frames from `first` on. */
static gboolean
accept_frames(SnugReading *reading, guint first, GError **error)
{
    if (!snug_sheet_check_frames(reading->sheet, first, error))
        return FALSE;
    for (guint i = first; i < reading->sheet->frames->len; i++) {
        char *name = snug_sheet_frame(reading->sheet, i)->name;
        if (!g_hash_table_insert(reading->frame_numbers, name, GUINT_TO_POINTER(i + 1)))
            return snug_fail(error, SNUG_ERROR_REFUSED, _("two frames are named “%s”"), name);
    }
    return TRUE;
}

/* Takes `document`. */
static gboolean
add_document(SnugReading *reading, const SnugSheetReader *reader, SnugDocument *document, GError **error)
{
    guint first = reading->sheet->frames->len;
    g_ptr_array_add(reading->documents, document);
    if ((reader->read && !reader->read(reading, document, error)) || !accept_frames(reading, first, error)) {
        g_prefix_error(error, "%s: ", document->path);
        return FALSE;
    }
    /* Of a large tree, only the animations are needed again. */
    if (document->root)
        json_object_remove_member(document->root, "frames");
    return TRUE;
}

static gboolean
add_page_file(SnugReading *reading, const SnugSheetReader *reader, const char *path, GError **error)
{
    g_autoptr(SnugDocument) document = snug_document_load(path, error);
    if (!document)
        return FALSE;
    if (find_reader(document) != reader)
        return snug_fail(error, SNUG_ERROR_REFUSED, _("%s: this is not a page of the same sheet"), path);
    return add_document(reading, reader, g_steal_pointer(&document), error);
}

GStrv
snug_no_further_pages(const SnugDocument *document)
{
    return g_new0(char *, 1);
}

/* Moves the images of the pages from `first` on, which `listed` names from its own folder, to the sheet's. */
static void
rebase_images(SnugSheet *sheet, guint first, const char *listed)
{
    const char *slash = strrchr(listed, '/');
    for (guint i = first; slash && i < sheet->pages->len; i++) {
        SnugSheetTexture *texture = &g_array_index(snug_sheet_page(sheet, i)->textures, SnugSheetTexture, 0);
        g_autofree char *file = texture->file;
        texture->file = g_strdup_printf("%.*s/%s", (int)(slash - listed), listed, file);
    }
}

static gboolean
add_further_pages(SnugReading *reading, const SnugSheetReader *reader, GError **error)
{
    const SnugDocument *first = reading->documents->pdata[0];
    g_auto(GStrv) listed = reader->list_pages ? reader->list_pages(first) : NULL;
    if (!listed)
        listed = snug_list_numbered_pages(first, &reading->sheet->doubtful_page);

    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(seen, g_canonicalize_filename(first->path, NULL));
    if (reader == &snug_animation_cache_reader)
        reader = &snug_cocos_reader;
    for (char **name = listed; *name; name++) {
        char *path = snug_document_neighbour(first, *name);
        guint pages = reading->sheet->pages->len;
        if (g_hash_table_add(seen, path) && !add_page_file(reading, reader, path, error))
            return FALSE;
        rebase_images(reading->sheet, pages, *name);
    }
    return TRUE;
}

static gboolean
read_text_format(SnugReading *reading, SnugDocument *document, GError **error)
{
    const SnugSheetReader *reader = find_reader(document);
    if (!reader) {
        snug_fail(error, SNUG_ERROR_INVALID,
                  _("%s: this is not a sprite sheet of a known kind, or it is damaged"), document->path);
        snug_document_free(document);
        return FALSE;
    }
    reading->sheet = snug_sheet_new(document->stem);
    reading->sheet->target = reader->target;
    return add_document(reading, reader, document, error) && add_further_pages(reading, reader, error) &&
           (!reader->finish || reader->finish(reading, error));
}

static gboolean
read_binary(SnugReading *reading, const SnugDocument *document, GError **error)
{
    reading->sheet = snug_snb_read(document->bytes, error);
    if (!reading->sheet || !accept_frames(reading, 0, error)) {
        g_prefix_error(error, "%s: ", document->path);
        return FALSE;
    }
    reading->sheet->target = "binary";
    return TRUE;
}

static gboolean
read_sheet(SnugReading *reading, const char *path, GError **error)
{
    g_autoptr(SnugDocument) document = snug_document_load(path, error);
    if (!document)
        return FALSE;
    if (!(g_str_has_prefix(document->text, SNUGRT_MAGIC)
              ? read_binary(reading, document, error)
              : read_text_format(reading, g_steal_pointer(&document), error)))
        return FALSE;
    if (reading->sheet->frames->len == 0)
        return snug_fail(error, SNUG_ERROR_INVALID, _("%s: the sheet has no frames"), path);
    if (snug_sheet_check_clips(reading->sheet, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

SnugSheet *
snug_sheet_load(const char *path, GError **error)
{
    g_autoptr(GHashTable) frame_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) documents = g_ptr_array_new_with_free_func((GDestroyNotify)snug_document_free);
    SnugReading reading = {NULL, frame_numbers, documents};
    if (!read_sheet(&reading, path, error))
        g_clear_pointer(&reading.sheet, snug_sheet_free);
    return reading.sheet;
}

char *
snug_sheet_file_name(const SnugSheet *sheet, const SnugSheetFrame *frame)
{
    const SnugTarget *target = snug_target_find(sheet->target);
    g_autofree char *name = target->unspell ? target->unspell(frame->name) : g_strdup(frame->name);
    g_strdelimit(name, "\\", '/');
    return g_strconcat(name, snug_image_has_known_extension(name) ? "" : ".png", NULL);
}
