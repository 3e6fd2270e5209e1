/* Finding the levels in every kind of texture file that an export can hold. */
#include "visit.h"

#include "texture/texture.h"

static gboolean
is_readable(SnugTextureChoice choice)
{
    return choice.format->family != SNUG_FAMILY_IMAGE && choice.container != SNUG_CONTAINER_PVR_CCZ &&
           snug_container_holds(choice.container, choice.format);
}

static SnugTexture *
encode(const SnugTextureFormat *format, SnugSize size, gboolean mipmaps)
{
    g_autoptr(SnugImage) page = snug_image_new(size.width, size.height);
    for (int y = 0; y < size.height; y++)
        for (int i = 0; i < 4 * size.width; i++)
            snug_image_at(page, 0, y)[i] = i % 4 == 3 ? 255 : (guint8)(i * 3 + y * 7);
    g_autoptr(GError) error = NULL;
    SnugTexture *texture =
        snug_texture_encode(page, format, &(SnugEncodeOptions){.mipmaps = mipmaps}, NULL, &error);
    g_assert_no_error(error);
    return texture;
}

/* The levels one after another, without the padding of their rows. */
static GBytes *
payload_of(GBytes *file, const SnugTextureFormat *format, SnugSize size)
{
    gsize file_size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &file_size);
    SnugrtImage image;
    g_assert_cmpint(snugrt_image_open(&image, bytes, file_size), ==, SNUGRT_OK);
    g_assert_true(image.format == snugrt_format_find(format->id));

    GByteArray *payload = g_byte_array_new();
    for (guint i = 0; i < image.level_count; i++) {
        SnugrtLevel level = image.levels[i];
        g_assert_true(level.size.width == MAX(size.width >> i, 1) &&
                      level.size.height == MAX(size.height >> i, 1));
        int row =
            image.format->gl_type ? level.size.width * image.format->block_bytes : (int)level.byte_count;
        for (gsize at = 0; at < level.byte_count; at += snug_round_up(row, image.row_alignment))
            g_byte_array_append(payload, level.bytes + at, row);
    }
    SnugrtLevel last = image.levels[image.level_count - 1];
    g_assert_true(last.bytes + last.byte_count == bytes + file_size);
    return g_byte_array_free_to_bytes(payload);
}

static void
check_damage(GBytes *file)
{
    gsize size = g_bytes_get_size(file);
    g_autofree guint8 *bytes = g_memdup2(g_bytes_get_data(file, NULL), size);
    SnugrtImage image;
    g_assert_cmpint(snugrt_image_open(&image, bytes, size - 1), ==, SNUGRT_ERROR_DAMAGED);
    for (gsize i = 0; i < MIN(size, 128); i++) {
        g_autofree guint8 *cut = g_memdup2(bytes, i);
        g_assert_cmpint(snugrt_image_open(&image, cut, i), !=, SNUGRT_OK);
        bytes[i] ^= 0xFF;
        LLVMFuzzerTestOneInput(bytes, size);
        bytes[i] ^= 0xFF;
    }
}

static void
check_containers(const SnugTextureFormat *format, gboolean mipmaps)
{
    SnugSize size = format->pot_square ? (SnugSize){32, 32}
                                       : (SnugSize){snug_round_up(21, format->multiple.width),
                                                    snug_round_up(7, format->multiple.height)};
    g_autoptr(SnugTexture) texture = encode(format, size, mipmaps);
    g_autoptr(GBytes) first = NULL;
    for (SnugContainer container = SNUG_CONTAINER_ASTC; container < SNUG_CONTAINER_COUNT; container++) {
        if (!is_readable((SnugTextureChoice){format, container}) ||
            (mipmaps && (container == SNUG_CONTAINER_ASTC || container == SNUG_CONTAINER_PKM)))
            continue;
        g_autoptr(GBytes) alpha = NULL;
        g_autoptr(GBytes) file = snug_texture_write(texture, container, &alpha);
        g_autoptr(GBytes) payload = payload_of(file, format, size);
        g_assert_cmpuint(g_bytes_get_size(payload) * (alpha ? 2 : 1), ==,
                         snug_texture_gpu_bytes(format, size, mipmaps));
        first = first ? first : g_bytes_ref(payload);
        g_assert_true(g_bytes_equal(payload, first));
        check_damage(file);
    }
    g_assert_nonnull(first);
}

static void
test_every_format_and_container(void)
{
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        const SnugTextureFormat *format = snug_texture_format_at(i);
        g_assert_cmpint(snugrt_format_find(format->id) == NULL, ==, format->family == SNUG_FAMILY_IMAGE);
        for (int mipmaps = 0; mipmaps < 2 && format->family != SNUG_FAMILY_IMAGE; mipmaps++)
            check_containers(format, mipmaps);
    }
}

int
main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/image/every-format-and-container", test_every_format_and_container);
    return g_test_run();
}
