#include "texture/dither.h"

#include "base/parallel.h"
#include "texture/bytes.h"

typedef struct {
    const SnugEncoding *encoding;
    const SnugQuantiser *quantiser;
    guint8 *codes;
} Job;

/* What one texel passes on to its neighbours, in sixteenths. */
typedef struct {
    int channels[4];
} Debt;

static guint8 *
code_at(const Job *job, int x, int y)
{
    return job->codes +
           ((gsize)y * (gsize)job->encoding->image->width + (gsize)x) * (gsize)job->quantiser->code_bytes;
}

static void
snap_row(guint y, gpointer data)
{
    const Job *job = data;
    const SnugQuantiser *quantiser = job->quantiser;
    if (g_cancellable_is_cancelled(job->encoding->cancellable))
        return;
    guint32 code = 0;
    for (int x = 0; x < job->encoding->image->width; x++) {
        const guint8 *texel = snug_image_at(job->encoding->image, x, (int)y);
        guint8 colour[4];
        if (x == 0 || memcmp(texel, texel - 4, 4) != 0)
            code = quantiser->snap(texel, texel, quantiser->data, colour);
        snug_store_le(code_at(job, x, (int)y), quantiser->code_bytes, code);
    }
}

/* Snaps a texel after shifting it. `miss` gets how far the result falls short. */
static void
snap_shifted(const Job *job, int x, int y, const int shift[4], int miss[4])
{
    const SnugQuantiser *quantiser = job->quantiser;
    const guint8 *texel = snug_image_at(job->encoding->image, x, y);
    guint8 wanted[4], colour[4];
    for (int c = 0; c < 3; c++)
        wanted[c] = snug_clamp_byte(texel[c] + shift[c]);
    wanted[3] = texel[3] == 255 ? 255 : snug_clamp_byte(texel[3] + shift[3]);
    snug_store_le(code_at(job, x, y), quantiser->code_bytes,
                  quantiser->snap(wanted, texel, quantiser->data, colour));
    for (int c = 0; c < 4; c++)
        miss[c] = quantiser->steps[c] ? wanted[c] - colour[c] : 0;
}

static void
order_row(const Job *job, SnugRect sprite, int y)
{
    static const int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int x = 0; x < sprite.width; x++) {
        if (!snug_image_at(job->encoding->image, sprite.x + x, sprite.y + y)[3])
            continue;
        /* Less than half a step, so a colour that the format has stays as it is. */
        int shift[4], miss[4];
        for (int c = 0; c < 4; c++)
            shift[c] = job->quantiser->steps[c] * (2 * bayer[y % 4][x % 4] - 15) / 32;
        snap_shifted(job, sprite.x + x, sprite.y + y, shift, miss);
    }
}

/* Floyd and Steinberg's method, turning at each row's end. Both rows of debts have a spare one on either
 * side. */
static void
diffuse_row(const Job *job, SnugRect sprite, int y, Debt *here, Debt *below)
{
    int ahead = y % 2 ? -1 : 1;
    for (int x = y % 2 ? sprite.width - 1 : 0; x >= 0 && x < sprite.width; x += ahead) {
        if (!snug_image_at(job->encoding->image, sprite.x + x, sprite.y + y)[3])
            continue;
        int shift[4], miss[4];
        for (int c = 0; c < 4; c++) {
            int step = job->quantiser->steps[c];
            shift[c] = CLAMP((here[x].channels[c] + 8) >> 4, -step, step);
        }
        snap_shifted(job, sprite.x + x, sprite.y + y, shift, miss);
        for (int c = 0; c < 4; c++) {
            here[x + ahead].channels[c] += 7 * miss[c];
            below[x - ahead].channels[c] += 3 * miss[c];
            below[x].channels[c] += 5 * miss[c];
            below[x + ahead].channels[c] += miss[c];
        }
    }
}

static void
dither_sprite(guint index, gpointer data)
{
    const Job *job = data;
    const SnugEncoding *encoding = job->encoding;
    SnugRect sprite = encoding->options.sprite_count ? encoding->options.sprites[index]
                                                     : snug_image_bounds(encoding->image);
    gsize stride = (gsize)sprite.width + 2;
    g_autofree Debt *debts = g_new0(Debt, 2 * stride);

    for (int y = 0; y < sprite.height && !g_cancellable_is_cancelled(encoding->cancellable); y++) {
        if (encoding->options.dither == SNUG_DITHER_ORDERED) {
            order_row(job, sprite, y);
        } else {
            Debt *here = debts + y % 2 * stride, *below = debts + (y + 1) % 2 * stride;
            memset(below, 0, stride * sizeof(Debt));
            diffuse_row(job, sprite, y, here + 1, below + 1);
        }
    }
}

GBytes *
snug_dither(const SnugEncoding *encoding, const SnugQuantiser *quantiser)
{
    const SnugImage *image = encoding->image;
    gsize size = (gsize)image->width * (gsize)image->height * (gsize)quantiser->code_bytes;
    Job job = {encoding, quantiser, g_malloc(size)};
    snug_parallel_for((guint)image->height, snap_row, &job);
    if (encoding->options.dither != SNUG_DITHER_NONE && quantiser->steps[0])
        snug_parallel_for(MAX(encoding->options.sprite_count, 1), dither_sprite, &job);
    return g_bytes_new_take(job.codes, size);
}
