/* Finds the format and the levels inside a texture file. */
#include "snugrt-private.h"

#define FOURCC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define PAIR(low, high) ((uint64_t)(low) | (uint64_t)(high) << 32)
#define PVR_TEXELS(r, g, b, a) PAIR(FOURCC('r', 'g', 'b', (a) ? 'a' : 0), FOURCC(r, g, b, a))
#define ASTC_BLOCKS(width, height, n)                                                                        \
    {"astc-" #width "x" #height, width, height, 16, 0x93B0 + (n), 0, 0},                                     \
    {                                                                                                        \
        [PVR] = 27 + (n), [ASTC] = FOURCC(width, height, 1, 0)                                               \
    }

/* PVR2 is tried last, because its mark lies where another container may have pixels. */
enum { KTX, ASTC, PKM, DDS, PVR, PVR2, CONTAINER_COUNT };
enum { RGB = 0x1907, RGBA = 0x1908, LARGEST_SIDE = 65535 };

typedef struct {
    SnugrtFormat format;
    uint64_t codes[CONTAINER_COUNT]; /* what each container calls it, or 0; KTX uses OpenGL's number */
} Row;

static const Row rows[] = {
    {{"rgba8888", 1, 1, 4, 0x8058, RGBA, 0x1401},
     {[PVR] = PVR_TEXELS(8, 8, 8, 8), [PVR2] = 0x12, [DDS] = PAIR(32, 0xFF)}},
    {{"rgb888", 1, 1, 3, 0x8051, RGB, 0x1401},
     {[PVR] = PVR_TEXELS(8, 8, 8, 0), [PVR2] = 0x15, [DDS] = PAIR(24, 0xFF)}},
    {{"rgba4444", 1, 1, 2, 0x8056, RGBA, 0x8033}, {[PVR] = PVR_TEXELS(4, 4, 4, 4), [PVR2] = 0x10}},
    {{"rgba5551", 1, 1, 2, 0x8057, RGBA, 0x8034}, {[PVR] = PVR_TEXELS(5, 5, 5, 1), [PVR2] = 0x11}},
    {{"rgb565", 1, 1, 2, 0x8D62, RGB, 0x8363},
     {[PVR] = PVR_TEXELS(5, 6, 5, 0), [PVR2] = 0x13, [DDS] = PAIR(16, 0xF800)}},
    {{"etc1", 4, 4, 8, 0x8D64, 0, 0}, {[PVR] = 6, [PKM] = FOURCC('1', '0', 0, 0)}},
    {{"etc2-rgb", 4, 4, 8, 0x9274, 0, 0}, {[PVR] = 22, [PKM] = FOURCC('2', '0', 0, 1)}},
    {{"etc2-rgba", 4, 4, 16, 0x9278, 0, 0}, {[PVR] = 23, [PKM] = FOURCC('2', '0', 0, 3)}},
    {{"pvrtc-2", 8, 4, 8, 0x8C03, 0, 0}, {[PVR] = 1, [PVR2] = 0x18}},
    {{"pvrtc-4", 4, 4, 8, 0x8C02, 0, 0}, {[PVR] = 3, [PVR2] = 0x19}},
    {{"bc1", 4, 4, 8, 0x83F0, 0, 0}, {[PVR] = 7, [DDS] = FOURCC('D', 'X', 'T', '1')}},
    {{"bc3", 4, 4, 16, 0x83F3, 0, 0}, {[PVR] = 11, [DDS] = FOURCC('D', 'X', 'T', '5')}},
    {ASTC_BLOCKS(4, 4, 0)},
    {ASTC_BLOCKS(5, 4, 1)},
    {ASTC_BLOCKS(5, 5, 2)},
    {ASTC_BLOCKS(6, 5, 3)},
    {ASTC_BLOCKS(6, 6, 4)},
    {ASTC_BLOCKS(8, 5, 5)},
    {ASTC_BLOCKS(8, 6, 6)},
    {ASTC_BLOCKS(8, 8, 7)},
    {ASTC_BLOCKS(10, 5, 8)},
    {ASTC_BLOCKS(10, 6, 9)},
    {ASTC_BLOCKS(10, 8, 10)},
    {ASTC_BLOCKS(10, 10, 11)},
    {ASTC_BLOCKS(12, 10, 12)},
    {ASTC_BLOCKS(12, 12, 13)},
};

const SnugrtFormat *
snugrt_format_find(const char *id)
{
    const char *plane = strcmp(id, "etc1-alpha") == 0 ? "etc1" : id;
    for (size_t i = 0; i < SNUGRT_COUNT(rows); i++)
        if (strcmp(rows[i].format.id, plane) == 0)
            return &rows[i].format;
    return NULL;
}

static const SnugrtFormat *
format_of(int container, uint64_t code)
{
    for (size_t i = 0; i < SNUGRT_COUNT(rows) && code != 0; i++)
        if (code == (container == KTX ? rows[i].format.gl_internal_format : rows[i].codes[container]))
            return &rows[i].format;
    return NULL;
}

typedef struct {
    uint64_t code; /* 0 unless the file is one flat image */
    uint32_t width, height;
    uint64_t level_count;
    uint32_t skip; /* bytes between the header and the first level */
} Header;

static Header
read_astc(const uint8_t *at)
{
    bool flat = snugrt_u32(at + 12) >> 8 == 1;
    return (Header){flat ? snugrt_u32(at + 3) >> 8 : 0, snugrt_u32(at + 6) >> 8, snugrt_u32(at + 9) >> 8, 1,
                    0};
}

static Header
read_pkm(const uint8_t *at)
{
    return (Header){snugrt_u32(at + 4), (uint32_t)at[12] << 8 | at[13], (uint32_t)at[14] << 8 | at[15], 1, 0};
}

static Header
read_pvr(const uint8_t *at)
{
    bool flat = snugrt_u32(at + 32) == 1 && snugrt_u32(at + 36) == 1 && snugrt_u32(at + 40) == 1;
    return (Header){flat ? snugrt_u64(at + 8) : 0, snugrt_u32(at + 28), snugrt_u32(at + 24),
                    snugrt_u32(at + 44), snugrt_u32(at + 48)};
}

static Header
read_pvr2(const uint8_t *at)
{
    bool flat = snugrt_u32(at + 48) == 1;
    return (Header){flat ? at[16] : 0, snugrt_u32(at + 8), snugrt_u32(at + 4),
                    1 + (uint64_t)snugrt_u32(at + 12), 0};
}

static Header
read_ktx(const uint8_t *at)
{
    bool flat = snugrt_u64(at + 44) == 0 && snugrt_u32(at + 52) == 1;
    return (Header){flat ? snugrt_u32(at + 28) : 0, snugrt_u32(at + 36), snugrt_u32(at + 40),
                    snugrt_u32(at + 56), snugrt_u32(at + 60)};
}

static Header
read_dds(const uint8_t *at)
{
    bool flat = snugrt_u32(at + 112) == 0, named = snugrt_u32(at + 80) & 4;
    /* Plain texels are known by their bit count and their mask for red. */
    uint64_t code = named ? snugrt_u32(at + 84) : snugrt_u64(at + 88);
    return (Header){flat ? code : 0, snugrt_u32(at + 16), snugrt_u32(at + 12), snugrt_u32(at + 28), 0};
}

static const struct {
    const char *magic;
    size_t magic_at, header_size;
    Header (*read)(const uint8_t *at);
} containers[] = {
    [PVR] = {"PVR\3", 0, 52, read_pvr},
    [PVR2] = {"PVR!", 44, 52, read_pvr2},
    [PKM] = {"PKM ", 0, 16, read_pkm},
    [DDS] = {"DDS |", 0, 128, read_dds},
    [ASTC] = {"\x13\xAB\xA1\x5C", 0, 16, read_astc},
    [KTX] = {"\xABKTX 11\xBB\r\n\x1A\n\1\2\3\4", 0, 64, read_ktx},
};

static uint64_t
level_bytes(const SnugrtImage *image, SnugrtSize size)
{
    const SnugrtFormat *format = image->format;
    int fewest = strncmp(format->id, "pvrtc", 5) == 0 ? 2 : 1, alignment = image->row_alignment;
    int across = (size.width + format->block_width - 1) / format->block_width;
    int down = (size.height + format->block_height - 1) / format->block_height;
    int row = (SNUGRT_MAX(across, fewest) * format->block_bytes + alignment - 1) / alignment * alignment;
    return (uint64_t)row * (uint64_t)SNUGRT_MAX(down, fewest);
}

static SnugrtStatus
find_levels(SnugrtImage *image, int container, const uint8_t *bytes, size_t size)
{
    if (size < containers[container].header_size)
        return SNUGRT_ERROR_DAMAGED;
    Header header = containers[container].read(bytes);
    image->format = format_of(container, header.code);
    if (!image->format)
        return SNUGRT_ERROR_KIND;
    uint32_t longer = SNUGRT_MAX(header.width, header.height);
    if (header.width == 0 || header.height == 0 || longer > LARGEST_SIDE ||
        header.level_count > SNUGRT_MAX_LEVELS)
        return SNUGRT_ERROR_DAMAGED;

    /* KTX pads its rows, and puts each level's length before it. */
    image->row_alignment = container == KTX ? 4 : 1;
    uint64_t prefix = container == KTX ? 4 : 0,
             end = containers[container].header_size + (uint64_t)header.skip;
    image->level_count = (uint32_t)SNUGRT_MAX(header.level_count, 1);
    for (uint32_t i = 0; i < image->level_count; i++) {
        SnugrtSize level = {(int)SNUGRT_MAX(header.width >> i, 1), (int)SNUGRT_MAX(header.height >> i, 1)};
        uint64_t start = end + prefix, length = level_bytes(image, level);
        end = start + length;
        if (longer >> i == 0 || end > size || (prefix && snugrt_u32(bytes + start - prefix) != length))
            return SNUGRT_ERROR_DAMAGED;
        image->levels[i] = (SnugrtLevel){level, bytes + start, (size_t)length};
    }
    return SNUGRT_OK;
}

SnugrtStatus
snugrt_image_open(SnugrtImage *image, const void *bytes, size_t size)
{
    const uint8_t *file = bytes;
    SnugrtStatus status = SNUGRT_ERROR_KIND;
    for (int container = 0; container < CONTAINER_COUNT; container++) {
        size_t at = containers[container].magic_at;
        if (size > at && snugrt_starts_with(file + at, size - at, containers[container].magic)) {
            status = find_levels(image, container, file, size);
            break;
        }
    }
    if (status != SNUGRT_OK)
        *image = (SnugrtImage){0};
    return status;
}
