/* Most of libpng's time goes to zlib. libdeflate inflates several times as fast, so a sound file is handed
 * to libpng with its pixel data already inflated, as stored blocks. */
#include "image/decoders.h"

#include "base/bytes.h"

#include <libdeflate.h>

enum {
    SIGNATURE_SIZE = 8,
    CHUNK_HEAD_SIZE = 8,
    CHECKSUM_SIZE = 4,
    ZLIB_HEADER_SIZE = 2,
    BLOCK_HEAD_SIZE = 5,
    MAX_BLOCK_SIZE = 65535,
    MAX_INFLATED_SIZE = 80 << 20, /* past this, a second copy of the image costs too much memory */
};

typedef struct libdeflate_decompressor Inflater;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inflater, libdeflate_free_decompressor)

/* Enough room for the filtered rows, which interlacing makes fewer than twice as many; 0 if there is too
 * much. */
static gsize
inflated_bound(const SnugReader *reader)
{
    static const guint8 channels[8] = {1, 0, 3, 1, 2, 0, 4, 0};
    const guint8 *header = reader->data + SIGNATURE_SIZE + CHUNK_HEAD_SIZE;
    guint64 width = snug_load_be(header, 4), height = snug_load_be(header + 4, 4);
    if (width > SNUG_MAX_SIDE || height > SNUG_MAX_SIDE)
        return 0;
    guint64 size = (width * header[8] * channels[header[9] % 8] / 8 + 5) * (height + 8);
    return size <= MAX_INFLATED_SIZE ? (gsize)size : 0;
}

/* Collects the pixel data and returns where its first chunk begins; 0 if any chunk is damaged or missing. */
static gsize
gather_data(const SnugReader *reader, GByteArray *data)
{
    gsize first = 0;
    for (gsize at = SIGNATURE_SIZE; reader->size - at >= CHUNK_HEAD_SIZE + CHECKSUM_SIZE;) {
        gsize length = snug_load_be(reader->data + at, 4);
        const guint8 *type = reader->data + at + 4, *content = type + 4;
        if (length > reader->size - at - CHUNK_HEAD_SIZE - CHECKSUM_SIZE ||
            libdeflate_crc32(0, type, 4 + length) != snug_load_be(content + length, 4))
            break;
        if (memcmp(type, "IEND", 4) == 0)
            return first;
        if (memcmp(type, "IDAT", 4) == 0) {
            first = first ? first : at;
            g_byte_array_append(data, content, (guint)length);
        }
        at += CHUNK_HEAD_SIZE + length + CHECKSUM_SIZE;
    }
    return 0;
}

static guint8 *
put(guint8 *to, const void *bytes, gsize size)
{
    return (guint8 *)memmove(to, bytes, size) + size;
}

/* Writes the rest of the file at `to`. `rows` lies further on in the same buffer. Returns the end. */
static guint8 *
put_stored(guint8 *to, const guint8 *rows, gsize size, const guint8 *adler)
{
    gsize blocks = (size + MAX_BLOCK_SIZE - 1) / MAX_BLOCK_SIZE;
    snug_store_be(to, 4, ZLIB_HEADER_SIZE + blocks * BLOCK_HEAD_SIZE + size + CHECKSUM_SIZE);
    to = put(to + 4, "IDAT\x78\x01", 4 + ZLIB_HEADER_SIZE);
    for (gsize done = 0; done < size; done += MAX_BLOCK_SIZE) {
        gsize count = MIN(size - done, MAX_BLOCK_SIZE);
        const guint8 head[BLOCK_HEAD_SIZE] = {done + count == size, count, count >> 8, ~count, ~count >> 8};
        to = put(put(to, head, sizeof head), rows + done, count);
    }
    static const guint8 ending[] = {[CHECKSUM_SIZE + 4] = 'I', 'E', 'N', 'D', 0, 0, 0, 0};
    return put(put(to, adler, CHECKSUM_SIZE), ending, sizeof ending);
}

guint8 *
snug_png_inflate(const SnugReader *reader, gsize *size)
{
    enum { HEADER_END = SIGNATURE_SIZE + CHUNK_HEAD_SIZE + 13, FRAMING_SIZE = 64 };
    gsize bound =
        reader->size >= HEADER_END && reader->size <= MAX_INFLATED_SIZE ? inflated_bound(reader) : 0;
    if (bound == 0)
        return NULL;
    g_autoptr(GByteArray) data = g_byte_array_sized_new((guint)reader->size);
    gsize head_size = gather_data(reader, data);
    gsize rows_start = head_size + FRAMING_SIZE + bound / MAX_BLOCK_SIZE * BLOCK_HEAD_SIZE, rows_size = 0,
          used = 0;
    g_autofree guint8 *file = head_size > 0 ? g_try_malloc(rows_start + bound) : NULL;
    g_autoptr(Inflater) inflater = libdeflate_alloc_decompressor();
    if (!file || !inflater ||
        libdeflate_zlib_decompress_ex(inflater, data->data, data->len, file + rows_start, bound, &used,
                                      &rows_size) != LIBDEFLATE_SUCCESS)
        return NULL;
    const guint8 *adler = data->data + used - CHECKSUM_SIZE;
    *size =
        (gsize)(put_stored(put(file, reader->data, head_size), file + rows_start, rows_size, adler) - file);
    return g_steal_pointer(&file);
}
