/* Run-length BMP, which stb_image does not read. */
#include "image/decoders.h"

#include "base/bytes.h"

enum {
    PIXELS_START = 10,
    HEADER = 14,
    WIDTH = 18,
    HEIGHT = 22,
    DEPTH = 28,
    COMPRESSION = 30,
    HEADER_END = 54
};
enum { RUNS_OF_BYTES = 1, RUNS_OF_NIBBLES = 2 };

/* What may follow a count of zero. Anything higher counts the indices that are spelled out next. */
enum { END_OF_ROW, END_OF_IMAGE, MOVE };

typedef struct {
    SnugReader *reader;
    SnugImage *image;
    guint32 palette[256];
    gboolean nibbles, top_down;
    gint64 x, y; /* in the order in which rows are stored */
} Painter;

static guint32
field(const SnugReader *reader, int offset)
{
    return (guint32)snug_load_le(reader->data + offset, 4);
}

gboolean
snug_bmp_has_runs(const SnugReader *reader)
{
    if (reader->size < HEADER_END || field(reader, HEADER) < HEADER_END - HEADER)
        return FALSE;
    guint32 compression = field(reader, COMPRESSION), depth = reader->data[DEPTH];
    return (compression == RUNS_OF_BYTES && depth == 8) || (compression == RUNS_OF_NIBBLES && depth == 4);
}

static void
read_palette(Painter *painter)
{
    SnugReader *reader = painter->reader;
    reader->position = HEADER + (gsize)field(reader, HEADER);
    for (gsize i = 0; i < G_N_ELEMENTS(painter->palette); i++) {
        guint8 bgr[4] = {};
        if (reader->position + sizeof bgr <= field(reader, PIXELS_START))
            snug_reader_read(reader, bgr, sizeof bgr);
        memcpy(&painter->palette[i], (guint8[]){bgr[2], bgr[1], bgr[0], 255}, sizeof bgr);
    }
}

/* A run repeats one byte, so its `stride` is 0. Some programs pad a row past its width. */
static void
paint(Painter *painter, const guint8 *bytes, int stride, int count)
{
    SnugImage *image = painter->image;
    guint32 *row =
        snug_image_row(image, (int)(painter->top_down ? painter->y : image->height - 1 - painter->y));
    for (int i = 0; i < count && painter->x < image->width; i++) {
        int index = painter->nibbles ? bytes[i / 2 * stride] >> (i % 2 ? 0 : 4) & 15 : bytes[i * stride];
        row[painter->x++] = painter->palette[index];
    }
}

static void
follow_command(Painter *painter)
{
    guint8 command[2] = {}, more[256] = {};
    snug_reader_read(painter->reader, command, sizeof command);
    if (command[0] > 0) {
        paint(painter, &command[1], 0, command[0]);
    } else if (command[1] == END_OF_ROW) {
        painter->x = 0;
        painter->y++;
    } else if (command[1] == END_OF_IMAGE) {
        painter->y = painter->image->height;
    } else if (command[1] == MOVE) {
        snug_reader_read(painter->reader, more, 2);
        painter->x += more[0];
        painter->y += more[1];
    } else {
        int size = painter->nibbles ? (command[1] + 1) / 2 : command[1];
        snug_reader_read(painter->reader, more, (gsize)snug_round_up(size, 2));
        paint(painter, more, 1, command[1]);
    }
}

/* Pixels that the runs pass over stay clear, as they do in browsers. */
SnugImage *
snug_decode_bmp_runs(SnugReader *reader, GError **error)
{
    gint64 width = (gint32)field(reader, WIDTH), height = (gint32)field(reader, HEIGHT);
    g_autoptr(SnugImage) image = snug_reader_new_image(reader, width, ABS(height), error);
    if (!image)
        return NULL;
    Painter painter = {reader, image, .nibbles = reader->data[DEPTH] == 4, .top_down = height < 0};
    read_palette(&painter);
    reader->position = field(reader, PIXELS_START);
    while (painter.y < image->height && !reader->ran_out)
        follow_command(&painter);
    return reader->ran_out ? snug_reader_fail(reader, error) : g_steal_pointer(&image);
}
