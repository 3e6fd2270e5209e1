#include "ui/session/preview.h"

#include "base/parallel.h"
#include "ui/session/job.h"

typedef struct {
    SnugPreview *preview;
    const SnugPreview *earlier;
    GCancellable *cancellable;
} Making;

static SnugPicture *
find_picture(const SnugPreview *preview, const SnugPage *page)
{
    for (guint i = 0; preview && i < preview->atlas->pages->len; i++)
        if (snug_hash_equal(&snug_atlas_page(preview->atlas, i)->hash, &page->hash))
            return snug_picture_ref(preview->pictures[i]);
    return NULL;
}

static SnugPicture *
make_picture(const Making *making, guint page)
{
    const SnugAtlas *atlas = making->preview->atlas;
    SnugPicture *picture = find_picture(making->earlier, snug_atlas_page(atlas, page));
    if (picture)
        return picture;
    g_autoptr(SnugImage) image = snug_atlas_compose(atlas, page, SNUG_ALPHA_MODE_CLEAR);
    return snug_picture_new(image);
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
    snug_parallel_for(1 + atlas->pages->len, make_part, &(Making){preview, earlier, cancellable});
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
