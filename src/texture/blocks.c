#include "texture/blocks.h"

#include "base/parallel.h"
#include "texture/cache.h"

enum { MAX_TEXEL_BYTES = 12 * 12 * 4, FAINT = 16 };

/* Laid out so that one hash covers the settings and the texels. */
typedef struct {
    SnugHash settings;
    guint8 texels[MAX_TEXEL_BYTES];
} Content;

typedef struct {
    const SnugEncoding *encoding;
    SnugBlockEncoder encode;
    SnugHash settings;
    SnugHash *lines;       /* of each line of texels */
    gboolean hides_colour; /* a colour is seen only as far as its alpha lets it */
    gsize row_bytes;
    guint8 *blocks;
} Encoder;

typedef struct {
    const SnugTextureFormat *format;
    SnugBlockDecoder decode;
    const guint8 *blocks;
    SnugImage *image;
} Decoder;

static guint
count_rows(const SnugTextureFormat *format, int height)
{
    return (guint)((height + format->block.height - 1) / format->block.height);
}

/* Beyond the image, the nearest texel is repeated. */
static void
gather(const SnugImage *image, SnugRect box, guint8 *texels)
{
    int inside = MIN(box.width, image->width - box.x);
    for (int y = 0; y < box.height; y++, texels += 4 * box.width) {
        const guint8 *row = snug_image_at(image, box.x, MIN(box.y + y, image->height - 1));
        if (inside == 4) /* the usual size, which as a constant needs no call */
            memcpy(texels, row, 16);
        else
            memcpy(texels, row, 4 * (gsize)inside);
        for (int x = inside; x < box.width; x++)
            memcpy(texels + 4 * x, row + 4 * (inside - 1), 4);
    }
}

static gboolean
is_invisible(const guint8 *texels, int count)
{
    for (int i = 0; i < count; i++)
        if (texels[4 * i + 3])
            return FALSE;
    return TRUE;
}

/* Filtering shows an invisible block's colour only where it touches a visible texel, so the block gets the
 * one colour that suits those. Most become empty. */
static void
settle_invisible(const SnugImage *image, SnugRect box, guint8 *texels)
{
    int sum[3] = {0}, cover = 0;
    int left = MAX(box.x - 1, 0), right = MIN(box.x + box.width, image->width - 1);
    for (int y = MAX(box.y - 1, 0); y <= MIN(box.y + box.height, image->height - 1); y++) {
        int step = y < box.y || y == box.y + box.height ? 1 : MAX(right - left, 1);
        for (int x = left; x <= right; x += step) {
            const guint8 *texel = snug_image_at(image, x, y);
            if (!texel[3])
                continue;
            for (int c = 0; c < 3; c++)
                sum[c] += texel[c] * texel[3];
            cover += texel[3];
        }
    }
    guint8 colour[4] = {0};
    for (int c = 0; cover && c < 3; c++)
        colour[c] = (guint8)((sum[c] + cover / 2) / cover);
    for (int i = 0; i < box.width * box.height; i++)
        memcpy(texels + 4 * i, colour, 4);
}

void
snug_block_calm_faint(guint8 *texels, int count)
{
    int sum[3] = {0}, total = 0, most = 0;
    for (const guint8 *texel = texels; texel < texels + 4 * count; texel += 4) {
        int weight = texel[3] * (256 - texel[3]);
        for (int c = 0; c < 3; c++)
            sum[c] += weight * texel[c];
        total += weight;
        most = MAX(most, texel[3]);
    }
    int limit = MAX(most / 4, FAINT);
    for (guint8 *texel = texels; total && texel < texels + 4 * count; texel += 4) {
        for (int c = 0; texel[3] < limit && c < 3; c++) {
            int fringe = (sum[c] + total / 2) / total;
            texel[c] = (guint8)(fringe + (texel[c] - fringe) * texel[3] / limit);
        }
    }
}

static void
read_block(const Encoder *encoder, SnugRect box, guint8 *texels)
{
    int count = box.width * box.height;
    gather(encoder->encoding->image, box, texels);
    if (encoder->encoding->alpha_plane) {
        for (int i = 0; i < count; i++)
            memset(texels + 4 * i, texels[4 * i + 3], 4);
    } else if (encoder->hides_colour && is_invisible(texels, count)) {
        settle_invisible(encoder->encoding->image, box, texels);
    }
}

