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

/* Every index has a colour: those past the palette's end are black, as in browsers. */
static void
get_palette(png_structp png, png_infop info, guint32 palette[PNG_MAX_PALETTE_LENGTH])
{
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colours, &colour_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
        png_color colour = i < colour_count ? colours[i] : (png_color){};
        const guint8 pixel[] = {colour.red, colour.green, colour.blue, i < alpha_count ? alphas[i] : 255};
        memcpy(&palette[i], pixel, sizeof pixel);
    }
}

/* libpng would look colours up a byte at a time. */
static void
read_indexed_rows(png_structp png, png_infop info, SnugImage *image)
{
    guint32 palette[PNG_MAX_PALETTE_LENGTH];
    guint8 indices[SNUG_MAX_SIDE];
    get_palette(png, info, palette);
    png_set_packing(png);
    png_set_check_for_invalid_index(png, 0);
    for (int y = 0, width = image->width; y < image->height; y++) {
        png_read_row(png, indices, NULL);
        guint32 *row = snug_image_row(image, y);
        for (int x = 0; x < width; x++)
            row[x] = palette[indices[x]];
    }
}

static void
ask_for_rgba(png_structp png)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
}

static void
read_rows(png_structp png, SnugImage *image)
{
    ask_for_rgba(png);
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, snug_image_at(image, 0, y), NULL);
}

static void
read_header(png_structp png, png_infop info)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
}

/* Returns FALSE if libpng gives up. */
static gboolean
read_image(png_structp png, png_infop info, SnugImage **image, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return FALSE;
    read_header(png, info);
    *image = snug_reader_new_image(png_get_io_ptr(png), png_get_image_width(png, info),
                                   png_get_image_height(png, info), error);
    if (!*image)
        return TRUE;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE &&
        png_get_interlace_type(png, info) == PNG_INTERLACE_NONE)
        read_indexed_rows(png, info, *image);
    else
        read_rows(png, *image);
    png_read_end(png, NULL);
    return TRUE;
}

SnugImage *
snug_decode_png(SnugReader *reader, GError **error)
{
    if (reader->size >= 16 && memcmp(reader->data + 12, "CgBI", 4) == 0) {
        snug_fail(error, SNUG_ERROR_INVALID,
                  _("the file is an Xcode-optimised PNG (CgBI), which only Apple’s software reads; use the "
                    "original image"));
        return NULL;
    }
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    SnugReader input = *reader;
    g_autofree guint8 *inflated = reader->size_wanted ? NULL : snug_png_inflate(reader, &input.size);
    if (inflated) {
        input.data = inflated;
        png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32 /* libdeflate has checked it already */
        png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    }
    png_set_read_fn(png, &input, on_read);
    g_autoptr(SnugImage) image = NULL;
    gboolean whole = read_image(png, info, &image, error);
    png_destroy_read_struct(&png, &info, NULL);
    return whole ? g_steal_pointer(&image) : snug_reader_fail(&input, error);
}

static gboolean
rows_span_more_than(png_structp png, png_infop info, int threshold, int length)
{
    guint32 pixels[SNUG_MAX_SIDE];
    read_header(png, info);
    guint32 width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!snug_image_check_size(width, height, NULL) ||
        png_get_interlace_type(png, info) != PNG_INTERLACE_NONE)
        return FALSE;
    ask_for_rgba(png);
    SnugImage row = {(int)width, 1, (guint8 *)pixels};
    SnugRect span = {};
    for (int y = 0; y < (int)height && MAX(span.width, span.height) <= length; y++) {
        png_read_row(png, row.pixels, NULL);
        SnugRect visible = snug_image_visible_box(&row, threshold);
        span = snug_rect_union(span, (SnugRect){visible.x, y, visible.width, visible.height});
    }
    return MAX(span.width, span.height) > length;
}

gboolean
snug_png_spans_more_than(SnugReader *reader, int threshold, int length)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, reader, on_read);
    volatile gboolean spans_more = FALSE;
    if (!setjmp(png_jmpbuf(png)))
        spans_more = rows_span_more_than(png, info, threshold, length);
    png_destroy_read_struct(&png, &info, NULL);
    return spans_more;
}
