#include "texture/bytes.h"
#include "texture/codec.h"
#include "texture/container.h"

#define PVR_RGB(r, g, b) SNUG_PVR_TEXEL(SNUG_FOURCC('r', 'g', 'b', 0), SNUG_FOURCC(r, g, b, 0))
#define PVR_RGBA(r, g, b, a) SNUG_PVR_TEXEL(SNUG_FOURCC('r', 'g', 'b', 'a'), SNUG_FOURCC(r, g, b, a))

/* The members that the rows of one family share. */
#define TEXELS(bytes)                                                                                        \
    .platforms = SNUG_PLATFORM_ALL, .block = {1, 1}, .block_bytes = (bytes), .multiple = {1, 1}
#define BLOCKS(bytes) .block = {4, 4}, .block_bytes = (bytes), .multiple = {4, 4}
#define FILE_KIND(suffix)                                                                                    \
    .runs_on = N_("Everywhere"), .family = SNUG_FAMILY_IMAGE, TEXELS(4), .extension = (suffix)
#define RAW(bytes)                                                                                           \
    .runs_on = N_("Everywhere"), .family = SNUG_FAMILY_RAW, .codec = &snug_codec_raw, TEXELS(bytes)
#define ETC1                                                                                                 \
    .runs_on = N_("Nearly every Android device"), .family = SNUG_FAMILY_ETC1, .codec = &snug_codec_etc,      \
    .platforms = SNUG_PLATFORM_ANDROID, BLOCKS(8),                                                           \
    .numbers = {.gl = 0x8D64, .pvr = 6, .pkm = SNUG_FOURCC('1', '0', 0, 0)}
#define ETC2(bytes)                                                                                          \
    .runs_on = N_("Android and iOS devices with OpenGL ES 3"), .family = SNUG_FAMILY_ETC2,                   \
    .codec = &snug_codec_etc, .platforms = SNUG_PLATFORM_ANDROID | SNUG_PLATFORM_IOS, BLOCKS(bytes)
#define PVRTC(width)                                                                                         \
    .runs_on = N_("iPhones and iPads, including the oldest"), .family = SNUG_FAMILY_PVRTC,                   \
    .codec = &snug_codec_pvrtc, .alpha = SNUG_ALPHA_FULL, .platforms = SNUG_PLATFORM_IOS,                    \
    .block = {(width), 4}, .block_bytes = 8, .multiple = {2 * (width), 2 * (width)}, .pot_square = TRUE,     \
    .min_padding = (width)
#define BC(bytes)                                                                                            \
    .runs_on = N_("Desktop computers"), .family = SNUG_FAMILY_BC, .codec = &snug_codec_bc,                   \
    .platforms = SNUG_PLATFORM_DESKTOP, BLOCKS(bytes)
#define ASTC(width, height, number)                                                                          \
    "astc-" #width "x" #height, "ASTC " #width "×" #height, N_("Most phones and tablets since 2015"),        \
        SNUG_FAMILY_ASTC, SNUG_ALPHA_FULL,                                                                   \
        .platforms = SNUG_PLATFORM_ANDROID | SNUG_PLATFORM_IOS | SNUG_PLATFORM_MINI_GAME,                    \
        .block = {(width), (height)}, .block_bytes = 16, .multiple = {1, 1}, .codec = &snug_codec_astc,      \
        .numbers = {.gl = 0x93B0 + (number), .pvr = 27 + (number)}

