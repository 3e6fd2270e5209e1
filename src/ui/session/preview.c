#include "ui/session/preview.h"

#include "base/parallel.h"
#include "ui/session/job.h"

/* Ten pages of 2048 pixels. More are kept with less detail, and the canvas makes what it shows close up. */
static constexpr double MAX_PICTURED_AREA = 10 << 22;

typedef struct {
    SnugPreview *preview;
    const SnugPreview *earlier;
    double zoom; /* up to which the pictures are sharp */
    GCancellable *cancellable;
} Making;

static double
affordable_zoom(const SnugAtlas *atlas)
{
    double area = 0;
    for (guint i = 0; i < atlas->pages->len; i++)
        area += (double)snug_atlas_page(atlas, i)->size.width * snug_atlas_page(atlas, i)->size.height;
    double zoom = 1;
    while (area * zoom * zoom > MAX_PICTURED_AREA)
        zoom /= 2;
    return zoom;
}

SnugPicture *
snug_page_picture_new(const SnugAtlas *atlas, guint page, double zoom)
{
    g_autoptr(SnugImage) image = snug_atlas_compose(atlas, page, SNUG_ALPHA_MODE_CLEAR);
    return snug_picture_new_for_zoom(image, zoom);
}

static SnugPicture *
make_picture(const Making *making, guint page)
{
    const SnugAtlas *atlas = making->preview->atlas;
    const SnugPreview *earlier = making->earlier;
    for (guint i = 0; earlier && i < earlier->atlas->pages->len; i++)
        if (snug_hash_equal(&snug_atlas_page(earlier->atlas, i)->hash, &snug_atlas_page(atlas, page)->hash) &&
            snug_picture_is_sharp_at(earlier->pictures[i], making->zoom))
            return snug_picture_ref(earlier->pictures[i]);
    return snug_page_picture_new(atlas, page, making->zoom);
}

/* The first step makes the tree, and each of the others a page. */
static void
make_part(guint step, gpointer data)
{
    const Making *making = data;
    SnugPreview *preview = making->preview;
    if (g_cancellable_is_cancelled(making->cancellable))
        return;
    if (step == 0)
        preview->tree = snug_tree_new(preview->plan, preview->atlas);
    else
        preview->pictures[step - 1] = make_picture(making, step - 1);
}

SnugPreview *
snug_preview_new(GPtrArray *plans, SnugPlan *plan, SnugAtlas *atlas, const SnugPreview *earlier,
                 GCancellable *cancellable)
{
    g_autoptr(SnugPreview) preview = g_atomic_rc_box_new(SnugPreview);
    *preview = (SnugPreview){
        .plans = g_ptr_array_ref(plans),
        .plan = plan,
        .atlas = snug_atlas_ref(atlas),
        .is_partial = atlas->plan->sources->len < plan->sources->len,
        .pictures = g_new0(SnugPicture *, atlas->pages->len),
        .fill = snug_atlas_fill(atlas),
        .gpu_bytes = snug_atlas_gpu_bytes(atlas),
        .loose = snug_atlas_loose_cost(atlas),
    };
    snug_parallel_for(1 + atlas->pages->len, make_part,
                      &(Making){preview, earlier, affordable_zoom(atlas), cancellable});
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&preview);
}

SnugPreview *
snug_preview_ref(SnugPreview *preview)
{
    return g_atomic_rc_box_acquire(preview);
}

static void
clear_preview(gpointer data)
{
    SnugPreview *preview = data;
    for (guint i = 0; i < preview->atlas->pages->len; i++)
        g_clear_pointer(&preview->pictures[i], snug_picture_unref);
    g_free(preview->pictures);
    g_clear_pointer(&preview->tree, snug_tree_free);
    snug_atlas_unref(preview->atlas);
    g_ptr_array_unref(preview->plans);
}

void
snug_preview_unref(SnugPreview *preview)
{
    g_atomic_rc_box_release_full(preview, clear_preview);
}

void
snug_preview_replace(SnugPreview **field, SnugPreview *preview)
{
    SnugPreview *old = *field;
    *field = preview ? snug_preview_ref(preview) : NULL;
    snug_release_in_background(old, (GDestroyNotify)snug_preview_unref);
}

const SnugNode *
snug_preview_find_node(const SnugPreview *preview, const char *key)
{
    int index = snug_tree_find(preview->tree, key);
    return index < 0 ? NULL : snug_tree_node(preview->tree, index);
}
