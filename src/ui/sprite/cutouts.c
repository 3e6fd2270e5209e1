#include "ui/sprite/cutouts.h"

#include "atlas/encode.h"
#include "atlas/measure.h"
#include "project/rules.h"
#include "ui/session/job.h"

#include <math.h>

/* Pictures start on this lattice of the canvas, so that the still parts of a clip are reduced alike. */
enum { LATTICE = 16 };

static void
free_cutout(gpointer data)
{
    g_autofree SnugCutout *cutout = data;
    g_clear_pointer(&cutout->picture, snug_picture_unref);
}

static SnugCutouts *
cutouts_new(SnugCache *cache, SnugAtlas *atlas, SnugTextureChoice texture)
{
    SnugCutouts cutouts = {snug_cache_ref(cache), snug_atlas_ref(atlas), texture,
                           g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_cutout)};
    return g_atomic_rc_box_dup(sizeof cutouts, &cutouts);
}

static void
add_frame(SnugCutouts *self, const SnugFrame *frame)
{
    SnugPoint corner = {frame->kept.x % LATTICE, frame->kept.y % LATTICE};
    SnugRect box = {frame->kept.x - (int)corner.x, frame->kept.y - (int)corner.y,
                    snug_round_up(frame->kept.width + (int)corner.x, LATTICE),
                    snug_round_up(frame->kept.height + (int)corner.y, LATTICE)};
    g_hash_table_insert(self->by_key, frame->key,
                        g_memdup2(&(SnugCutout){frame, NULL, box}, sizeof(SnugCutout)));
}

static void
clear_cutouts(gpointer data)
{
    SnugCutouts *self = data;
    g_clear_error(&self->error);
    g_hash_table_unref(self->by_key);
    snug_atlas_unref(self->atlas);
    snug_cache_unref(self->cache);
}

static void
cutouts_unref(gpointer cutouts)
{
    g_atomic_rc_box_release_full(cutouts, clear_cutouts);
}

/* With straight alpha. NULL if it is not to be had now. */
static SnugImage *
get_decoded_page(SnugCutouts *self, guint page, GCancellable *cancellable)
{
    const SnugSettings *settings = &self->atlas->plan->settings;
    SnugHash key = SNUG_STAGE_KEY(
        "decoded", snug_atlas_encoding_key(self->atlas, page, self->texture, settings->targets.items[0]), 0);
    SnugImage *image = snug_cache_get(self->cache, key);
    if (image || !self->may_encode || self->error)
        return image;
    image = snug_atlas_decode(self->cache, self->atlas, page, self->texture, cancellable, &self->error);
    if (!image)
        return NULL;
    if (snug_settings_alpha(settings, self->texture.format) == SNUG_ALPHA_MODE_PREMULTIPLY)
        snug_image_unpremultiply(image);
    snug_cache_put(self->cache, key, image, 4 * snug_image_area(image), (GDestroyNotify)snug_image_unref);
    return image;
}

static SnugImage *
cut_from_page(SnugCutouts *self, const SnugCutout *cutout, GCancellable *cancellable)
{
    static const SnugTurn back[] = {[SNUG_TURN_CLOCKWISE] = SNUG_TURN_ANTICLOCKWISE,
                                    [SNUG_TURN_ANTICLOCKWISE] = SNUG_TURN_CLOCKWISE};
    const SnugRegion *region = snug_atlas_region(self->atlas, cutout->frame->region);
    SnugRect rect = region->rect;
    gboolean is_lossy = !self->texture.format->lossless;
    g_autoptr(SnugImage) page = is_lossy ? get_decoded_page(self, region->page, cancellable) : NULL;
    if (!page) {
        SnugRect territory = snug_atlas_territory(self->atlas, region);
        page = snug_atlas_compose_territory(self->atlas, region, SNUG_ALPHA_MODE_CLEAR);
        rect.x -= territory.x;
        rect.y -= territory.y;
        self->is_draft |= is_lossy;
    }
    SnugImage *image = snug_image_new(cutout->box.width, cutout->box.height);
    snug_image_blit(image, cutout->frame->kept.x - cutout->box.x, cutout->frame->kept.y - cutout->box.y, page,
                    rect, back[region->turn]);
    return image;
}

static SnugImage *
cut_loose(const SnugCutout *cutout)
{
    g_autoptr(SnugImage) whole = snug_frame_draw(cutout->frame);
    return snug_image_crop(whole, cutout->box);
}

static void
cut(gpointer data, GCancellable *cancellable)
{
    SnugCutouts *self = data;
    GHashTableIter iter;
    gpointer value = NULL;
    g_hash_table_iter_init(&iter, self->by_key);
    while (!g_cancellable_is_cancelled(cancellable) && g_hash_table_iter_next(&iter, NULL, &value)) {
        SnugCutout *cutout = value;
        g_autoptr(SnugImage) image =
            cutout->frame->region >= 0 ? cut_from_page(self, cutout, cancellable) : cut_loose(cutout);
        cutout->picture = snug_picture_new(image);
    }
}

static void finish(gpointer owner, gpointer data);

static const SnugJob job = {cut, finish, cutouts_unref};

static void
finish(gpointer owner, gpointer data)
{
    SnugCutter *cutter = owner;
    const SnugCutouts *made = data;
    snug_release_in_background(cutter->cutouts, cutouts_unref);
    cutter->cutouts = g_atomic_rc_box_acquire(data);
    if (made->is_draft && !made->may_encode) {
        SnugCutouts *exact = cutouts_new(made->cache, made->atlas, made->texture);
        exact->may_encode = TRUE;
        GHashTableIter iter;
        gpointer cutout = NULL;
        g_hash_table_iter_init(&iter, made->by_key);
        while (g_hash_table_iter_next(&iter, NULL, &cutout))
            add_frame(exact, ((SnugCutout *)cutout)->frame);
        snug_job_start(&cutter->job, &job, cutter, exact);
    }
    cutter->changed(cutter->owner);
}

void
snug_cutter_start(SnugCutter *cutter, SnugSession *session, const GArray *frames, guint texture)
{
    SnugAtlas *atlas = snug_session_get_preview(session)->atlas;
    SnugCutouts *cutouts =
        cutouts_new(snug_session_get_cache(session), atlas, atlas->textures.items[texture]);
    for (guint i = 0; i < frames->len; i++)
        add_frame(cutouts, snug_atlas_frame(atlas, g_array_index(frames, guint, i)));
    snug_job_start(&cutter->job, &job, cutter, cutouts);
}

void
snug_cutter_stop(SnugCutter *cutter)
{
    snug_job_cancel(&cutter->job);
    snug_release_in_background(g_steal_pointer(&cutter->cutouts), cutouts_unref);
}

const SnugCutout *
snug_cutter_find(const SnugCutter *cutter, const char *key)
{
    return cutter->cutouts ? g_hash_table_lookup(cutter->cutouts->by_key, key) : NULL;
}

void
snug_cutout_paint(const SnugCutout *cutout, cairo_t *cr, SnugPoint corner, double zoom)
{
    /* Only the canvas's corner is rounded: trimmed boxes differ, and rounding those would shake the picture.
     */
    cairo_save(cr);
    cairo_translate(cr, round(corner.x) + cutout->box.x * zoom, round(corner.y) + cutout->box.y * zoom);
    snug_picture_paint(cutout->picture, cr, (SnugPoint){}, zoom);
    cairo_restore(cr);
}
