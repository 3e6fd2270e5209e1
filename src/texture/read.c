/* Any texture file to pixels. */
#include "texture/codec.h"
#include "texture/header.h"
#include "texture/wrapper.h"

#include "image/decode.h"

static gsize
row_stride(const SnugHeader *header)
{
    return (gsize)snug_round_up(header->size.width * header->format.block_bytes, 4);
}

static gboolean
has_padding(const SnugHeader *header)
{
    return header->padded_rows && header->format.family == SNUG_FAMILY_RAW;
}

/* Where the largest level ends. */
static guint64
level_end(const SnugHeader *header)
{
    return header->offset + (has_padding(header) ? row_stride(header) * (guint64)header->size.height
                                                 : snug_texture_level_bytes(&header->format, header->size));
}

static GBytes *
cut_level(GBytes *file, const SnugHeader *header)
{
    gsize size = snug_texture_level_bytes(&header->format, header->size);
    if (!has_padding(header))
        return g_bytes_new_from_bytes(file, header->offset, size);

    gsize rows = (gsize)header->size.height, row_bytes = size / rows;
    const guint8 *padded = (const guint8 *)g_bytes_get_data(file, NULL) + header->offset;
    guint8 *level = g_malloc(size);
    for (gsize y = 0; y < rows; y++)
        memcpy(level + y * row_bytes, padded + y * row_stride(header), row_bytes);
    return g_bytes_new_take(level, size);
}

static SnugImage *
read_bare(GBytes *file, gboolean *premultiplied, GError **error)
{
    if (!snug_header_is_known(file))
        return snug_image_decode(file, error);

    SnugHeader header;
    if (!snug_header_read(file, &header, error))
        return NULL;
    if (g_bytes_get_size(file) < level_end(&header)) {
        snug_fail(error, SNUG_ERROR_INVALID, _("the texture is cut short"));
        return NULL;
    }
    g_autoptr(GBytes) level = cut_level(file, &header);
    SnugImage *image = header.format.codec->decode(level, &header.format, header.size, error);
    for (gsize i = 0; image && header.opaque && i < snug_image_area(image); i++)
        image->pixels[4 * i + 3] = 255;
    *premultiplied = header.premultiplied;
    return image;
}

/* The header is unpacked first, so that a small file cannot make us unpack more than it has a use for. */
static GBytes *
unwrap_within_limit(GBytes *file, GError **error)
{
    enum { MAX_METADATA_BYTES = 1 << 20 };
    g_autoptr(GBytes) start = snug_unwrap(file, SNUG_MAX_HEADER_BYTES, error);
    if (!start)
        return NULL;
    guint64 limit = SNUG_MAX_DOCUMENT_BYTES;
    if (snug_header_is_known(start)) {
        SnugHeader header;
        if (!snug_header_read(start, &header, error))
            return NULL;
        /* Mipmaps at most double the size. */
        limit = 2 * (level_end(&header) - header.offset) + MAX_METADATA_BYTES;
    }
    g_autoptr(GBytes) whole = snug_unwrap(file, limit + 1, error);
    if (whole && g_bytes_get_size(whole) > limit) {
        snug_fail(error, SNUG_ERROR_LIMIT, _("the compressed file unpacks to more than its image can need"));
        return NULL;
    }
    return g_steal_pointer(&whole);
}

SnugImage *
snug_texture_read(GBytes *file, gboolean *premultiplied, GError **error)
{
    gboolean flag = FALSE;
    g_autoptr(GBytes) bare = snug_is_wrapped(file) ? unwrap_within_limit(file, error) : g_bytes_ref(file);
    SnugImage *image = bare ? read_bare(bare, &flag, error) : NULL;
    if (premultiplied)
        *premultiplied = flag;
    return image;
}
