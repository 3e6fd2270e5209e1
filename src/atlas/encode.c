#include "atlas/encode.h"

#include "atlas/stages.h"
#include "image/png-write.h"
#include "project/rules.h"

enum { USUAL_JPEG_QUALITY = 90, FULL_QUALITY = 100 };

static SnugEncodeOptions
choose_options(const SnugAtlas *atlas, const SnugTextureFormat *format, const SnugTarget *target)
{
    const SnugSettings *settings = &atlas->plan->settings;
    int usual_quality = format->alpha == SNUG_ALPHA_NONE ? USUAL_JPEG_QUALITY : FULL_QUALITY;
    return (SnugEncodeOptions){
        .effort = settings->effort,
        .dither = settings->dither,
        .quality = settings->quality == SNUG_AUTO ? usual_quality : settings->quality,
        .mipmaps = settings->mipmaps && format->family != SNUG_FAMILY_IMAGE,
        .premultiplied = settings->alpha == SNUG_ALPHA_MODE_PREMULTIPLY,
        .stack_alpha = format->alpha == SNUG_ALPHA_PLANE && (target->flags & SNUG_TARGET_STACKS_ALPHA),
        /* Markers are looked for in RGBA pixels only. */
        .reduce_png = snug_settings_every_target(settings, SNUG_TARGET_LOADS_REDUCED_PNG) &&
                      !snug_atlas_has_markers(atlas),
    };
}

SnugHash
snug_atlas_encoding_key(const SnugAtlas *atlas, guint page, SnugTextureChoice texture,
                        const SnugTarget *target)
{
    SnugEncodeOptions options = choose_options(atlas, texture.format, target);
    SnugHash versioned =
        snug_hash_more(snug_atlas_page(atlas, page)->hash, SNUG_VERSION, strlen(SNUG_VERSION));
    return SNUG_STAGE_KEY(texture.format->id, versioned, texture.container, options.effort, options.dither,
                          options.quality, options.mipmaps, options.stack_alpha, options.reduce_png,
                          snug_settings_alpha(&atlas->plan->settings, texture.format));
}

static SnugTextureChoice
with_container(SnugTextureChoice texture, const SnugTarget *target, gboolean mipmaps)
{
    SnugTextureChoice chosen = texture;
    const char *caveat = NULL;
    if (snug_target_choose_container(target, &chosen, mipmaps, &caveat, NULL))
        return chosen;
    if (texture.container == SNUG_CONTAINER_USUAL)
        texture.container =
            texture.format->family == SNUG_FAMILY_IMAGE ? SNUG_CONTAINER_OWN : SNUG_CONTAINER_KTX;
    return texture;
}

static void
clear_encoded_page(gpointer data)
{
    SnugEncodedPage *page = data;
    snug_texture_free(page->texture);
    g_bytes_unref(page->file);
    g_bytes_unref(page->alpha_file);
}

void
snug_encoded_page_unref(SnugEncodedPage *page)
{
    g_atomic_rc_box_release_full(page, clear_encoded_page);
}

static SnugTexture *
encode_page(SnugCache *cache, const SnugAtlas *atlas, guint page, const SnugTextureFormat *format,
            SnugEncodeOptions *options, GCancellable *cancellable, GError **error)
{
    const GArray *regions = snug_atlas_page(atlas, page)->regions;
    g_autofree SnugRect *territories = g_new(SnugRect, regions->len + 1);
    for (guint i = 0; i < regions->len; i++)
        territories[i] =
            snug_atlas_territory(atlas, snug_atlas_region(atlas, g_array_index(regions, guint, i)));
    options->sprites = territories;
    options->sprite_count = regions->len;
    options->cache = format->block.width > 1 ? snug_cache_blocks(cache) : NULL;
    g_autoptr(SnugImage) pixels =
        snug_atlas_compose(atlas, page, snug_settings_alpha(&atlas->plan->settings, format));
    return snug_texture_encode(pixels, format, options, cancellable, error);
}

