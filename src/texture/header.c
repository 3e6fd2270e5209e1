#include "texture/header.h"

#include "texture/bytes.h"
#include "texture/container.h"

typedef struct {
    const char *magic;
    gsize magic_offset, header_bytes;
    gboolean (*read)(const guint8 *bytes, SnugHeader *header); /* FALSE for an unknown format */
} Reader;

/* Raw formats that other tools write, and we only read. */
static const struct {
    guint64 pvr;
    guint8 pvr2;
    int bytes;
    guint32 masks[4];
} other_texels[] = {
    {SNUG_PVR_TEXEL(SNUG_FOURCC('b', 'g', 'r', 'a'), 0x08080808),
     0x1A,
     4,
     {0xFF0000, 0xFF00, 0xFF, 0xFF000000}},
    {SNUG_PVR_TEXEL(SNUG_FOURCC('a', 0, 0, 0), 0x08), 0x1B, 1, {0, 0, 0, 0xFF}},
    {SNUG_PVR_TEXEL(SNUG_FOURCC('l', 0, 0, 0), 0x08), 0x16, 1, {0xFF, 0xFF, 0xFF}},
    {SNUG_PVR_TEXEL(SNUG_FOURCC('l', 'a', 0, 0), 0x0808), 0x17, 2, {0xFF, 0xFF, 0xFF, 0xFF00}},
};

/* Further numbers for formats of the table: sRGB and opaque twins, and the spellings of other programs. */
static const struct {
    const char *id;
    SnugContainer container;
    guint32 number;
    enum { SAME, OPAQUE, PREMULTIPLIED } meaning;
} aliases[] = {
    {"pvrtc-2", SNUG_CONTAINER_PVR, 0, OPAQUE},
    {"pvrtc-4", SNUG_CONTAINER_PVR, 2, OPAQUE},
    {"bc3", SNUG_CONTAINER_PVR, 10, PREMULTIPLIED},
    {"pvrtc-2", SNUG_CONTAINER_PVR2, 0x0C},
    {"pvrtc-4", SNUG_CONTAINER_PVR2, 0x0D},
    {"etc1", SNUG_CONTAINER_PVR2, 0x36},
    {"etc1", SNUG_CONTAINER_PKM, SNUG_FOURCC('2', '0', 0, 0)},
    {"pvrtc-2", SNUG_CONTAINER_KTX, 0x8C01, OPAQUE},
    {"pvrtc-4", SNUG_CONTAINER_KTX, 0x8C00, OPAQUE},
    {"rgba8888", SNUG_CONTAINER_KTX, 0x8C43},
    {"rgb888", SNUG_CONTAINER_KTX, 0x8C41},
    {"etc2-rgb", SNUG_CONTAINER_KTX, 0x9275},
    {"etc2-rgba", SNUG_CONTAINER_KTX, 0x9279},
    {"bc1", SNUG_CONTAINER_KTX, 0x83F1},
    {"bc1", SNUG_CONTAINER_KTX, 0x8C4C, OPAQUE},
    {"bc1", SNUG_CONTAINER_KTX, 0x8C4D},
    {"bc3", SNUG_CONTAINER_KTX, 0x8C4F},
    {"bc3", SNUG_CONTAINER_DDS, SNUG_FOURCC('D', 'X', 'T', '4'), PREMULTIPLIED},
    {"rgba8888", SNUG_CONTAINER_DDS, 28},
    {"rgba8888", SNUG_CONTAINER_DDS, 29},
    {"bc1", SNUG_CONTAINER_DDS, 71},
    {"bc1", SNUG_CONTAINER_DDS, 72},
    {"bc3", SNUG_CONTAINER_DDS, 77},
    {"bc3", SNUG_CONTAINER_DDS, 78},
    {"rgb565", SNUG_CONTAINER_DDS, 85},
};

static guint32
field(const guint8 *bytes, int offset)
{
    return (guint32)snug_load_le(bytes + offset, 4);
}

static SnugSize
size_of(guint64 width, guint64 height)
{
    return (SnugSize){(int)MIN(width, G_MAXINT), (int)MIN(height, G_MAXINT)};
}

