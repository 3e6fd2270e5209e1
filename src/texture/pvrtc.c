/* Every PVRTC word blends with its neighbours, yet the work must be shared among threads and cached. So the
 * image is cut into tiles, which take four turns like the squares of a 2×2 pattern. A tile fits its colours
 * to those of the tiles that went before, and is cached by all that it saw. A last turn chooses the weights.
 *
 * A page wraps round, as it does in the GPU. A cell cannot know its neighbours, so its edge texels stand in
 * for them. That misleads only the outer half of its edge words, which is padding. */
#include "texture/cache.h"
#include "texture/pvrtc-window.h"

#include "base/parallel.h"

enum { WEIGHTS_TURN = 4 };

/* Sizes and positions are in words. */
typedef struct {
    const SnugEncoding *encoding;
    SnugSize grid, tile;
    int columns; /* of tiles */
    int turn;
    guint32 *colours; /* the upper half of each word that has had its turn, row by row */
    guint8 *result;
} Encoder;

static int
turn_of(const Encoder *encoder, int x, int y)
{
    return x / encoder->tile.width % 2 + 2 * (y / encoder->tile.height % 2);
}

/* What stands for a position that may be outside the image. */
static int
fold(const Encoder *encoder, int position, int length)
{
    return encoder->encoding->is_cell ? CLAMP(position, 0, length - 1) : position & (length - 1);
}

static void
gather_texels(const Encoder *encoder, SnugRect box, guint8 *texels)
{
    const SnugImage *image = encoder->encoding->image;
    for (int y = box.y; y < box.y + box.height; y++) {
        const guint32 *row = snug_image_row(image, fold(encoder, y, image->height));
        for (int x = box.x; x < box.x + box.width; x++, texels += 4)
            memcpy(texels, &row[fold(encoder, x, image->width)], 4);
    }
}

static void
gather_colours(const Encoder *encoder, SnugRect window, SnugPvrtcTask *task)
{
    for (int y = window.y, i = 0; y < window.y + window.height; y++) {
        for (int x = window.x; x < window.x + window.width; x++, i++) {
            int column = fold(encoder, x, encoder->grid.width), row = fold(encoder, y, encoder->grid.height);
            task->settled[i] = turn_of(encoder, column, row) < encoder->turn;
            if (task->settled[i])
                task->colours[i] = encoder->colours[row * encoder->grid.width + column];
        }
    }
}

/* Returns how many of the task's bytes are in use. */
static gsize
prepare(const Encoder *encoder, SnugRect tile, SnugPvrtcTask *task)
{
    static const int sweeps[] = {[SNUG_EFFORT_FAST] = 2, [SNUG_EFFORT_NORMAL] = 6, [SNUG_EFFORT_BEST] = 20};
    const SnugEncoding *encoding = encoder->encoding;
    SnugRect window = snug_rect_grow(tile, SNUG_PVRTC_MARGIN);
    if (encoding->is_cell) /* what is made up is not worth fitting */
        window = snug_rect_intersect(window,
                                     (SnugRect){-1, -1, encoder->grid.width + 2, encoder->grid.height + 2});
    int word_width = encoding->format->block.width;

    memset(task, 0, offsetof(SnugPvrtcTask, texels));
    task->columns = window.width;
    task->rows = window.height;
    task->tile = (SnugRect){tile.x - window.x, tile.y - window.y, tile.width, tile.height};
    task->word_width = word_width;
    task->premultiplied = encoding->options.premultiplied;
    task->sweeps = encoder->turn == WEIGHTS_TURN ? 0 : sweeps[encoding->options.effort];
    gather_colours(encoder, window, task);
    SnugRect box = {window.x * word_width, window.y * 4, window.width * word_width, window.height * 4};
    gather_texels(encoder, box, task->texels);
    return offsetof(SnugPvrtcTask, texels) + 4 * (gsize)(box.width * box.height);
}

static void
keep_word(const Encoder *encoder, int x, int y, guint64 word)
{
    gsize index = (gsize)y * (gsize)encoder->grid.width + (gsize)x;
    if (encoder->turn < WEIGHTS_TURN)
        encoder->colours[index] = (guint32)(word >> 32);
    else
        snug_store_le(encoder->result +
                          (encoder->encoding->is_cell ? 8 * index : snug_pvrtc_offset(encoder->grid, x, y)),
                      8, word);
}

static void
encode_tile(guint index, gpointer data)
{
    const Encoder *encoder = data;
    const SnugEncoding *encoding = encoder->encoding;
    SnugSize size = encoder->tile;
    SnugRect tile =
        snug_rect_intersect((SnugRect){(int)index % encoder->columns * size.width,
                                       (int)index / encoder->columns * size.height, size.width, size.height},
                            (SnugRect){0, 0, encoder->grid.width, encoder->grid.height});
    if ((encoder->turn < WEIGHTS_TURN && turn_of(encoder, tile.x, tile.y) != encoder->turn) ||
        g_cancellable_is_cancelled(encoding->cancellable))
        return;

    g_autofree SnugPvrtcTask *task = g_new(SnugPvrtcTask, 1);
    SnugHash key = snug_hash(task, prepare(encoder, tile, task));
    guint64 words[SNUG_PVRTC_TILE * SNUG_PVRTC_TILE];
    gsize bytes = sizeof words[0] * (gsize)(tile.width * tile.height);
    if (!snug_block_cache_find(encoding->options.cache, key, words, bytes)) {
        snug_pvrtc_fit(task, words);
        snug_block_cache_store(encoding->options.cache, key, words, bytes);
    }
    for (int y = 0; y < tile.height; y++)
        for (int x = 0; x < tile.width; x++)
            keep_word(encoder, tile.x + x, tile.y + y, words[y * tile.width + x]);
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    SnugSize size = {encoding->image->width, encoding->image->height};
    SnugSize grid = snug_texture_blocks(encoding->format, size), tile = {SNUG_PVRTC_TILE, SNUG_PVRTC_TILE};
    if (!encoding->is_cell) {
        if (!snug_pvrtc_check_size(size, error))
            return NULL;
        grid = snug_texture_grid(encoding->format, size);
        /* With two tiles or more each way, none wraps round to touch itself. */
        tile = (SnugSize){MIN(grid.width / 2, tile.width), MIN(grid.height / 2, tile.height)};
    }
    int columns = (grid.width - 1) / tile.width + 1, rows = (grid.height - 1) / tile.height + 1;
    gsize count = (gsize)grid.width * (gsize)grid.height;
    g_autofree guint32 *colours = g_new0(guint32, count);
    Encoder encoder = {encoding, grid, tile, columns, 0, colours, g_malloc_n(count, 8)};
    for (; encoder.turn <= WEIGHTS_TURN; encoder.turn++)
        snug_parallel_for((guint)(columns * rows), encode_tile, &encoder);
    return g_bytes_new_take(encoder.result, 8 * count);
}

const SnugCodec snug_codec_pvrtc = {encode, snug_pvrtc_decode, snug_pvrtc_offset};
