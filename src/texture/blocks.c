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
    int sum[3] = {}, cover = 0;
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
    guint8 colour[4] = {};
    for (int c = 0; cover && c < 3; c++)
        colour[c] = (guint8)((sum[c] + cover / 2) / cover);
    for (int i = 0; i < box.width * box.height; i++)
        memcpy(texels + 4 * i, colour, 4);
}

void
snug_block_calm_faint(guint8 *texels, int count)
{
    int sum[3] = {}, total = 0, most = 0;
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

static void
encode_row(guint row, gpointer data)
{
    const Encoder *encoder = data;
    const SnugEncoding *encoding = encoder->encoding;
    SnugSize size = encoding->format->block;
    gsize block_bytes = (gsize)encoding->format->block_bytes,
          texel_bytes = 4 * (gsize)(size.width * size.height);
    guint8 *block = encoder->blocks + row * encoder->row_bytes;
    Content both[2] = {{encoder->settings}, {encoder->settings}}; /* this block's and the last one's */

    for (int i = 0; i * size.width < encoding->image->width; i++, block += block_bytes) {
        if (g_cancellable_is_cancelled(encoding->cancellable))
            return;
        Content *content = &both[i % 2];
        read_block(encoder, (SnugRect){i * size.width, (int)row * size.height, size.width, size.height},
                   content->texels);
        if (i > 0 && memcmp(both[0].texels, both[1].texels, texel_bytes) == 0) {
            memcpy(block, block - block_bytes, block_bytes);
            continue;
        }
        SnugHash key = snug_hash(content, sizeof content->settings + texel_bytes);
        if (snug_block_cache_find(encoding->options.cache, key, block, block_bytes))
            continue;
        guint8 scratch[MAX_TEXEL_BYTES];
        memcpy(scratch, content->texels, texel_bytes);
        encoder->encode(scratch, encoding, block);
        snug_block_cache_store(encoding->options.cache, key, block, block_bytes);
    }
}

GBytes *
snug_blocks_encode(const SnugEncoding *encoding, SnugBlockEncoder encode)
{
    const SnugTextureFormat *format = encoding->format;
    SnugSize grid = snug_texture_blocks(format, (SnugSize){encoding->image->width, encoding->image->height});
    Encoder encoder = {
        encoding,
        encode,
        snug_encoding_hash(encoding),
        .hides_colour = format->alpha != SNUG_ALPHA_NONE && !encoding->options.premultiplied,
        .row_bytes = (gsize)grid.width * (gsize)format->block_bytes,
    };
    encoder.blocks = g_malloc_n(grid.height, encoder.row_bytes);
    snug_parallel_for((guint)grid.height, encode_row, &encoder);
    return g_bytes_new_take(encoder.blocks, grid.height * encoder.row_bytes);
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
    snug_parallel_for((guint)snug_texture_blocks(format, size).height, decode_row, &decoder);
    return decoder.image;
}