static guint64
number_in(SnugContainer container, const SnugFormatNumbers *numbers)
{
    switch (container) {
    case SNUG_CONTAINER_PKM:
        return numbers->pkm;
    case SNUG_CONTAINER_PVR:
        return numbers->pvr;
    case SNUG_CONTAINER_PVR2:
        return numbers->pvr2;
    case SNUG_CONTAINER_DDS:
        return numbers->gl_type ? 0 : numbers->dds;
    default:
        return numbers->gl;
    }
}

static gboolean
find_format(SnugContainer container, guint64 number, SnugHeader *header)
{
    for (guint i = 0; number && i < snug_texture_format_count(); i++) {
        header->format = *snug_texture_format_at(i);
        /* Only KTX tells BC1 with clear texels from BC1 with black ones. */
        header->opaque = container == SNUG_CONTAINER_KTX && header->format.alpha == SNUG_ALPHA_NONE;
        if (number_in(container, &header->format.numbers) == number)
            return TRUE;
    }
    for (guint i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (aliases[i].container != container || aliases[i].number != number)
            continue;
        header->format = *snug_texture_format_find(aliases[i].id);
        header->opaque = aliases[i].meaning == OPAQUE;
        header->premultiplied |= aliases[i].meaning == PREMULTIPLIED;
        return TRUE;
    }
    return FALSE;
}

static void
use_masks(SnugHeader *header, int bytes, const guint32 masks[4])
{
    header->format = *snug_texture_format_find("rgba8888");
    header->format.block_bytes = bytes;
    memcpy(header->format.numbers.masks, masks, sizeof header->format.numbers.masks);
}

static gboolean
find_pvr_format(SnugContainer container, guint64 number, SnugHeader *header)
{
    for (guint i = 0; i < G_N_ELEMENTS(other_texels); i++) {
        if (number == (container == SNUG_CONTAINER_PVR ? other_texels[i].pvr : other_texels[i].pvr2)) {
            use_masks(header, other_texels[i].bytes, other_texels[i].masks);
            return TRUE;
        }
    }
    return find_format(container, number, header);
}

static gboolean
read_astc(const guint8 *bytes, SnugHeader *header)
{
    g_autofree char *id = g_strdup_printf("astc-%dx%d", bytes[4], bytes[5]);
    const SnugTextureFormat *format = snug_texture_format_find(id);
    if (!format || bytes[6] != 1)
        return FALSE;
    header->format = *format;
    header->size = size_of(snug_load_le(bytes + 7, 3), snug_load_le(bytes + 10, 3));
    return TRUE;
}

static gboolean
read_pkm(const guint8 *bytes, SnugHeader *header)
{
    header->size = size_of(snug_load_be(bytes + 12, 2), snug_load_be(bytes + 14, 2));
    return find_format(SNUG_CONTAINER_PKM, field(bytes, 4), header);
}

static gboolean
read_pvr(const guint8 *bytes, SnugHeader *header)
{
    header->premultiplied = (field(bytes, 4) & SNUG_PVR_PREMULTIPLIED) != 0;
    header->size = size_of(field(bytes, 28), field(bytes, 24));
    header->offset += field(bytes, 48);
    return find_pvr_format(SNUG_CONTAINER_PVR, snug_load_le(bytes + 8, 8), header);
}

static gboolean
read_pvr2(const guint8 *bytes, SnugHeader *header)
{
    header->size = size_of(field(bytes, 8), field(bytes, 4));
    return find_pvr_format(SNUG_CONTAINER_PVR2, bytes[16], header);
}

/* Some programs give a raw format by its channels and type, without a size. */
static guint32
sized_gl_format(const guint8 *bytes)
{
    enum { GL_RGBA = 0x1908 };
    guint32 type = field(bytes, 16), internal = field(bytes, 28);
    for (guint i = 0; type && internal == field(bytes, 24) && i < snug_texture_format_count(); i++) {
        const SnugFormatNumbers *numbers = &snug_texture_format_at(i)->numbers;
        if (numbers->gl_type == type && internal == (numbers->masks[3] ? GL_RGBA : GL_RGBA - 1))
            return numbers->gl;
    }
    return internal;
}