static const SnugTextureFormat formats[] = {
    {"png", "PNG", FILE_KIND(".png"), .alpha = SNUG_ALPHA_FULL, .lossless = TRUE, .codec = &snug_codec_png},
    {"png8", "PNG-8", FILE_KIND(".png"), .codec = &snug_codec_png8, .alpha = SNUG_ALPHA_FULL},
    {"webp", "WebP", FILE_KIND(".webp"), .codec = &snug_codec_webp, .alpha = SNUG_ALPHA_FULL},
    {"jpeg", "JPEG", FILE_KIND(".jpg"), .codec = &snug_codec_jpeg},
    {"rgba8888", "RGBA8888", RAW(4), .alpha = SNUG_ALPHA_FULL, .lossless = TRUE,
     .numbers = {0x8058, 0x1401, PVR_RGBA(8, 8, 8, 8), 0x12, .dds = 0x41,
                 .masks = {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}},
    {"rgb888", "RGB888", RAW(3), .lossless = TRUE,
     .numbers = {0x8051, 0x1401, PVR_RGB(8, 8, 8), 0x15, .masks = {0xFF, 0xFF00, 0xFF0000}}},
    {"rgba4444", "RGBA4444", RAW(2), .alpha = SNUG_ALPHA_FULL,
     .numbers = {0x8056, 0x8033, PVR_RGBA(4, 4, 4, 4), 0x10, .masks = {0xF000, 0xF00, 0xF0, 0xF}}},
    {"rgba5551", "RGBA5551", RAW(2), .alpha = SNUG_ALPHA_ONE_BIT,
     .numbers = {0x8057, 0x8034, PVR_RGBA(5, 5, 5, 1), 0x11, .masks = {0xF800, 0x7C0, 0x3E, 1}}},
    {"rgb565", "RGB565", RAW(2),
     .numbers = {0x8D62, 0x8363, PVR_RGB(5, 6, 5), 0x13, .dds = 0x40, .masks = {0xF800, 0x7E0, 0x1F}}},
    {"etc1", "ETC1", ETC1},
    {"etc1-alpha", "ETC1 + A", ETC1, .alpha = SNUG_ALPHA_PLANE},
    {"etc2-rgb", "ETC2 RGB", ETC2(8),
     .numbers = {.gl = 0x9274, .pvr = 22, .pkm = SNUG_FOURCC('2', '0', 0, 1)}},
    {"etc2-rgba", "ETC2 RGBA", ETC2(16), .alpha = SNUG_ALPHA_FULL,
     .numbers = {.gl = 0x9278, .pvr = 23, .pkm = SNUG_FOURCC('2', '0', 0, 3)}},
    {"pvrtc-2", "PVRTC 2 bpp", PVRTC(8), .numbers = {.gl = 0x8C03, .pvr = 1, .pvr2 = 0x18}},
    {"pvrtc-4", "PVRTC 4 bpp", PVRTC(4), .numbers = {.gl = 0x8C02, .pvr = 3, .pvr2 = 0x19}},
    {ASTC(4, 4, 0)},
    {ASTC(5, 4, 1)},
    {ASTC(5, 5, 2)},
    {ASTC(6, 5, 3)},
    {ASTC(6, 6, 4)},
    {ASTC(8, 5, 5)},
    {ASTC(8, 6, 6)},
    {ASTC(8, 8, 7)},
    {ASTC(10, 5, 8)},
    {ASTC(10, 6, 9)},
    {ASTC(10, 8, 10)},
    {ASTC(10, 10, 11)},
    {ASTC(12, 10, 12)},
    {ASTC(12, 12, 13)},
    {"bc1", "BC1", BC(8), .numbers = {.gl = 0x83F0, .pvr = 7, .dds = SNUG_FOURCC('D', 'X', 'T', '1')}},
    {"bc3", "BC3", BC(16), .alpha = SNUG_ALPHA_FULL,
     .numbers = {.gl = 0x83F3, .pvr = 11, .dds = SNUG_FOURCC('D', 'X', 'T', '5')}},
};

guint
snug_texture_format_count(void)
{
    return G_N_ELEMENTS(formats);
}

const SnugTextureFormat *
snug_texture_format_at(guint index)
{
    return &formats[index];
}

const SnugTextureFormat *
snug_texture_format_find(const char *id)
{
    for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i].id, id))
            return &formats[i];
    return NULL;
}

int
snug_mipmap_count(SnugSize size)
{
    return (int)g_bit_storage((gulong)MAX(size.width, size.height));
}

SnugSize
snug_mipmap_size(SnugSize size, int level)
{
    return (SnugSize){MAX(size.width >> level, 1), MAX(size.height >> level, 1)};
}

SnugSize
snug_texture_blocks(const SnugTextureFormat *format, SnugSize size)
{
    return (SnugSize){(size.width + format->block.width - 1) / format->block.width,
                      (size.height + format->block.height - 1) / format->block.height};
}

SnugSize
snug_texture_grid(const SnugTextureFormat *format, SnugSize size)
{
    int fewest = format->family == SNUG_FAMILY_PVRTC ? 2 : 1;
    SnugSize blocks = snug_texture_blocks(format, size);
    return (SnugSize){MAX(blocks.width, fewest), MAX(blocks.height, fewest)};
}

guint64
snug_texture_level_bytes(const SnugTextureFormat *format, SnugSize size)
{
    SnugSize grid = snug_texture_grid(format, size);
    return (guint64)grid.width * (guint64)grid.height * (guint64)format->block_bytes;
}

guint64
snug_texture_payload_bytes(SnugTextureChoice choice, SnugSize size, gboolean mipmaps)
{
    const SnugTextureFormat *format = choice.format;
    int levels = mipmaps ? snug_mipmap_count(size) : 1;
    int alignment = choice.container == SNUG_CONTAINER_KTX ? SNUG_KTX_ROW_ALIGNMENT : 1;
    guint64 bytes = 0;
    for (int level = 0; level < levels; level++) {
        SnugSize grid = snug_texture_grid(format, snug_mipmap_size(size, level));
        bytes += (guint64)snug_round_up(grid.width * format->block_bytes, alignment) * (guint64)grid.height;
    }
    return format->alpha == SNUG_ALPHA_PLANE ? 2 * bytes : bytes;
}

guint64
snug_texture_gpu_bytes(const SnugTextureFormat *format, SnugSize size, gboolean mipmaps)
{
    return snug_texture_payload_bytes((SnugTextureChoice){format}, size, mipmaps);
}
