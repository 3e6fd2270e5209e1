#include "atlas/encode.h"

#include "atlas/cells.h"
#include "atlas/stages.h"
#include "project/rules.h"
#include "texture/cell.h"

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

SnugTextureChoice
snug_texture_with_container(SnugTextureChoice texture, const SnugTarget *target, gboolean mipmaps)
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

static SnugPageEncoder
new_encoder(SnugCache *cache, const SnugAtlas *atlas, const SnugTextureFormat *format,
            const SnugTarget *target, GCancellable *cancellable)
{
    SnugPageEncoder encoder = {cache, atlas, format, choose_options(atlas, format, target), cancellable};
    encoder.options.cache = format->block.width > 1 ? snug_cache_blocks(cache) : NULL;
    return encoder;
}

static SnugImage *
compose(const SnugPageEncoder *encoder, guint page)
{
    return snug_atlas_compose(encoder->atlas, page,
                              snug_settings_alpha(&encoder->atlas->plan->settings, encoder->format));
}

static SnugTexture *
encode_whole(const SnugPageEncoder *encoder, guint page, GError **error)
{
    const SnugAtlas *atlas = encoder->atlas;
    const GArray *regions = snug_atlas_page(atlas, page)->regions;
    g_autofree SnugRect *territories = g_new(SnugRect, regions->len + 1);
    for (guint i = 0; i < regions->len; i++)
        territories[i] =
            snug_atlas_territory(atlas, snug_atlas_region(atlas, g_array_index(regions, guint, i)));
    SnugEncodeOptions options = encoder->options;
    options.sprites = territories;
    options.sprite_count = regions->len;
    g_autoptr(SnugImage) pixels = compose(encoder, page);
    return snug_texture_encode(pixels, encoder->format, &options, encoder->cancellable, error);
}

static SnugTexture *
encode_by_cells(const SnugPageEncoder *encoder, guint page, GError **error)
{
    g_autoptr(SnugTexture) texture = snug_cells_encode_page(encoder, page);
    if (g_cancellable_set_error_if_cancelled(encoder->cancellable, error))
        return NULL;
    g_autoptr(SnugImage) pixels = encoder->options.mipmaps ? compose(encoder, page) : NULL;
    if (pixels && !snug_texture_add_mipmaps(texture, pixels, &encoder->options, encoder->cancellable, error))
        return NULL;
    return g_steal_pointer(&texture);
}

SnugEncodedPage *
snug_atlas_encode(SnugCache *cache, const SnugAtlas *atlas, guint index, SnugTextureChoice texture,
                  const SnugTarget *target, GCancellable *cancellable, GError **error)
{
    target = target ? target : atlas->plan->settings.targets.items[0];
    texture = snug_texture_with_container(texture, target, atlas->plan->settings.mipmaps);
    SnugHash key = snug_atlas_encoding_key(atlas, index, texture, target);
    SnugEncodedPage *page = snug_cache_get(cache, key);
    if (page || g_cancellable_set_error_if_cancelled(cancellable, error))
        return page;

    SnugPageEncoder encoder = new_encoder(cache, atlas, texture.format, target, cancellable);
    SnugTexture *encoded = snug_atlas_has_cells(atlas, texture.format)
                               ? encode_by_cells(&encoder, index, error)
                               : encode_whole(&encoder, index, error);
    if (!encoded)
        return NULL;
    page = g_atomic_rc_box_new0(SnugEncodedPage);
    page->texture = encoded;
    page->format = texture.format;
    page->premultiplied = encoder.options.premultiplied;
    page->file = snug_texture_write(encoded, texture.container, &page->alpha_file);
    snug_texture_share_files(encoded, page->file, page->alpha_file);
    snug_cache_put(cache, key, page, 2 * snug_encoded_page_file_bytes(page),
                   (GDestroyNotify)snug_encoded_page_unref);
    return page;
}

double
snug_atlas_try_region(SnugCache *cache, const SnugAtlas *atlas, const SnugRegion *region,
                      GCancellable *cancellable)
{
    SnugPageEncoder encoder = new_encoder(cache, atlas, atlas->textures.items[0].format,
                                          atlas->plan->settings.targets.items[0], cancellable);
    return snug_cells_try_region(&encoder, region);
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