static gboolean
read_ktx(const guint8 *bytes, SnugHeader *header)
{
    enum { ASTC_SRGB = 0x93D0, ASTC_SRGB_STEP = 0x20 };
    guint32 number = sized_gl_format(bytes);
    if ((number & ~0xFU) == ASTC_SRGB)
        number -= ASTC_SRGB_STEP;
    header->size = size_of(field(bytes, 36), field(bytes, 40));
    header->offset += (guint64)field(bytes, 60) + 4;
    header->padded_rows = field(bytes, 16) != 0;
    return field(bytes, 12) == SNUG_KTX_BYTE_ORDER && find_format(SNUG_CONTAINER_KTX, number, header);
}

static gboolean
read_dds(const guint8 *bytes, SnugHeader *header)
{
    enum { ALPHA_MODE_PREMULTIPLIED = 2 };
    guint32 flags = field(bytes, 80), code = field(bytes, 84), bits = field(bytes, 88);
    header->size = size_of(field(bytes, 16), field(bytes, 12));
    if (!(flags & SNUG_DDS_FOURCC)) {
        guint32 alpha = flags & SNUG_DDS_ALPHA ? field(bytes, 104) : 0;
        use_masks(header, (int)(bits / 8),
                  (guint32[]){field(bytes, 92), field(bytes, 96), field(bytes, 100), alpha});
        return flags & SNUG_DDS_RGB && bits >= 8 && bits <= 32 && bits % 8 == 0;
    }
    if (code == SNUG_FOURCC('D', 'X', '1', '0')) {
        code = field(bytes, 128);
        header->premultiplied = field(bytes, 144) % 8 == ALPHA_MODE_PREMULTIPLIED;
        header->offset = SNUG_MAX_HEADER_BYTES;
    }
    return find_format(SNUG_CONTAINER_DDS, code, header);
}

static const Reader *
find_reader(GBytes *file)
{
    static const Reader readers[] = {
        {SNUG_ASTC_MAGIC, 0, 16, read_astc}, {SNUG_PKM_MAGIC, 0, 16, read_pkm},
        {SNUG_PVR_MAGIC, 0, 52, read_pvr},   {SNUG_KTX_MAGIC, 0, 64, read_ktx},
        {SNUG_DDS_MAGIC, 0, 128, read_dds},  {SNUG_PVR2_MAGIC, 44, 52, read_pvr2},
    };
    for (const Reader *reader = readers; reader < readers + G_N_ELEMENTS(readers); reader++) {
        gsize length = strlen(reader->magic);
        const guint8 *magic = g_bytes_get_region(file, 1, reader->magic_offset, length);
        /* A TGA file could hold a late magic by chance, so the header must also begin with its length. */
        if (magic && memcmp(magic, reader->magic, length) == 0 &&
            (reader->magic_offset == 0 || field(g_bytes_get_data(file, NULL), 0) == reader->header_bytes))
            return reader;
    }
    return NULL;
}

gboolean
snug_header_is_known(GBytes *file)
{
    return find_reader(file) != NULL;
}

gboolean
snug_header_read(GBytes *file, SnugHeader *header, GError **error)
{
    const Reader *reader = find_reader(file);
    if (g_bytes_get_size(file) < reader->header_bytes)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the texture is cut short"));
    guint8 bytes[SNUG_MAX_HEADER_BYTES] = {};
    memcpy(bytes, g_bytes_get_data(file, NULL), MIN(g_bytes_get_size(file), sizeof bytes));

    *header = (SnugHeader){.offset = reader->header_bytes};
    if (!reader->read(bytes, header))
        return snug_fail(error, SNUG_ERROR_INVALID,
                         _("the texture has a pixel format that Snugsheet cannot read"));
    if (header->size.width == 0 || header->size.height == 0)
        return snug_fail(error, SNUG_ERROR_INVALID, _("the texture has no pixels"));
    if (header->size.width > SNUG_MAX_SIDE || header->size.height > SNUG_MAX_SIDE)
        return snug_fail(error, SNUG_ERROR_LIMIT,
                         _("the texture is %d×%d pixels, and the limit is %d a side"), header->size.width,
                         header->size.height, SNUG_MAX_SIDE);
    return TRUE;
}
