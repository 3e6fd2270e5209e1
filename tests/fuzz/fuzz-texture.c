/* Texture containers and image files. Drawings are only sniffed, since all the rest of them is librsvg's. */
#include "fuzz.h"

#include "image/decode.h"
#include "texture/texture.h"

#include <zlib.h>

/* Makes the checksum of each PNG chunk right, so that the damage behind it is reached. */
static GBytes *
seal_chunks(GBytes *input)
{
    enum { SIGNATURE = 8, FIELD = 4, FRAMING = 3 * FIELD };
    gsize size = g_bytes_get_size(input);
    guint8 *data = g_memdup2(g_bytes_get_data(input, NULL), size);
    guint32 length = 0;
    for (gsize at = SIGNATURE; at + FRAMING <= size && data[0] == 0x89; at += FRAMING + (gsize)length) {
        memcpy(&length, data + at, FIELD);
        length = GUINT32_FROM_BE(length);
        if (length > size - at - FRAMING)
            break;
        guint32 sum = GUINT32_TO_BE((guint32)crc32(0, data + at + FIELD, FIELD + length));
        memcpy(data + at + FIELD + FIELD + length, &sum, FIELD);
    }
    return g_bytes_new_take(data, size);
}

void
fuzz_texture(GBytes *input)
{
    g_autoptr(GBytes) file = seal_chunks(input);
    if (snug_image_is_drawing(file))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(SnugImage) image = snug_texture_read(file, NULL, &error);
    require_result_or_error(image, error);

    SnugSize size;
    if (!image || !snug_image_read_size(file, &size, NULL))
        return;
    g_assert_true(size.width == image->width && size.height == image->height);
    g_autoptr(GArray) frames = snug_image_decode_frames(file, &error);
    require_result_or_error(frames, error);
}
