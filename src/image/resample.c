/* stb is compiled here from the system's header: specialised for one kind of pixel, and without assertions in
 * its inner loops, it is faster than the packaged library. */
#include "image/resample.h"

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STBIR_ASSERT(condition) ((void)0)
#define STBIR_MALLOC(size, context) g_malloc(size)
#define STBIR_FREE(memory, context) g_free(memory)

#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#if __has_include(<stb_image_resize2.h>)
#include <stb_image_resize2.h>

void
snug_resample(const float *source, SnugSize source_size, float *result, SnugSize size, double factor,
              SnugPoint shift)
{
    stbir_filter filter = factor < 1 ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
    double width = source_size.width * factor, height = source_size.height * factor;
    STBIR_RESIZE resize;
    stbir_resize_init(&resize, source, source_size.width, source_size.height, 0, result, size.width,
                      size.height, 0, STBIR_4CHANNEL, STBIR_TYPE_FLOAT);
    stbir_set_filters(&resize, filter, filter);
    stbir_set_input_subrect(&resize, shift.x / width, shift.y / height, (shift.x + size.width) / width,
                            (shift.y + size.height) / height);
    stbir_resize_extended(&resize);
}

#else
#include <stb_image_resize.h>

[[gnu::flatten]] SNUG_VECTORISED void
snug_resample(const float *source, SnugSize source_size, float *result, SnugSize size, double factor,
              SnugPoint shift)
{
    stbir_filter filter = factor < 1 ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
    stbir_resize_subpixel(source, source_size.width, source_size.height, 0, result, size.width, size.height,
                          0, STBIR_TYPE_FLOAT, 4, STBIR_ALPHA_CHANNEL_NONE, 0, STBIR_EDGE_CLAMP,
                          STBIR_EDGE_CLAMP, filter, filter, STBIR_COLORSPACE_LINEAR, NULL, (float)factor,
                          (float)factor, (float)shift.x, (float)shift.y);
}

#endif
