#include "texture/wrapper.h"

#include "texture/bytes.h"
#include "texture/texture.h"

#include <libdeflate.h>

enum { CCZ_HEADER_BYTES = 16, GZIP_LEVEL = 6 };

typedef struct libdeflate_compressor Compressor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compressor, libdeflate_free_compressor)

gsize
snug_gzipped_size(GBytes *file)
{
    g_autoptr(Compressor) compressor = libdeflate_alloc_compressor(GZIP_LEVEL);
    gsize size = g_bytes_get_size(file);
    gsize room = libdeflate_gzip_compress_bound(compressor, size);
    g_autofree guint8 *packed = g_malloc(room);
    return libdeflate_gzip_compress(compressor, g_bytes_get_data(file, NULL), size, packed, room);
}

GBytes *
snug_ccz_wrap(GBytes *file, SnugEffort effort)
{
    static const int levels[] = {[SNUG_EFFORT_FAST] = 1, [SNUG_EFFORT_NORMAL] = 6, [SNUG_EFFORT_BEST] = 10};
    static const guint8 zlib_version_2[] = {'C', 'C', 'Z', '!', 0, 0, 0, 2, 0, 0, 0, 0};
    g_autoptr(Compressor) compressor = libdeflate_alloc_compressor(levels[effort]);
    gsize size = g_bytes_get_size(file);
    gsize room = libdeflate_zlib_compress_bound(compressor, size);
    guint8 *ccz = g_malloc(CCZ_HEADER_BYTES + room);
    memcpy(ccz, zlib_version_2, sizeof zlib_version_2);
    snug_store_be(ccz + sizeof zlib_version_2, 4, size);
    gsize length = CCZ_HEADER_BYTES + libdeflate_zlib_compress(compressor, g_bytes_get_data(file, NULL), size,
                                                               ccz + CCZ_HEADER_BYTES, room);
    return g_bytes_new_take(g_realloc(ccz, length), length);
}

static gboolean
starts_with(GBytes *file, const char *magic)
{
    const guint8 *start = g_bytes_get_region(file, 1, 0, strlen(magic));
    return start && memcmp(start, magic, strlen(magic)) == 0;
}

gboolean
snug_is_wrapped(GBytes *file)
{
    return starts_with(file, "CCZ") || starts_with(file, "\x1F\x8B");
}

/* Streamed, because the sizes that the wrappers state cannot be trusted. */
static GBytes *
inflate(GBytes *packed, GZlibCompressorFormat format, gsize most, GError **error)
{
    enum { STEP = 1 << 20 };
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(packed);
    g_autoptr(GZlibDecompressor) decompressor = g_zlib_decompressor_new(format);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, G_CONVERTER(decompressor));
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (gsize got = 1; got && bytes->len < most;) {
        guint length = bytes->len, room = (guint)MIN(most - length, STEP);
        g_byte_array_set_size(bytes, length + room);
        if (!g_input_stream_read_all(stream, bytes->data + length, room, &got, NULL, NULL)) {
            snug_fail(error, SNUG_ERROR_INVALID, _("the compressed file is damaged or cut short"));
            return NULL;
        }
        g_byte_array_set_size(bytes, length + (guint)got);
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));
}

GBytes *
snug_unwrap(GBytes *file, gsize most, GError **error)
{
    if (!starts_with(file, "CCZ"))
        return inflate(file, G_ZLIB_COMPRESSOR_FORMAT_GZIP, most, error);
    if (starts_with(file, "CCZp")) {
        snug_fail(error, SNUG_ERROR_REFUSED, _("the texture is encrypted; export it again without a key"));
        return NULL;
    }
    gsize size = g_bytes_get_size(file), header_bytes = MIN(size, CCZ_HEADER_BYTES);
    g_autoptr(GBytes) packed = g_bytes_new_from_bytes(file, header_bytes, size - header_bytes);
    return inflate(packed, G_ZLIB_COMPRESSOR_FORMAT_ZLIB, most, error);
}
