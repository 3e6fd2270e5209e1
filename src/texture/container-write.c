#include "texture/bytes.h"
#include "texture/container.h"
#include "texture/wrapper.h"

#define PUT_MAGIC(file, magic) g_byte_array_append(file, (const guint8 *)(magic), sizeof(magic) - 1)

/* Appends little-endian 32-bit fields. */
#define PUT_FIELDS(file, ...)                                                                                \
    put_fields(file, (const guint32[]){__VA_ARGS__}, sizeof((const guint32[]){__VA_ARGS__}) / sizeof(guint32))

static void
put_fields(GByteArray *file, const guint32 *fields, gsize count)
{
    for (gsize i = 0; i < count; i++)
        snug_store_le(snug_append_zeros(file, 4), 4, fields[i]);
}

static void
put_levels(GByteArray *file, const SnugPlane *plane)
{
    for (int i = 0; i < plane->level_count; i++)
        snug_append_bytes(file, plane->levels[i]);
}

static guint32
bits_per_texel(const SnugTextureFormat *format)
{
    return 8 * format->block_bytes / (format->block.width * format->block.height);
}

static void
write_astc(GByteArray *file, const SnugPlane *plane)
{
    int fields[] = {plane->format->block.width, plane->format->block.height, 1,
                    plane->size.width,          plane->size.height,          1};
    PUT_MAGIC(file, SNUG_ASTC_MAGIC);
    for (int i = 0; i < 6; i++) {
        int bytes = i < 3 ? 1 : 3;
        snug_store_le(snug_append_zeros(file, bytes), bytes, fields[i]);
    }
    snug_append_bytes(file, plane->levels[0]);
}

static void
write_pkm(GByteArray *file, const SnugPlane *plane)
{
    SnugSize size = plane->size;
    int sides[] = {snug_round_up(size.width, 4), snug_round_up(size.height, 4), size.width, size.height};
    PUT_MAGIC(file, SNUG_PKM_MAGIC);
    PUT_FIELDS(file, plane->format->numbers.pkm);
    for (int i = 0; i < 4; i++)
        snug_store_be(snug_append_zeros(file, 2), 2, sides[i]);
    snug_append_bytes(file, plane->levels[0]);
}

static void
write_pvr(GByteArray *file, const SnugPlane *plane)
{
    enum { LINEAR = 0, BYTES = 0, SHORTS = 4 };
    guint64 number = plane->format->numbers.pvr;
    PUT_MAGIC(file, SNUG_PVR_MAGIC);
    PUT_FIELDS(file, plane->premultiplied ? SNUG_PVR_PREMULTIPLIED : 0, (guint32)number, number >> 32, LINEAR,
               plane->format->block_bytes == 2 ? SHORTS : BYTES, plane->size.height, plane->size.width);
    PUT_FIELDS(file, 1, 1, 1, plane->level_count, 0); /* depth, surfaces, faces, levels, metadata */
    put_levels(file, plane);
}

static void
write_pvr2(GByteArray *file, const SnugPlane *plane)
{
    enum { HEADER_BYTES = 52, MIPMAPS = 0x100, TWIDDLED = 0x200 };
    const SnugTextureFormat *format = plane->format;
    gboolean pvrtc = format->family == SNUG_FAMILY_PVRTC, mipmaps = plane->level_count > 1;
    guint32 flags = format->numbers.pvr2 | (mipmaps ? MIPMAPS : 0) | (pvrtc ? TWIDDLED : 0) |
                    (format->alpha != SNUG_ALPHA_NONE ? SNUG_PVR2_ALPHA : 0);
    const guint32 *masks = format->numbers.masks;
    PUT_FIELDS(file, HEADER_BYTES, plane->size.height, plane->size.width, plane->level_count - 1, flags,
               snug_texture_gpu_bytes(format, plane->size, mipmaps), bits_per_texel(format));
    /* Old loaders look for alpha in the mask, even of a compressed format. */
    PUT_FIELDS(file, masks[0], masks[1], masks[2], pvrtc ? 1 : masks[3]);
    PUT_MAGIC(file, SNUG_PVR2_MAGIC);
    PUT_FIELDS(file, 1);
    put_levels(file, plane);
}

