/* ASTC, through libastcenc. */
#include "texture/astc.h"
#include "texture/astcenc-shim.h"
#include "texture/blocks.h"

#include "base/parallel.h"

typedef struct {
    SnugAstcSettings settings;
    SnugAstcCoder *coder;
} Worker;

typedef struct {
    const SnugTextureFormat *format;
    const guint8 *blocks;
    SnugImage *image;
} Decoder;

/* A coder takes milliseconds to make and over 30 MB to keep, so only a few are kept. */
static GQueue idle_workers = G_QUEUE_INIT;
static GMutex idle_lock;

static Worker *
borrow_worker(SnugAstcSettings settings)
{
    Worker *worker = NULL;
    g_mutex_lock(&idle_lock);
    for (GList *link = idle_workers.head; link; link = link->next) {
        const SnugAstcSettings *other = &((Worker *)link->data)->settings;
        if (other->block_width == settings.block_width && other->block_height == settings.block_height &&
            other->quality == settings.quality && other->weigh_by_alpha == settings.weigh_by_alpha) {
            worker = link->data;
            g_queue_delete_link(&idle_workers, link);
            break;
        }
    }
    g_mutex_unlock(&idle_lock);
    if (!worker) {
        worker = g_new(Worker, 1);
        *worker = (Worker){settings, snug_astc_coder_new(&settings)};
    }
    return worker;
}

static void
free_worker(gpointer data)
{
    g_autofree Worker *worker = data;
    snug_astc_coder_free(worker->coder);
}

static void
return_worker(Worker *worker)
{
    /* Threads from outside the pool work too, and a decoder need not evict every encoder. */
    guint most = 2 * snug_parallel_get_jobs() + 2;
    g_mutex_lock(&idle_lock);
    g_queue_push_head(&idle_workers, worker);
    Worker *oldest = idle_workers.length > most ? g_queue_pop_tail(&idle_workers) : NULL;
    g_mutex_unlock(&idle_lock);
    if (oldest)
        free_worker(oldest);
}

void
snug_astc_free_idle_coders(void)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&idle_lock);
    g_queue_clear_full(&idle_workers, free_worker);
}

static void
encode_block(guint8 *texels, const SnugEncoding *encoding, guint8 *block)
{
    static const float qualities[] = {
        [SNUG_EFFORT_FAST] = 10, [SNUG_EFFORT_NORMAL] = 45, [SNUG_EFFORT_BEST] = 98};
    SnugSize size = encoding->format->block;
    if (!encoding->options.premultiplied)
        snug_block_calm_faint(texels, size.width * size.height);
    Worker *worker = borrow_worker((SnugAstcSettings){
        size.width, size.height, qualities[encoding->options.effort], !encoding->options.premultiplied});
    snug_astc_encode(worker->coder, texels, size.width, size.height, block);
    return_worker(worker);
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    return snug_blocks_encode(encoding, encode_block);
}

static void
decode_row(guint index, gpointer data)
{
    const Decoder *decoder = data;
    SnugImage *image = decoder->image;
    SnugSize block = decoder->format->block;
    gsize row_bytes = snug_texture_level_bytes(decoder->format, (SnugSize){image->width, 1});
    int y = (int)index * block.height;
    Worker *worker = borrow_worker((SnugAstcSettings){block.width, block.height, .quality = -1});
    snug_astc_decode(worker->coder, decoder->blocks + index * row_bytes, row_bytes,
                     snug_image_at(image, 0, y), image->width, MIN(block.height, image->height - y));
    return_worker(worker);
}

static SnugImage *
decode(GBytes *data, const SnugTextureFormat *format, SnugSize size, GError **error)
{
    Decoder decoder = {format, g_bytes_get_data(data, NULL), snug_image_new(size.width, size.height)};
    snug_parallel_for((guint)snug_texture_blocks(format, size).height, decode_row, &decoder);
    return decoder.image;
}

const SnugCodec snug_codec_astc = {encode, decode};
