/* Every PVRTC word blends with its neighbours, yet a change to one sprite should stay local. So the page is
 * cut into tiles, which take four turns like the squares of a 2×2 pattern. A tile fits its colours to those
 * of the tiles that went before, and is cached by all that it saw. A last turn chooses the weights. */
#include "texture/cache.h"
#include "texture/pvrtc-window.h"

#include "base/parallel.h"

enum { WEIGHTS_TURN = 4 };

typedef struct {
    const SnugEncoding *encoding;
    SnugSize grid;
    int tile; /* words a side */
    int turn;
    guint8 *colours, *result; /* both in the order of a file */
} Encoder;

static int
turn_of(const Encoder *encoder, int column, int row)
{
    return (column & encoder->tile ? 1 : 0) + (row & encoder->tile ? 2 : 0);
}

/* The GPU wraps round the image's edges, and so does a window. */
static void
gather_texels(const SnugImage *image, SnugRect box, guint8 *texels)
{
    for (int y = box.y; y < box.y + box.height; y++) {
        for (int x = box.x, length = 0; x < box.x + box.width; x += length, texels += 4 * length) {
            int from = x & (image->width - 1);
            length = MIN(image->width - from, box.x + box.width - x);
            memcpy(texels, snug_image_at(image, from, y & (image->height - 1)), 4 * (gsize)length);
        }
    }
}

/* Returns how many of the task's bytes are in use. */
static gsize
prepare(const Encoder *encoder, int left, int top, SnugPvrtcTask *task)
{
    static const int sweeps[] = {[SNUG_EFFORT_FAST] = 2, [SNUG_EFFORT_NORMAL] = 6, [SNUG_EFFORT_BEST] = 20};
    const SnugEncoding *encoding = encoder->encoding;
    int span = encoder->tile + 2 * SNUG_PVRTC_MARGIN, width = encoding->format->block.width;
    memset(task, 0, offsetof(SnugPvrtcTask, texels));
    task->span = span;
    task->word_width = width;
    task->premultiplied = encoding->options.premultiplied;
    task->sweeps = encoder->turn == WEIGHTS_TURN ? 0 : sweeps[encoding->options.effort];

    for (int y = 0, i = 0; y < span; y++) {
        for (int x = 0; x < span; x++, i++) {
            task->settled[i] = turn_of(encoder, left + x, top + y) < encoder->turn;
            if (task->settled[i])
                task->colours[i] = (guint32)snug_load_le(
                    encoder->colours + snug_pvrtc_offset(encoder->grid, left + x, top + y) + 4, 4);
        }
    }
    SnugRect box = {left * width, top * 4, span * width, span * 4};
    gather_texels(encoding->image, box, task->texels);
    return offsetof(SnugPvrtcTask, texels) + 4 * (gsize)(box.width * box.height);
}

static void
encode_tile(guint index, gpointer data)
{
    const Encoder *encoder = data;
    const SnugEncoding *encoding = encoder->encoding;
    int tile = encoder->tile, columns = encoder->grid.width / tile;
    int left = (int)index % columns * tile, top = (int)index / columns * tile;
    gboolean last = encoder->turn == WEIGHTS_TURN;
    if ((!last && turn_of(encoder, left, top) != encoder->turn) ||
        g_cancellable_is_cancelled(encoding->cancellable))
        return;

    g_autofree SnugPvrtcTask *task = g_new(SnugPvrtcTask, 1);
    SnugHash key = snug_hash(task, prepare(encoder, left - SNUG_PVRTC_MARGIN, top - SNUG_PVRTC_MARGIN, task));
    guint64 words[SNUG_PVRTC_TILE * SNUG_PVRTC_TILE];
    gsize size = sizeof words[0] * (gsize)(tile * tile);
    if (!snug_block_cache_find(encoding->options.cache, key, words, size)) {
        snug_pvrtc_fit(task, words);
        snug_block_cache_store(encoding->options.cache, key, words, size);
    }
    guint8 *target = last ? encoder->result : encoder->colours;
    for (int y = 0; y < tile; y++)
        for (int x = 0; x < tile; x++)
            snug_store_le(target + snug_pvrtc_offset(encoder->grid, left + x, top + y), 8,
                          words[y * tile + x]);
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    SnugSize size = {encoding->image->width, encoding->image->height};
    if (!snug_pvrtc_check_size(size, error))
        return NULL;

    SnugSize grid = snug_pvrtc_grid(encoding->format, size);
    gsize bytes = snug_texture_level_bytes(encoding->format, size);
    g_autofree guint8 *colours = g_malloc0(bytes);
    /* With two tiles or more each way, none touches another of its own turn. */
    int tile = MIN(MIN(grid.width, grid.height) / 2, SNUG_PVRTC_TILE);
    Encoder encoder = {encoding, grid, tile, 0, colours, g_malloc(bytes)};
    for (; encoder.turn <= WEIGHTS_TURN; encoder.turn++)
        snug_parallel_for((guint)(grid.width / tile * (grid.height / tile)), encode_tile, &encoder);
    return g_bytes_new_take(encoder.result, bytes);
}

const SnugCodec snug_codec_pvrtc = {encode, snug_pvrtc_decode};
