#include "image/decoders.h"

#include <png.h>

static void
on_error(png_structp png, png_const_charp message)
{
    png_longjmp(png, 1);
}

static void
on_warning(png_structp png, png_const_charp message)
{
}

static void
on_read(png_structp png, png_bytep to, size_t count)
{
    if (snug_reader_read(png_get_io_ptr(png), to, count) < count)
        png_longjmp(png, 1);
}

/* Returns FALSE if libpng gives up. */
static gboolean
read_image(png_structp png, png_infop info, SnugImage **image, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return FALSE;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    *image = snug_reader_new_image(png_get_io_ptr(png), png_get_image_width(png, info),
                                   png_get_image_height(png, info), error);
    if (!*image)
        return TRUE;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < (*image)->height; y++)
            png_read_row(png, snug_image_at(*image, 0, y), NULL);
    png_read_end(png, NULL);
    return TRUE;
}

SnugImage *
snug_decode_png(SnugReader *reader, GError **error)
{
    if (reader->size >= 16 && memcmp(reader->data + 12, "CgBI", 4) == 0) {
        snug_fail(error, SNUG_ERROR_INVALID,
                  _("The file is an Xcode-optimised PNG (CgBI), which only Apple’s software reads; use the "
                    "original image"));
        return NULL;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, reader, on_read);
    g_autoptr(SnugImage) image = NULL;
    gboolean whole = read_image(png, info, &image, error);
    png_destroy_read_struct(&png, &info, NULL);
    return whole ? g_steal_pointer(&image) : snug_reader_fail(reader, error);
}