SnugEncodedPage *
snug_atlas_encode(SnugCache *cache, const SnugAtlas *atlas, guint index, SnugTextureChoice texture,
                  const SnugTarget *target, GCancellable *cancellable, GError **error)
{
    target = target ? target : atlas->plan->settings.targets.items[0];
    texture = with_container(texture, target, atlas->plan->settings.mipmaps);
    SnugHash key = snug_atlas_encoding_key(atlas, index, texture, target);
    SnugEncodedPage *page = snug_cache_get(cache, key);
    if (page || g_cancellable_set_error_if_cancelled(cancellable, error))
        return page;

    SnugEncodeOptions options = choose_options(atlas, texture.format, target);
    SnugTexture *encoded = encode_page(cache, atlas, index, texture.format, &options, cancellable, error);
    if (!encoded)
        return NULL;
    page = g_atomic_rc_box_new0(SnugEncodedPage);
    page->texture = encoded;
    page->format = texture.format;
    page->premultiplied = options.premultiplied;
    page->file = snug_texture_write(encoded, texture.container, &page->alpha_file);
    snug_cache_put(cache, key, page, 2 * snug_encoded_page_file_bytes(page),
                   (GDestroyNotify)snug_encoded_page_unref);
    return page;
}

double
snug_atlas_try_region(SnugCache *cache, const SnugAtlas *atlas, const SnugRegion *region,
                      GCancellable *cancellable)
{
    const SnugTextureFormat *format = atlas->textures.items[0].format;
    SnugEncodeOptions options = choose_options(atlas, format, atlas->plan->settings.targets.items[0]);
    options.mipmaps = FALSE;
    options.cache = snug_cache_blocks(cache);
    g_autoptr(SnugImage) pixels =
        snug_atlas_compose_territory(atlas, region, snug_settings_alpha(&atlas->plan->settings, format));
    g_autoptr(SnugTexture) texture = snug_texture_encode(pixels, format, &options, cancellable, NULL);
    g_autoptr(SnugImage) decoded = texture ? snug_texture_decode(texture, NULL) : NULL;
    SnugRect territory = snug_atlas_territory(atlas, region), rect = region->rect;
    SnugRect own = {rect.x - territory.x, rect.y - territory.y, rect.width, rect.height};
    return decoded
               ? snug_texture_psnr(snug_texture_squared_error(pixels, decoded, own, options.premultiplied),
                                   (guint64)rect.width * (guint64)rect.height)
               : 0;
}

GBytes *
snug_frame_encode_loose(const SnugFrame *frame, GCancellable *cancellable)
{
    g_autoptr(SnugImage) image = snug_frame_draw(frame);
    SnugAlphaMode alpha = snug_settings_alpha(frame->settings, snug_texture_format_find("png"));
    if (alpha == SNUG_ALPHA_MODE_BLEED)
        snug_image_bleed(image, snug_image_bounds(image), SNUG_BLEED_REACH);
    else if (alpha == SNUG_ALPHA_MODE_PREMULTIPLY)
        snug_image_premultiply(image);
    return snug_png_write(image, &(SnugPngOptions){.effort = frame->settings->effort}, cancellable);
}

guint64
snug_download_bytes(GBytes *file, const SnugTextureFormat *format)
{
    if (!file)
        return 0;
    return format->family == SNUG_FAMILY_IMAGE ? g_bytes_get_size(file) : snug_gzipped_size(file);
}

guint64
snug_encoded_page_file_bytes(const SnugEncodedPage *page)
{
    return g_bytes_get_size(page->file) + (page->alpha_file ? g_bytes_get_size(page->alpha_file) : 0);
}

guint64
snug_encoded_page_download_bytes(SnugEncodedPage *page)
{
    if (g_once_init_enter(&page->download_bytes))
        g_once_init_leave(&page->download_bytes, snug_download_bytes(page->file, page->format) +
                                                     snug_download_bytes(page->alpha_file, page->format));
    return page->download_bytes;
}