/* Returns FALSE if cancelled. */
static gboolean
encode_blocks(const Encoder *encoder, int y, guint8 *block)
{
    const SnugEncoding *encoding = encoder->encoding;
    SnugSize size = encoding->format->block;
    gsize block_bytes = (gsize)encoding->format->block_bytes,
          texel_bytes = 4 * (gsize)(size.width * size.height);
    Content both[2] = {{encoder->settings}, {encoder->settings}};

    for (int i = 0; i * size.width < encoding->image->width; i++, block += block_bytes) {
        Content *content = &both[i % 2];
        read_block(encoder, (SnugRect){i * size.width, y, size.width, size.height}, content->texels);
        if (i > 0 && memcmp(both[0].texels, both[1].texels, texel_bytes) == 0) {
            memcpy(block, block - block_bytes, block_bytes);
            continue;
        }
        SnugHash key = snug_hash(content, sizeof content->settings + texel_bytes);
        if (snug_block_cache_find(encoding->options.cache, key, block, block_bytes))
            continue;
        if (g_cancellable_is_cancelled(encoding->cancellable))
            return FALSE;
        Content scratch = *content;
        encoder->encode(scratch.texels, encoding, block);
        snug_block_cache_store(encoding->options.cache, key, block, block_bytes);
    }
    return TRUE;
}

static void
hash_line(guint y, gpointer data)
{
    const Encoder *encoder = data;
    const SnugImage *image = encoder->encoding->image;
    encoder->lines[y] = snug_hash(snug_image_at(image, 0, (int)y), 4 * (gsize)image->width);
}

/* Of a row of blocks and the texels above and below, on which its invisible blocks depend. */
static SnugHash
hash_row(const Encoder *encoder, int y)
{
    const SnugImage *image = encoder->encoding->image;
    int top = MAX(y - 1, 0), bottom = MIN(y + encoder->encoding->format->block.height + 1, image->height);
    gboolean is_first = y == 0;
    return snug_hash_more(snug_hash_more(encoder->settings, &is_first, sizeof is_first), encoder->lines + top,
                          sizeof(SnugHash) * (gsize)(bottom - top));
}

/* Whole rows are cached as well as blocks, since looking up every block of an unchanged row is slow. */
static void
encode_row(guint index, gpointer data)
{
    const Encoder *encoder = data;
    const SnugEncoding *encoding = encoder->encoding;
    if (g_cancellable_is_cancelled(encoding->cancellable))
        return;
    int y = (int)index * encoding->format->block.height;
    guint8 *blocks = encoder->blocks + index * encoder->row_bytes;
    SnugHash key = hash_row(encoder, y);
    if (!snug_block_cache_find(encoding->options.cache, key, blocks, encoder->row_bytes) &&
        encode_blocks(encoder, y, blocks))
        snug_block_cache_store(encoding->options.cache, key, blocks, encoder->row_bytes);
}

GBytes *
snug_blocks_encode(const SnugEncoding *encoding, SnugBlockEncoder encode)
{
    const SnugTextureFormat *format = encoding->format;
    guint rows = count_rows(format, encoding->image->height);
    g_autofree SnugHash *lines = g_new(SnugHash, encoding->image->height);
    Encoder encoder = {
        encoding,
        encode,
        snug_encoding_hash(encoding),
        lines,
        .hides_colour = format->alpha != SNUG_ALPHA_NONE && !encoding->options.premultiplied,
        .row_bytes = snug_texture_level_bytes(format, (SnugSize){encoding->image->width, 1}),
    };
    encoder.blocks = g_malloc_n(rows, encoder.row_bytes);
    snug_parallel_for((guint)encoding->image->height, hash_line, &encoder);
    snug_parallel_for(rows, encode_row, &encoder);
    return g_bytes_new_take(encoder.blocks, rows * encoder.row_bytes);
}

static void
decode_row(guint index, gpointer data)
{
    const Decoder *decoder = data;
    const SnugTextureFormat *format = decoder->format;
    SnugImage *image = decoder->image;
    const guint8 *block =
        decoder->blocks + index * snug_texture_level_bytes(format, (SnugSize){image->width, 1});
    int top = (int)index * format->block.height;

    for (int x = 0; x < image->width; x += format->block.width, block += format->block_bytes) {
        guint8 texels[MAX_TEXEL_BYTES];
        decoder->decode(block, format, texels);
        for (int y = 0; y < MIN(format->block.height, image->height - top); y++)
            memcpy(snug_image_at(image, x, top + y), texels + 4 * y * format->block.width,
                   4 * (gsize)MIN(format->block.width, image->width - x));
    }
}

SnugImage *
snug_blocks_decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, SnugBlockDecoder decode)
{
    Decoder decoder = {format, decode, g_bytes_get_data(data, NULL), snug_image_new(size.width, size.height)};
    snug_parallel_for(count_rows(format, size.height), decode_row, &decoder);
    return decoder.image;
}
