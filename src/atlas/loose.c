/* Frames that are exported as files of their own. */
#include "atlas/encode.h"

#include "base/parallel.h"
#include "image/png-write.h"
#include "project/rules.h"

typedef struct {
    SnugCache *cache;
    GPtrArray *frames;
    gsize *sizes;
    GCancellable *cancellable;
} Weighing;

static SnugAlphaMode
loose_alpha(const SnugFrame *frame)
{
    return snug_settings_alpha(frame->settings, snug_texture_format_find("png"));
}

GBytes *
snug_frame_encode_loose(const SnugFrame *frame, GCancellable *cancellable)
{
    g_autoptr(SnugImage) image = snug_frame_draw(frame);
    SnugAlphaMode alpha = loose_alpha(frame);
    if (alpha == SNUG_ALPHA_MODE_BLEED)
        snug_image_bleed(image, snug_image_bounds(image), SNUG_BLEED_REACH);
    else if (alpha == SNUG_ALPHA_MODE_PREMULTIPLY)
        snug_image_premultiply(image);
    return snug_png_write(image, &(SnugPngOptions){.effort = frame->settings->effort}, cancellable);
}

static void
weigh_frame(guint index, gpointer data)
{
    const Weighing *weighing = data;
    const SnugFrame *frame = weighing->frames->pdata[index];
    SnugHash key = SNUG_STAGE_KEY("loose size", frame->image_hash, frame->image_box.x, frame->image_box.y,
                                  frame->canvas.width, frame->canvas.height, loose_alpha(frame),
                                  frame->settings->effort);
    gsize *known = snug_cache_get(weighing->cache, key);
    if (!known) {
        g_autoptr(GBytes) file = g_cancellable_is_cancelled(weighing->cancellable)
                                     ? NULL
                                     : snug_frame_encode_loose(frame, weighing->cancellable);
        if (!file)
            return;
        known = g_atomic_rc_box_dup(sizeof *known, &(gsize){g_bytes_get_size(file)});
        snug_cache_put(weighing->cache, key, known, sizeof *known, g_atomic_rc_box_release);
    }
    weighing->sizes[index] = *known;
    g_atomic_rc_box_release(known);
}

guint64
snug_atlas_loose_file_bytes(SnugCache *cache, const SnugAtlas *atlas, GCancellable *cancellable)
{
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (guint i = 0; i < atlas->frames->len; i++)
        if (snug_atlas_frame(atlas, i)->is_loose)
            g_ptr_array_add(frames, snug_atlas_frame(atlas, i));
    g_autofree gsize *sizes = g_new0(gsize, frames->len + 1);
    snug_parallel_for(frames->len, weigh_frame, &(Weighing){cache, frames, sizes, cancellable});
    guint64 bytes = 0;
    for (guint i = 0; i < frames->len; i++)
        bytes += sizes[i];
    return bytes;
}
