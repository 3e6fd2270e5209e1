/* The chunks of a PNG file. */
#include "image/png-rows.h"

#include "base/bytes.h"

#include <libdeflate.h>

static void
append_number(GByteArray *file, guint32 number)
{
    snug_store_be(snug_append_zeros(file, 4), 4, number);
}

/* Returns where the chunk's data starts. */
static guint
begin_chunk(GByteArray *file, const char *type)
{
    append_number(file, 0);
    return g_byte_array_append(file, (const guint8 *)type, 4)->len;
}

static void
end_chunk(GByteArray *file, guint start)
{
    guint32 length = file->len - start;
    snug_store_be(file->data + start - 8, 4, length);
    append_number(file, libdeflate_crc32(0, file->data + start - 4, length + 4));
}

static void
append_header(GByteArray *file, const SnugPngRows *rows)
{
    static const guint8 signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    g_byte_array_append(file, signature, sizeof signature);
    guint start = begin_chunk(file, "IHDR");
    append_number(file, (guint32)rows->width);
    append_number(file, (guint32)rows->height);
    const guint8 form[] = {8, (guint8)rows->colour, 0, 0, 0};
    g_byte_array_append(file, form, sizeof form);
    end_chunk(file, start);
}

static void
append_palette(GByteArray *file, const guint8 *palette, int count)
{
    guint start = begin_chunk(file, "PLTE");
    for (int i = 0; i < count; i++)
        g_byte_array_append(file, palette + 4 * i, 3);
    end_chunk(file, start);

    while (count > 0 && palette[4 * count - 1] == 255)
        count--;
    if (count == 0)
        return;
    start = begin_chunk(file, "tRNS");
    for (int i = 0; i < count; i++)
        g_byte_array_append(file, palette + 4 * i + 3, 1);
    end_chunk(file, start);
}

static GBytes *
write_chunks(const SnugPngRows *rows, const guint8 *palette, int colour_count, SnugEffort effort,
             GCancellable *cancellable)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    append_header(file, rows);
    if (rows->colour == SNUG_PNG_INDEXED)
        append_palette(file, palette, colour_count);
    guint start = begin_chunk(file, "IDAT");
    if (!snug_png_compress(rows, effort, file, cancellable))
        return NULL;
    end_chunk(file, start);
    end_chunk(file, begin_chunk(file, "IEND"));
    return g_byte_array_free_to_bytes(g_steal_pointer(&file));
}

/* The two efforts match repeats differently, and on some art the quicker way wins. */
static GBytes *
write_file(const SnugPngRows *rows, const guint8 *palette, int colour_count, SnugEffort effort,
           GCancellable *cancellable)
{
    g_autoptr(GBytes) file = write_chunks(rows, palette, colour_count, effort, cancellable);
    if (!file || effort != SNUG_EFFORT_BEST)
        return g_steal_pointer(&file);
    g_autoptr(GBytes) quick = write_chunks(rows, palette, colour_count, SNUG_EFFORT_NORMAL, cancellable);
    return quick ? g_bytes_ref(g_bytes_get_size(quick) < g_bytes_get_size(file) ? quick : file) : NULL;
}

GBytes *
snug_png_write(const SnugImage *image, const SnugPngOptions *options, GCancellable *cancellable)
{
    SnugPngRows rows = {image->width, image->height, SNUG_PNG_RGBA, image->pixels};
    SnugPngReduction reduction = {};
    if (options->reduce && snug_png_reduce(image, &reduction)) {
        rows.colour = reduction.colour;
        rows.bytes = reduction.bytes;
    }
    GBytes *file = write_file(&rows, (const guint8 *)reduction.palette, reduction.colour_count,
                              options->effort, cancellable);
    g_free(reduction.bytes);
    return file;
}

GBytes *
snug_png_write_indexed(const SnugIndexedImage *image, SnugEffort effort, GCancellable *cancellable)
{
    SnugPngRows rows = {image->width, image->height, SNUG_PNG_INDEXED, image->indices};
    return write_file(&rows, image->palette, image->colour_count, effort, cancellable);
}
