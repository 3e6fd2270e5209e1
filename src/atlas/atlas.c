#include "atlas/recommend.h"
#include "atlas/stages.h"

static GArray *
array_of(gsize element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, (guint)element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static SnugAtlas *
atlas_new(SnugPlan *plan, int scale)
{
    SnugAtlas *atlas = g_atomic_rc_box_new0(SnugAtlas);
    atlas->plan = snug_plan_ref(plan);
    atlas->scale = scale;
    atlas->regions = array_of(sizeof(SnugRegion), NULL);
    atlas->pages = array_of(sizeof(SnugPage), (GDestroyNotify)snug_page_clear);
    atlas->problems = snug_problems_new();
    atlas->owned = g_ptr_array_new_with_free_func(g_free);
    return atlas;
}

SnugAtlas *
snug_atlas_ref(SnugAtlas *atlas)
{
    return g_atomic_rc_box_acquire(atlas);
}

static void
clear_atlas(gpointer data)
{
    SnugAtlas *atlas = data;
    g_array_unref(atlas->frames);
    g_array_unref(atlas->clips);
    g_array_unref(atlas->regions);
    g_array_unref(atlas->pages);
    g_ptr_array_unref(atlas->problems);
    g_ptr_array_unref(atlas->owned);
    g_clear_pointer(&atlas->base, snug_atlas_unref);
    snug_plan_unref(atlas->plan);
}

void
snug_atlas_unref(SnugAtlas *atlas)
{
    g_atomic_rc_box_release_full(atlas, clear_atlas);
}

SnugAtlas *
snug_atlas_load(SnugCache *cache, SnugPlan *plan, int scale, GCancellable *cancellable)
{
    g_autoptr(SnugAtlas) atlas = atlas_new(plan, scale);
    atlas->frames = array_of(sizeof(SnugFrame), (GDestroyNotify)snug_frame_clear);
    atlas->clips = array_of(sizeof(SnugClip), (GDestroyNotify)snug_clip_clear);
    snug_problems_append(atlas->problems, plan->problems);
    if (!snug_stage_frames(cache, atlas, cancellable))
        return NULL;
    snug_stage_clips(atlas);
    snug_stage_check_frames(atlas);
    return g_steal_pointer(&atlas);
}

SnugAtlas *
snug_atlas_rearrange(SnugCache *cache, SnugAtlas *other, const SnugTextureList *textures,
                     GCancellable *cancellable)
{
    SnugAtlas *base = other->base ? other->base : other;
    g_autoptr(SnugAtlas) atlas = atlas_new(base->plan, base->scale);
    atlas->base = snug_atlas_ref(base);
    atlas->inputs = base->inputs;
    atlas->textures = *textures;
    atlas->frames =
        g_array_append_vals(array_of(sizeof(SnugFrame), NULL), base->frames->data, base->frames->len);
    atlas->clips = g_array_ref(base->clips);
    snug_problems_append(atlas->problems, base->problems);
    snug_stage_check_textures(atlas);
    if (!snug_stage_layout(cache, atlas, cancellable))
        return NULL;
    snug_stage_check_clips(atlas);
    return g_steal_pointer(&atlas);
}

SnugAtlas *
snug_atlas_build(SnugCache *cache, SnugPlan *plan, int scale, GCancellable *cancellable)
{
    SnugTextureList textures = plan->settings.textures;
    if (textures.count == 0 && !snug_recommend(cache, plan, &textures, cancellable))
        return NULL;
    g_autoptr(SnugAtlas) loaded = snug_atlas_load(cache, plan, scale, cancellable);
    return loaded ? snug_atlas_rearrange(cache, loaded, &textures, cancellable) : NULL;
}

double
snug_atlas_fill(const SnugAtlas *atlas)
{
    double gap = atlas->pack_options.padding, taken = 0, whole = 0;
    for (guint i = 0; i < atlas->regions->len; i++)
        taken += (snug_atlas_region(atlas, i)->rect.width + gap) *
                 (snug_atlas_region(atlas, i)->rect.height + gap);
    for (guint i = 0; i < atlas->pages->len; i++)
        whole +=
            (snug_atlas_page(atlas, i)->size.width + gap) * (snug_atlas_page(atlas, i)->size.height + gap);
    return whole > 0 ? taken / whole : 0;
}
