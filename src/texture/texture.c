#include "texture/cell.h"
#include "texture/codec.h"
#include "texture/texture-private.h"

SnugTexture *
snug_texture_new(SnugSize size, const SnugTextureFormat *format, const SnugEncodeOptions *options)
{
    SnugTexture *texture = g_new0(SnugTexture, 1);
    texture->colour = (SnugPlane){format, size, .effort = options->effort};
    texture->alpha = texture->colour;
    texture->colour.premultiplied = options->premultiplied;
    texture->stack_alpha = options->stack_alpha && format->alpha == SNUG_ALPHA_PLANE;
    return texture;
}

static gboolean
add_level(SnugPlane *plane, const SnugEncoding *encoding, GError **error)
{
    GBytes *level = encoding->format->codec->encode(encoding, error);
    if (level)
        plane->levels[plane->level_count++] = level;
    if (error && *error)
        return FALSE;
    return !g_cancellable_set_error_if_cancelled(encoding->cancellable, error) && level;
}

static gboolean
add_planes(SnugTexture *texture, SnugEncoding encoding, GError **error)
{
    if (!add_level(&texture->colour, &encoding, error))
        return FALSE;
    encoding.alpha_plane = TRUE;
    return encoding.format->alpha != SNUG_ALPHA_PLANE || add_level(&texture->alpha, &encoding, error);
}

/* Rounds inwards, so that the sprites still do not overlap. */
static SnugRect
halve_rect(SnugRect box)
{
    int x = (box.x + 1) / 2, y = (box.y + 1) / 2;
    return (SnugRect){x, y, MAX((box.x + box.width) / 2 - x, 0), MAX((box.y + box.height) / 2 - y, 0)};
}

gboolean
snug_texture_add_mipmaps(SnugTexture *texture, const SnugImage *page, const SnugEncodeOptions *options,
                         GCancellable *cancellable, GError **error)
{
    SnugEncoding encoding = {page, texture->colour.format, FALSE, *options, cancellable};
    if (encoding.format->family == SNUG_FAMILY_IMAGE || texture->stack_alpha)
        return TRUE;
    g_autoptr(SnugImage) level = NULL;
    g_autofree SnugRect *sprites =
        g_memdup2(encoding.options.sprites, encoding.options.sprite_count * sizeof(SnugRect));
    encoding.options.sprites = sprites;

    while (texture->colour.level_count < snug_mipmap_count(texture->colour.size)) {
        g_autoptr(SnugImage) larger = level;
        level = snug_mipmap_halve(encoding.image, encoding.options.premultiplied);
        encoding.image = level;
        for (guint i = 0; i < encoding.options.sprite_count; i++)
            sprites[i] = halve_rect(sprites[i]);
        if (!add_planes(texture, encoding, error))
            return FALSE;
    }
    return TRUE;
}

SnugTexture *
snug_texture_encode(const SnugImage *page, const SnugTextureFormat *format, const SnugEncodeOptions *options,
                    GCancellable *cancellable, GError **error)
{
    SnugEncoding encoding = {page, format, FALSE, *options, cancellable};
    g_autoptr(SnugBlockCache) own_cache = options->cache ? NULL : snug_block_cache_new();
    if (own_cache)
        encoding.options.cache = own_cache;

    g_autoptr(SnugTexture) texture = snug_texture_new((SnugSize){page->width, page->height}, format, options);
    if (!add_planes(texture, encoding, error) ||
        (options->mipmaps && !snug_texture_add_mipmaps(texture, page, &encoding.options, cancellable, error)))
        return NULL;
    return g_steal_pointer(&texture);
}

void
snug_texture_free(SnugTexture *texture)
{
    for (int i = 0; i < SNUG_MAX_LEVELS; i++) {
        g_bytes_unref(texture->colour.levels[i]);
        g_bytes_unref(texture->alpha.levels[i]);
    }
    g_free(texture);
}

static SnugImage *
decode_plane(const SnugPlane *plane, GError **error)
{
    return plane->format->codec->decode(plane->levels[0], plane->format, plane->size, error);
}

SnugImage *
snug_texture_decode(const SnugTexture *texture, GError **error)
{
    g_autoptr(SnugImage) image = decode_plane(&texture->colour, error);
    if (!image || !texture->alpha.level_count)
        return g_steal_pointer(&image);

    g_autoptr(SnugImage) alpha = decode_plane(&texture->alpha, error);
    if (!alpha)
        return NULL;
    snug_image_take_alpha(image, alpha->pixels);
    return g_steal_pointer(&image);
}

/* Blocks are stored row by row, so one plane's simply follow the other's. */
static GBytes *
write_stacked(const SnugTexture *texture, SnugContainer container)
{
    GByteArray *blocks = g_byte_array_new();
    snug_append_bytes(blocks, texture->colour.levels[0]);
    snug_append_bytes(blocks, texture->alpha.levels[0]);
    g_autoptr(GBytes) level = g_byte_array_free_to_bytes(blocks);

    SnugPlane both = texture->colour;
    both.size.height = 2 * snug_round_up(both.size.height, both.format->block.height);
    both.levels[0] = level;
    return snug_container_write(container, &both);
}

GBytes *
snug_texture_write(const SnugTexture *texture, SnugContainer container, GBytes **alpha_file)
{
    if (container == SNUG_CONTAINER_USUAL)
        container = snug_container_default(texture->colour.format);
    if (alpha_file) {
        gboolean separate = texture->alpha.level_count && !texture->stack_alpha;
        *alpha_file = separate ? snug_container_write(container, &texture->alpha) : NULL;
    }
    return texture->stack_alpha ? write_stacked(texture, container)
                                : snug_container_write(container, &texture->colour);
}

static void
share_file(SnugPlane *plane, GBytes *file)
{
    gsize size = plane->level_count == 1 && file ? g_bytes_get_size(plane->levels[0]) : 0;
    if (size == 0 || g_bytes_get_size(file) <= size)
        return;
    g_autoptr(GBytes) end = g_bytes_new_from_bytes(file, g_bytes_get_size(file) - size, size);
    if (g_bytes_equal(end, plane->levels[0])) {
        g_bytes_unref(plane->levels[0]);
        plane->levels[0] = g_steal_pointer(&end);
    }
}

void
snug_texture_share_files(SnugTexture *texture, GBytes *file, GBytes *alpha_file)
{
    share_file(&texture->colour, file);
    share_file(&texture->alpha, alpha_file);
}
