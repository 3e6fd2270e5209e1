#include "image/png-write.h"

#include <png.h>

GBytes *
snug_png_write(const SnugImage *image, const SnugPngOptions *options, GCancellable *cancellable)
{
    if (g_cancellable_is_cancelled(cancellable))
        return NULL;
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGBA,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    guint8 *file = g_malloc(size);
    png_image_write_to_memory(&png, file, &size, FALSE, image->pixels, 0, NULL);
    return g_bytes_new_take(g_realloc(file, size), size);
}
