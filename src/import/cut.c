#include "import/cut.h"

#include <math.h>

static guint
triangle_count(const SnugSheetFrame *frame)
{
    return frame->triangles ? frame->triangles->len / 3 : 0;
}

static const SnugPoint *
triangle_at(const SnugSheetFrame *frame, guint index)
{
    return &g_array_index(frame->triangles, SnugPoint, 3 * (gsize)index);
}

static SnugRect
triangle_box(const SnugPoint *corners, SnugSize canvas)
{
    SnugRect box = {};
    for (int i = 0; i < 3; i++)
        box = snug_rect_union(box, (SnugRect){(int)floor(corners[i].x), (int)floor(corners[i].y), 1, 1});
    return snug_rect_intersect(box, (SnugRect){0, 0, canvas.width, canvas.height});
}

guint64
snug_cut_frame_cost(const SnugSheetFrame *frame)
{
    guint64 cost = (guint64)frame->source.width * (guint64)frame->source.height;
    for (guint i = 0; i < triangle_count(frame); i++) {
        SnugRect box = triangle_box(triangle_at(frame, i), frame->source);
        cost += 1 + (guint64)box.width * (guint64)box.height;
    }
    return cost;
}

/* As on a GPU, a pixel belongs to a triangle that holds its centre. */
static void
copy_triangle(SnugImage *target, const SnugImage *source, const SnugPoint *corners)
{
    SnugRect box = triangle_box(corners, (SnugSize){source->width, source->height});
    for (int y = box.y; y < box.y + box.height; y++) {
        double centre = y + 0.5, left = box.x + box.width, right = box.x;
        for (int i = 0; i < 3; i++) {
            SnugPoint a = corners[i], b = corners[(i + 1) % 3];
            if ((a.y <= centre) == (b.y <= centre))
                continue;
            double x = a.x + (b.x - a.x) * (centre - a.y) / (b.y - a.y);
            left = MIN(left, x);
            right = MAX(right, x);
        }
        int first = MAX((int)ceil(left - 0.5), box.x);
        int end = MIN((int)floor(right + 0.5), box.x + box.width);
        if (first < end)
            memcpy(snug_image_at(target, first, y), snug_image_at(source, first, y),
                   4 * (gsize)(end - first));
    }
}

SnugImage *
snug_cut_frame(const SnugImage *page, const SnugSheetFrame *frame, GError **error)
{
    static const SnugTurn turn_back[] = {
        [SNUG_TURN_NONE] = SNUG_TURN_NONE,
        [SNUG_TURN_CLOCKWISE] = SNUG_TURN_ANTICLOCKWISE,
        [SNUG_TURN_ANTICLOCKWISE] = SNUG_TURN_CLOCKWISE,
    };
    g_autoptr(SnugImage) sprite = snug_image_try_new(frame->source.width, frame->source.height, error);
    if (!sprite)
        return NULL;
    if (frame->rect.width > 0 && frame->rect.height > 0)
        snug_image_blit(sprite, frame->trim_x, frame->trim_y, page, snug_sheet_frame_footprint(frame),
                        turn_back[frame->turn]);
    if (!frame->triangles)
        return g_steal_pointer(&sprite);

    SnugImage *shape = snug_image_try_new(sprite->width, sprite->height, error);
    for (guint i = 0; shape && i < triangle_count(frame); i++)
        copy_triangle(shape, sprite, triangle_at(frame, i));
    return shape;
}
