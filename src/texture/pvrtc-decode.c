#include "texture/pvrtc.h"

#include "base/parallel.h"

typedef struct {
    const guint8 *words;
    SnugSize grid;
    int word_width;
    SnugImage *image;
} Decoder;

/* A word and the eight round it. */
typedef struct {
    int word_width;
    guint64 words[3][3];
    int colours[3][3][2][4];
} Neighbourhood;

gboolean
snug_pvrtc_check_size(SnugSize size, GError **error)
{
    return (!(size.width & (size.width - 1)) && !(size.height & (size.height - 1))) ||
           snug_fail(error, SNUG_ERROR_INVALID, _("PVRTC needs sides that are powers of two, not %d×%d"),
                     size.width, size.height);
}

static gsize
spread_bits(gsize value)
{
    value = (value | value << 8) & 0x00FF00FF;
    value = (value | value << 4) & 0x0F0F0F0F;
    value = (value | value << 2) & 0x33333333;
    return (value | value << 1) & 0x55555555;
}

gsize
snug_pvrtc_offset(SnugSize grid, int x, int y)
{
    gsize column = (gsize)(x & (grid.width - 1)), row = (gsize)(y & (grid.height - 1));
    gsize side = (gsize)MIN(grid.width, grid.height), inside = side - 1;
    return 8 * (((column | row) & ~inside) * side +
                (spread_bits(column & inside) << 1 | spread_bits(row & inside)));
}

void
snug_pvrtc_colour(guint64 word, int which, int colour[4])
{
    int top = which ? 63 : 47;
    gboolean opaque = snug_bits(word, top, 1);
    colour[3] = opaque ? 15 : 2 * snug_bits(word, top - 3, 3);
    for (int c = 0, low = opaque ? top : top - 3; c < 3; c++) {
        int bits = snug_pvrtc_channel_bits(which, opaque, c);
        low -= bits;
        colour[c] = snug_pvrtc_widen(snug_bits(word, low, bits), bits);
    }
}

static const int plain_weights[] = {0, 3, 5, 8};

static int
weight_at_4_bits(guint64 word, int x, int y)
{
    static const int clearing_weights[] = {0, 4, 4 | SNUG_PVRTC_CLEAR, 8};
    return (word & SNUG_PVRTC_MODE ? clearing_weights : plain_weights)[snug_bits(word, 2 * (4 * y + x), 2)];
}

/* Of a texel that has a weight of its own, which may lie in a neighbouring word. */
static int
stored_weight(const Neighbourhood *around, int x, int y)
{
    guint64 word = around->words[(y + 4) / 4][(x + 8) / 8];
    int position = 8 * (y & 3) + (x & 7);
    if (!(word & SNUG_PVRTC_MODE))
        return 8 * snug_bits(word, position, 1);
    position &= ~1;
    gboolean holds_flag = position == 0 || (position == 20 && word & 1);
    return holds_flag ? 8 * snug_bits(word, position + 1, 1) : plain_weights[snug_bits(word, position, 2)];
}

static int
weight_at_2_bits(const Neighbourhood *around, int x, int y)
{
    guint64 word = around->words[1][1];
    if (!(word & SNUG_PVRTC_MODE) || (x + y) % 2 == 0)
        return stored_weight(around, x, y);
    SnugPvrtcFill fill = word & 1 ? SNUG_PVRTC_ACROSS + snug_bits(word, 20, 1) : SNUG_PVRTC_AROUND;
    return snug_pvrtc_fill(fill, stored_weight(around, x - 1, y) + stored_weight(around, x + 1, y),
                           stored_weight(around, x, y - 1) + stored_weight(around, x, y + 1));
}

SNUG_VECTORISED static void
decode_texel(const Neighbourhood *around, int x, int y, guint8 *texel)
{
    int width = around->word_width, column = x >= width / 2, row = y >= 2;
    /* The shares of the four nearest words add up to 32 at either size. */
    int right = ((x + width / 2) & (width - 1)) * (width == 4 ? 2 : 1), down = (y + 2) % 4, ends[2][4];
    for (int which = 0; which < 2; which++) {
        for (int c = 0; c < 4; c++) {
            int sum = (4 - down) * ((8 - right) * around->colours[row][column][which][c] +
                                    right * around->colours[row][column + 1][which][c]) +
                      down * ((8 - right) * around->colours[row + 1][column][which][c] +
                              right * around->colours[row + 1][column + 1][which][c]);
            ends[which][c] = c < 3 ? (sum >> 2) + (sum >> 7) : (sum >> 1) + (sum >> 5);
        }
    }
    int weight = width == 4 ? weight_at_4_bits(around->words[1][1], x, y) : weight_at_2_bits(around, x, y);
    int share = weight & ~SNUG_PVRTC_CLEAR;
    for (int c = 0; c < 4; c++)
        texel[c] = (guint8)((ends[0][c] * (8 - share) + ends[1][c] * share) >> 3);
    if (weight & SNUG_PVRTC_CLEAR)
        texel[3] = 0;
}

/* Moves one word to the right, to the one at (x, y). */
static void
advance(Neighbourhood *around, const Decoder *decoder, int x, int y)
{
    for (int row = 0; row < 3; row++) {
        memmove(around->words[row], around->words[row] + 1, 2 * sizeof around->words[0][0]);
        memmove(around->colours[row], around->colours[row] + 1, 2 * sizeof around->colours[0][0]);
        around->words[row][2] =
            snug_load_le(decoder->words + snug_pvrtc_offset(decoder->grid, x + 1, y + row - 1), 8);
        for (int which = 0; which < 2; which++)
            snug_pvrtc_colour(around->words[row][2], which, around->colours[row][2][which]);
    }
}

static void
decode_row(guint row, gpointer data)
{
    const Decoder *decoder = data;
    SnugImage *image = decoder->image;
    int width = decoder->word_width, top = 4 * (int)row;
    Neighbourhood around = {width};
    for (int column = -2; column * width < image->width; column++) {
        advance(&around, decoder, column, (int)row);
        for (int y = 0; column >= 0 && y < MIN(4, image->height); y++)
            for (int x = 0; x < MIN(width, image->width); x++)
                decode_texel(&around, x, y, snug_image_at(image, column * width + x, top + y));
    }
}

SnugImage *
snug_pvrtc_decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    if (!snug_pvrtc_check_size(size, error))
        return NULL;
    Decoder decoder = {g_bytes_get_data(data, NULL), snug_texture_grid(format, size), format->block.width,
                       snug_image_new(size.width, size.height)};
    snug_parallel_for((guint)(size.height + 3) / 4, decode_row, &decoder);
    return decoder.image;
}
