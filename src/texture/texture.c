#include "texture/codec.h"

#include "image/decode.h"

struct SnugTexture {
    const SnugTextureFormat *format;
    SnugSize size;
    GBytes *data;
};

SnugTexture *
snug_texture_encode(const SnugImage *page, const SnugTextureFormat *format, const SnugEncodeOptions *options,
                    GCancellable *cancellable, GError **error)
{
    if (!format->codec) {
        snug_fail(error, SNUG_ERROR_REFUSED, "%s cannot be encoded", format->id);
        return NULL;
    }
    SnugEncoding encoding = {page, format, *options, cancellable};
    g_autoptr(GBytes) data = format->codec->encode(&encoding, error);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return NULL;
    SnugTexture *texture = g_atomic_rc_box_new(SnugTexture);
    *texture = (SnugTexture){format, {page->width, page->height}, g_steal_pointer(&data)};
    return texture;
}

SnugTexture *
snug_texture_ref(SnugTexture *texture)
{
    return g_atomic_rc_box_acquire(texture);
}

static void
clear_texture(gpointer data)
{
    g_bytes_unref(((SnugTexture *)data)->data);
}

void
snug_texture_unref(SnugTexture *texture)
{
    g_atomic_rc_box_release_full(texture, clear_texture);
}

SnugImage *
snug_texture_decode(const SnugTexture *texture, GError **error)
{
    return texture->format->codec->decode(texture->data, texture->format, texture->size, error);
}

GBytes *
snug_texture_write(const SnugTexture *texture, SnugContainer container, GBytes **alpha_file)
{
    if (alpha_file)
        *alpha_file = NULL;
    return g_bytes_ref(texture->data);
}

SnugImage *
snug_texture_read(GBytes *file, gboolean *premultiplied, GError **error)
{
    if (premultiplied)
        *premultiplied = FALSE;
    return snug_image_decode(file, error);
}
