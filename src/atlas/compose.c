/* Regions to a page's pixels. */
#include "atlas/compose.h"

#include "atlas/spacing.h"
#include "base/parallel.h"
#include "project/rules.h"

enum { REGIONS_PER_STEP = 16 };

typedef struct {
    const SnugAtlas *atlas;
    const GArray *regions;
    SnugAlphaMode alpha;
    SnugImage *image;
    SnugRect window; /* the part of the page that the image shows */
} Job;

static SnugRect
in_window(const Job *job, SnugRect rect)
{
    return (SnugRect){rect.x - job->window.x, rect.y - job->window.y, rect.width, rect.height};
}

/* Where the frame's image goes, since it may be smaller than the kept box that is placed and turned. */
static SnugRect
image_place(const SnugFrame *frame, const SnugRegion *region)
{
    SnugRect box = frame->image_box;
    int left = box.x - frame->kept.x, right = frame->kept.width - left - box.width;
    int top = box.y - frame->kept.y, bottom = frame->kept.height - top - box.height;
    if (region->turn == SNUG_TURN_CLOCKWISE)
        return (SnugRect){region->rect.x + bottom, region->rect.y + left};
    if (region->turn == SNUG_TURN_ANTICLOCKWISE)
        return (SnugRect){region->rect.x + top, region->rect.y + right};
    return (SnugRect){region->rect.x + left, region->rect.y + top};
}

static void
draw_region(const Job *job, const SnugRegion *region)
{
    const SnugFrame *frame = snug_atlas_frame(job->atlas, region->frame);
    if (!frame->image)
        return;
    SnugRect place = in_window(job, image_place(frame, region));
    snug_image_blit(job->image, place.x, place.y, frame->image, snug_image_bounds(frame->image),
                    region->turn);
    snug_image_extrude(job->image, in_window(job, region->rect), snug_settings_extrude(frame->settings));
    if (job->alpha == SNUG_ALPHA_MODE_BLEED)
        snug_image_bleed(job->image,
                         snug_image_clip(job->image, in_window(job, snug_atlas_cell(job->atlas, region))),
                         SNUG_BLEED_REACH);
}

static void
draw_regions(guint step, gpointer data)
{
    const Job *job = data;
    for (guint i = step * REGIONS_PER_STEP; i < MIN((step + 1) * REGIONS_PER_STEP, job->regions->len); i++)
        draw_region(job, snug_atlas_region(job->atlas, g_array_index(job->regions, guint, i)));
}

static SnugImage *
finish(const Job *job)
{
    if (job->alpha == SNUG_ALPHA_MODE_PREMULTIPLY)
        snug_image_premultiply(job->image);
    return job->image;
}

SnugImage *
snug_atlas_compose(const SnugAtlas *atlas, guint index, SnugAlphaMode alpha)
{
    const SnugPage *page = snug_atlas_page(atlas, index);
    Job job = {atlas, page->regions, alpha, snug_image_new(page->size.width, page->size.height)};
    snug_parallel_for((page->regions->len + REGIONS_PER_STEP - 1) / REGIONS_PER_STEP, draw_regions, &job);
    return finish(&job);
}

SnugImage *
snug_atlas_compose_region(const SnugAtlas *atlas, const SnugRegion *region, SnugRect window,
                          SnugAlphaMode alpha)
{
    Job job = {atlas, NULL, alpha, snug_image_new(window.width, window.height), window};
    draw_region(&job, region);
    return finish(&job);
}

SnugImage *
snug_atlas_compose_territory(const SnugAtlas *atlas, const SnugRegion *region, SnugAlphaMode alpha)
{
    return snug_atlas_compose_region(atlas, region, snug_atlas_territory(atlas, region), alpha);
}