/* KTX pads each row to four bytes, which only the rows of a raw format can need. */
static void
put_ktx_level(GByteArray *file, const SnugPlane *plane, int level)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(plane->levels[level], &size);
    gsize rows = (gsize)snug_texture_grid(plane->format, snug_mipmap_size(plane->size, level)).height;
    gsize row_bytes = size / rows, padded = (gsize)snug_round_up((int)row_bytes, SNUG_KTX_ROW_ALIGNMENT);
    PUT_FIELDS(file, rows * padded);
    if (padded == row_bytes)
        snug_append_bytes(file, plane->levels[level]);
    for (gsize y = 0; padded > row_bytes && y < rows; y++)
        memcpy(snug_append_zeros(file, padded), data + y * row_bytes, row_bytes);
}

static void
write_ktx(GByteArray *file, const SnugPlane *plane)
{
    enum { GL_RGB = 0x1907, GL_RGBA = 0x1908 };
    const SnugTextureFormat *format = plane->format;
    gboolean alpha = format->alpha == SNUG_ALPHA_FULL || format->alpha == SNUG_ALPHA_ONE_BIT;
    guint32 base = alpha ? GL_RGBA : GL_RGB, type = format->numbers.gl_type;
    PUT_MAGIC(file, SNUG_KTX_MAGIC);
    PUT_FIELDS(file, SNUG_KTX_BYTE_ORDER, type, format->block_bytes == 2 ? 2 : 1, type ? base : 0,
               format->numbers.gl, base, plane->size.width, plane->size.height);
    PUT_FIELDS(file, 0, 0, 1, plane->level_count, 0); /* depth, layers, faces, levels, metadata */
    for (int level = 0; level < plane->level_count; level++)
        put_ktx_level(file, plane, level);
}

static void
write_dds(GByteArray *file, const SnugPlane *plane)
{
    enum { HEADER_BYTES = 124, PIXEL_FORMAT_BYTES = 32 };
    enum { HAS_BASICS = 0x1007, HAS_PITCH = 0x8, HAS_MIPMAPS = 0x20000, HAS_SIZE = 0x80000 };
    enum { IS_TEXTURE = 0x1000, IS_MIPMAPPED = 0x400008 };
    const SnugTextureFormat *format = plane->format;
    const guint32 *masks = format->numbers.masks;
    gboolean raw = format->family == SNUG_FAMILY_RAW, mipmaps = plane->level_count > 1;
    SnugSize measured = {plane->size.width, raw ? 1 : plane->size.height};

    PUT_MAGIC(file, SNUG_DDS_MAGIC);
    PUT_FIELDS(file, HEADER_BYTES, HAS_BASICS | (raw ? HAS_PITCH : HAS_SIZE) | (mipmaps ? HAS_MIPMAPS : 0),
               plane->size.height, plane->size.width, snug_texture_level_bytes(format, measured), 0,
               plane->level_count);
    snug_append_zeros(file, 44);
    if (raw)
        PUT_FIELDS(file, PIXEL_FORMAT_BYTES, format->numbers.dds, 0, bits_per_texel(format));
    else
        PUT_FIELDS(file, PIXEL_FORMAT_BYTES, SNUG_DDS_FOURCC, format->numbers.dds, 0);
    PUT_FIELDS(file, masks[0], masks[1], masks[2], masks[3], IS_TEXTURE | (mipmaps ? IS_MIPMAPPED : 0));
    snug_append_zeros(file, 16);
    put_levels(file, plane);
}

GBytes *
snug_container_write(SnugContainer container, const SnugPlane *plane)
{
    static void (*const writers[SNUG_CONTAINER_COUNT])(GByteArray *, const SnugPlane *) = {
        [SNUG_CONTAINER_ASTC] = write_astc,   [SNUG_CONTAINER_PKM] = write_pkm,
        [SNUG_CONTAINER_PVR] = write_pvr,     [SNUG_CONTAINER_PVR2] = write_pvr2,
        [SNUG_CONTAINER_PVR_CCZ] = write_pvr, [SNUG_CONTAINER_KTX] = write_ktx,
        [SNUG_CONTAINER_DDS] = write_dds,
    };
    g_return_val_if_fail(snug_container_holds(container, plane->format), NULL);
    if (container == SNUG_CONTAINER_OWN)
        return g_bytes_ref(plane->levels[0]);

    GByteArray *bytes = g_byte_array_new();
    writers[container](bytes, plane);
    g_autoptr(GBytes) file = g_byte_array_free_to_bytes(bytes);
    return container == SNUG_CONTAINER_PVR_CCZ ? snug_ccz_wrap(file, plane->effort) : g_steal_pointer(&file);
}
