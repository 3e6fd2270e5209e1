#include "ui/formats/comparison.h"

#include "atlas/measure.h"
#include "base/parallel.h"

/* Errors are in levels of 255. One too slight to see stays dark, and the map is brightest from the other. */
enum { UNSEEN_ERROR = 1, HOTTEST_ERROR = 48, BACKDROP = 0x1c };

typedef struct {
    SnugComparison *comparison;
    SnugImage *original, *decoded, *heat;
    gboolean premultiplied;
    guint32 colours[256]; /* for each error */
} Making;

guint32
snug_heat_colour(double heat)
{
    static const guint32 stops[] = {0x241f4a, 0x6a2c91, 0xd6336c, 0xff7800, 0xfdf06b};
    double position = CLAMP(heat, 0, 1) * (G_N_ELEMENTS(stops) - 1);
    guint lower = MIN((guint)position, G_N_ELEMENTS(stops) - 2);
    guint32 colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[lower] >> shift & 255, to = stops[lower + 1] >> shift & 255;
        colour |= (guint32)lround(from + (to - from) * (position - lower)) << shift;
    }
    return colour;
}

static int
largest_error(const guint8 *original, const guint8 *decoded)
{
    int error = 255 * abs(original[3] - decoded[3]);
    for (int channel = 0; channel < 3; channel++)
        error = MAX(error, abs(original[channel] * original[3] - decoded[channel] * decoded[3]));
    return (error + 127) / 255;
}

/* Where nothing is lost the art shows as a grey ghost, to find one's way by. */
static void
heat_row(guint y, gpointer data)
{
    const Making *making = data;
    const guint8 *original = snug_image_at(making->original, 0, (int)y);
    const guint8 *decoded = snug_image_at(making->decoded, 0, (int)y);
    guint32 *heat = snug_image_row(making->heat, (int)y);
    for (int x = 0; x < making->heat->width; x++, original += 4, decoded += 4) {
        int error = largest_error(original, decoded);
        guint32 ghost = BACKDROP + (guint32)((original[1] + 128) * original[3] >> 11);
        heat[x] =
            error > UNSEEN_ERROR ? making->colours[error] : GUINT32_TO_LE(ghost * 0x010101) | SNUG_ALPHA_BITS;
    }
}

static void
make_heat(Making *making)
{
    for (guint error = 0; error < G_N_ELEMENTS(making->colours); error++)
        making->colours[error] =
            GUINT32_TO_BE(snug_heat_colour(pow((double)error / HOTTEST_ERROR, 0.7)) << 8 | 255);
    snug_parallel_for((guint)making->heat->height, heat_row, making);
}

static void
measure_region(guint index, gpointer data)
{
    const Making *making = data;
    const SnugAtlas *atlas = making->comparison->atlas;
    const GArray *regions = snug_atlas_page(atlas, making->comparison->page)->regions;
    SnugRect rect = snug_atlas_region(atlas, g_array_index(regions, guint, index))->rect;
    making->comparison->psnr[index] = snug_texture_psnr(
        snug_texture_squared_error(making->original, making->decoded, rect, making->premultiplied),
        (guint64)rect.width * (guint64)rect.height);
}

static void
make_picture(guint index, gpointer data)
{
    const Making *making = data;
    const SnugImage *images[] = {making->original, making->decoded, making->heat};
    SnugPicture **pictures[] = {&making->comparison->original, &making->comparison->decoded,
                                &making->comparison->heat};
    *pictures[index] = snug_picture_new(images[index]);
}

SnugComparison *
snug_comparison_new(SnugCache *cache, SnugAtlas *atlas, guint page, GCancellable *cancellable)
{
    SnugTextureChoice texture = atlas->textures.items[0];
    gboolean premultiplied = atlas->plan->settings.alpha == SNUG_ALPHA_MODE_PREMULTIPLY;
    g_autoptr(SnugImage) decoded = snug_atlas_decode(cache, atlas, page, texture, cancellable, NULL);
    if (!decoded || g_cancellable_is_cancelled(cancellable))
        return NULL;
    g_autoptr(SnugImage) original =
        snug_atlas_compose(atlas, page, premultiplied ? SNUG_ALPHA_MODE_PREMULTIPLY : SNUG_ALPHA_MODE_CLEAR);
    g_autoptr(SnugImage) heat = snug_image_new(original->width, original->height);

    guint region_count = snug_atlas_page(atlas, page)->regions->len;
    SnugComparison *comparison = g_new(SnugComparison, 1);
    *comparison = (SnugComparison){snug_atlas_ref(atlas), page, .psnr = g_new(double, region_count)};
    Making making = {comparison, original, decoded, heat, premultiplied};
    snug_parallel_for(region_count, measure_region, &making);
    if (premultiplied) {
        snug_image_unpremultiply(original);
        snug_image_unpremultiply(decoded);
    }
    make_heat(&making);
    snug_parallel_for(3, make_picture, &making);
    return comparison;
}

void
snug_comparison_free(SnugComparison *comparison)
{
    snug_picture_unref(comparison->original);
    snug_picture_unref(comparison->decoded);
    snug_picture_unref(comparison->heat);
    snug_atlas_unref(comparison->atlas);
    g_free(comparison->psnr);
    g_free(comparison);
}

const SnugRegion *
snug_find_region(const SnugAtlas *atlas, const char *key)
{
    for (guint i = 0; key && i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        if (frame->region >= 0 && g_str_equal(frame->key, key))
            return snug_atlas_region(atlas, frame->region);
    }
    return NULL;
}
