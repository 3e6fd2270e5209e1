#include "texture/wrapper.h"

#include "texture/texture.h"

#include <libdeflate.h>

typedef struct libdeflate_compressor Compressor;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compressor, libdeflate_free_compressor)

gsize
snug_gzipped_size(GBytes *file)
{
    g_autoptr(Compressor) compressor = libdeflate_alloc_compressor(6);
    gsize size = g_bytes_get_size(file);
    gsize room = libdeflate_gzip_compress_bound(compressor, size);
    g_autofree guint8 *packed = g_malloc(room);
    return libdeflate_gzip_compress(compressor, g_bytes_get_data(file, NULL), size, packed, room);
}
