#include "atlas/cost.h"

#include "atlas/encode.h"

static guint64
next_power_of_two(int side)
{
    return side > 1 ? (guint64)1 << g_bit_storage((gulong)side - 1) : 1;
}

SnugLooseCost
snug_atlas_loose_cost(const SnugAtlas *atlas)
{
    SnugLooseCost cost = {};
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        SnugRatio factor = {atlas->scale, frame->source->settings->source_scale};
        SnugSize size = {snug_scale_length(frame->original.width, factor),
                         snug_scale_length(frame->original.height, factor)};
        cost.bytes += 4 * (guint64)size.width * (guint64)size.height;
        cost.pot_bytes += 4 * next_power_of_two(size.width) * next_power_of_two(size.height);
    }
    return cost;
}

/* Loose frames are PNG files whatever the pages are. */
static guint64
gpu_bytes(const SnugAtlas *atlas, gboolean mipmaps)
{
    SnugTextureChoice texture = snug_texture_with_container(atlas->textures.items[0],
                                                            atlas->plan->settings.targets.items[0], mipmaps);
    guint64 bytes = 0;
    for (guint i = 0; i < atlas->pages->len; i++)
        bytes += snug_texture_payload_bytes(texture, snug_atlas_page(atlas, i)->size, mipmaps);
    for (guint i = 0; i < atlas->frames->len; i++)
        if (snug_atlas_frame(atlas, i)->is_loose)
            bytes += snug_texture_gpu_bytes(snug_texture_format_find("png"),
                                            snug_atlas_frame(atlas, i)->canvas, mipmaps);
    return bytes;
}

guint64
snug_atlas_gpu_bytes(const SnugAtlas *atlas)
{
    return gpu_bytes(atlas, atlas->plan->settings.mipmaps);
}

SnugAtlas *
snug_atlas_for_format(SnugCache *cache, SnugAtlas *atlas, const SnugTextureFormat *format,
                      GCancellable *cancellable)
{
    const SnugTextureList *listed = &atlas->plan->settings.textures;
    SnugTextureList alone = {1, {{format}}};
    for (guint i = listed->count; i-- > 0;)
        if (listed->items[i].format == format)
            alone.items[0] = listed->items[i];
    return snug_atlas_rearrange(cache, atlas, &alone, cancellable);
}

static gboolean
has_room_for_all(const SnugAtlas *atlas)
{
    for (guint i = 0; i < atlas->frames->len; i++)
        if (snug_atlas_frame(atlas, i)->region < 0 && !snug_atlas_frame(atlas, i)->is_loose)
            return FALSE;
    return TRUE;
}

SnugFormatCost
snug_atlas_format_cost(const SnugAtlas *atlas)
{
    return (SnugFormatCost){atlas->textures.items[0].format, has_room_for_all(atlas), atlas->pages->len,
                            gpu_bytes(atlas, FALSE), gpu_bytes(atlas, TRUE)};
}

GArray *
snug_atlas_costs(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable)
{
    g_autoptr(GArray) costs = g_array_new(FALSE, FALSE, sizeof(SnugFormatCost));
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        const SnugTextureFormat *format = snug_texture_format_at(i);
        g_autoptr(SnugAtlas) arranged = g_cancellable_is_cancelled(cancellable)
                                            ? NULL
                                            : snug_atlas_for_format(cache, atlas, format, cancellable);
        if (!arranged)
            return NULL;
        SnugFormatCost cost = snug_atlas_format_cost(arranged);
        g_array_append_val(costs, cost);
    }
    return g_steal_pointer(&costs);
}

static void
check_budget(const SnugPlan *plan, int scale, guint64 bytes, guint64 budget, GFormatSizeFlags units,
             const char *format, GPtrArray *problems)
{
    if (budget == 0 || bytes <= budget)
        return;
    g_autofree char *percent = snug_scale_to_text(scale);
    g_autofree char *taken = g_format_size_full(bytes, units);
    g_autofree char *allowed = g_format_size_full(budget, units);
    snug_problems_add(problems, SNUG_PROBLEM_BUDGET, NULL, format, plan->name, percent, taken, allowed);
}

void
snug_check_budgets(const SnugPlan *plan, int scale, guint64 gpu_bytes, guint64 download_bytes,
                   GPtrArray *problems)
{
    check_budget(plan, scale, gpu_bytes, plan->settings.memory_budget, G_FORMAT_SIZE_IEC_UNITS,
                 _("“%s” at %s%% takes %s of memory, over its budget of %s"), problems);
    check_budget(plan, scale, download_bytes, plan->settings.download_budget, G_FORMAT_SIZE_DEFAULT,
                 _("“%s” at %s%% is a download of %s, over its budget of %s"), problems);
}
