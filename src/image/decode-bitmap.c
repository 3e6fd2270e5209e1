/* BMP and TGA, through stb_image. */
#include "image/decoders.h"

#include "base/bytes.h"

#include <stb_image.h>

/* A BMP file's header begins with its own size, which tells its version. */
enum { BMP_PIXELS_START = 10, BMP_HEADER = 14, BMP_HEIGHT = 22 };
enum { BMP_WINDOWS_SIZE = 40, BMP_PHOTOSHOP_SIZE = 56, BMP_VERSION_4_SIZE = 108 };
enum { TGA_HEADER_SIZE = 18, TGA_RUN_LENGTH = 8, TGA_RIGHT_TO_LEFT = 0x10 };

typedef struct {
    SnugReader *reader;
    const char *read_ahead; /* stb_image's own buffer, which it fills first */
} Input;

/* stb_image takes missing bytes for zeros, so the reader must notice them. Only filling the read-ahead
 * buffer may come up short. */
static int
on_read(void *data, char *to, int count)
{
    Input *input = data;
    SnugReader *reader = input->reader;
    if (!input->read_ahead)
        input->read_ahead = to;
    gsize wanted = (gsize)count;
    if (to == input->read_ahead && reader->position < reader->size)
        wanted = MIN(wanted, reader->size - reader->position);
    return (int)snug_reader_read(reader, to, wanted);
}

static void
on_skip(void *data, int count)
{
    SnugReader *reader = ((Input *)data)->reader;
    reader->position += (gsize)count;
}

static int
on_eof(void *data)
{
    const SnugReader *reader = ((Input *)data)->reader;
    return reader->position >= reader->size;
}

static const stbi_io_callbacks callbacks = {on_read, on_skip, on_eof};

static SnugImage *
decode_bitmap(SnugReader *reader, int orientation, GError **error)
{
    SnugImage loaded = {};
    gboolean known =
        stbi_info_from_callbacks(&callbacks, &(Input){reader}, &loaded.width, &loaded.height, NULL);
    if (!known)
        return reader->ran_out ? snug_reader_fail(reader, error)
                               : snug_reader_fail_unsupported(reader, error);
    g_autoptr(SnugImage) image =
        snug_reader_new_image(reader, loaded.width, ABS((gint64)loaded.height), error);
    if (!image)
        return NULL;

    reader->position = 0;
    loaded.pixels =
        stbi_load_from_callbacks(&callbacks, &(Input){reader}, &loaded.width, &loaded.height, NULL, 4);
    gboolean whole = loaded.pixels && !reader->ran_out;
    if (whole)
        snug_image_blit(image, 0, 0, &loaded, snug_image_bounds(image), SNUG_TURN_NONE);
    stbi_image_free(loaded.pixels);
    return whole ? snug_image_make_upright(g_steal_pointer(&image), orientation, error)
                 : snug_reader_fail(reader, error);
}

/* stb_image 2.34 refuses the negative height that marks rows stored from the top down. */
static SnugImage *
decode_in_either_row_order(SnugReader *reader, GError **error)
{
    gboolean may_be_negative =
        reader->size >= BMP_HEADER + BMP_WINDOWS_SIZE && reader->data[BMP_HEADER] >= BMP_WINDOWS_SIZE;
    gint64 height = may_be_negative ? (gint32)snug_load_le(reader->data + BMP_HEIGHT, 4) : 0;
    if (height >= 0)
        return decode_bitmap(reader, SNUG_ORIENTATION_UPRIGHT, error);

    g_autofree guint8 *file = g_memdup2(reader->data, reader->size);
    snug_store_le(file + BMP_HEIGHT, 4, (guint64)-height);
    SnugReader bottom_up = *reader;
    bottom_up.data = file;
    return decode_bitmap(&bottom_up, SNUG_ORIENTATION_FLIPPED, error);
}

/* stb_image misreads the header that Photoshop writes. Padded with zeros, it is the next version. */
static SnugImage *
decode_with_longer_header(const SnugReader *reader, GError **error)
{
    enum { HEADER_END = BMP_HEADER + BMP_PHOTOSHOP_SIZE, ADDED = BMP_VERSION_4_SIZE - BMP_PHOTOSHOP_SIZE };
    g_autofree guint8 *file = g_malloc0(reader->size + ADDED);
    memcpy(file, reader->data, HEADER_END);
    memcpy(file + HEADER_END + ADDED, reader->data + HEADER_END, reader->size - HEADER_END);
    snug_store_le(file + BMP_PIXELS_START, 4, snug_load_le(file + BMP_PIXELS_START, 4) + ADDED);
    file[BMP_HEADER] = BMP_VERSION_4_SIZE;

    SnugReader padded = *reader;
    padded.data = file;
    padded.size += ADDED;
    return decode_in_either_row_order(&padded, error);
}

SnugImage *
snug_decode_bmp(SnugReader *reader, GError **error)
{
    if (snug_bmp_has_runs(reader))
        return snug_decode_bmp_runs(reader, error);
    if (reader->size >= BMP_HEADER + BMP_PHOTOSHOP_SIZE && reader->data[BMP_HEADER] == BMP_PHOTOSHOP_SIZE)
        return decode_with_longer_header(reader, error);
    return decode_in_either_row_order(reader, error);
}

gboolean
snug_looks_like_tga(const SnugReader *reader)
{
    if (reader->size < TGA_HEADER_SIZE)
        return FALSE;
    int has_palette = reader->data[1], type = reader->data[2] & ~TGA_RUN_LENGTH, depth = reader->data[16];
    return has_palette <= 1 && type >= 1 && type <= 3 &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

SnugImage *
snug_decode_tga(SnugReader *reader, GError **error)
{
    gboolean mirrored = reader->data[17] & TGA_RIGHT_TO_LEFT;
    reader->format_name = "TGA";
    return decode_bitmap(reader, mirrored ? SNUG_ORIENTATION_MIRRORED : SNUG_ORIENTATION_UPRIGHT, error);
}
