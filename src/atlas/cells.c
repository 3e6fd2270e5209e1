#include "atlas/cells.h"

#include "atlas/compose.h"
#include "atlas/spacing.h"
#include "atlas/stages.h"
#include "base/parallel.h"
#include "project/rules.h"
#include "texture/cell.h"

typedef struct {
    const SnugPageEncoder *encoder;
    const GArray *regions;
    SnugLaidCell *cells;
} Job;

gboolean
snug_atlas_has_cells(const SnugAtlas *atlas, const SnugTextureFormat *format)
{
    const SnugPackOptions *layout = &atlas->pack_options;
    return format->block.width > 1 && layout->block.width % format->block.width == 0 &&
           layout->block.height % format->block.height == 0 && layout->padding >= format->min_padding;
}

static SnugAlphaMode
alpha_mode(const SnugPageEncoder *encoder)
{
    return snug_settings_alpha(&encoder->atlas->plan->settings, encoder->format);
}

/* NULL only if cancelled. */
static SnugCell *
get_cell(const SnugPageEncoder *encoder, const SnugRegion *region, SnugRect box)
{
    SnugHash look = snug_frame_hash(snug_atlas_frame(encoder->atlas, region->frame));
    SnugHash key = SNUG_STAGE_KEY(encoder->format->id, look, region->turn, region->rect.x - box.x,
                                  region->rect.y - box.y, box.width, box.height, alpha_mode(encoder),
                                  encoder->options.effort);
    SnugCell *cell = snug_cache_get(encoder->cache, key);
    if (cell || g_cancellable_is_cancelled(encoder->cancellable))
        return cell;
    g_autoptr(SnugImage) pixels = snug_atlas_compose_region(encoder->atlas, region, box, alpha_mode(encoder));
    cell = snug_cell_encode(pixels, encoder->format, &encoder->options, encoder->cancellable);
    if (cell)
        snug_cache_put(encoder->cache, key, cell, snug_cell_bytes(cell), (GDestroyNotify)snug_cell_unref);
    return cell;
}

static void
lay_region(guint index, gpointer data)
{
    const Job *job = data;
    const SnugRegion *region =
        snug_atlas_region(job->encoder->atlas, g_array_index(job->regions, guint, index));
    SnugRect box = snug_atlas_cell(job->encoder->atlas, region);
    job->cells[index] = (SnugLaidCell){get_cell(job->encoder, region, box), box.x, box.y};
}

SnugTexture *
snug_cells_encode_page(const SnugPageEncoder *encoder, guint page)
{
    const SnugPage *laid_out = snug_atlas_page(encoder->atlas, page);
    guint count = laid_out->regions->len;
    g_autofree SnugLaidCell *cells = g_new(SnugLaidCell, count + 1);
    snug_parallel_for(count, lay_region, &(Job){encoder, laid_out->regions, cells});
    SnugTexture *texture =
        g_cancellable_is_cancelled(encoder->cancellable)
            ? NULL
            : snug_texture_assemble(laid_out->size, encoder->format, &encoder->options, cells, count);
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&cells[i].cell, snug_cell_unref);
    return texture;
}

double
snug_cells_try_region(const SnugPageEncoder *encoder, const SnugRegion *region)
{
    SnugRect box = snug_atlas_cell(encoder->atlas, region), rect = region->rect;
    g_autoptr(SnugCell) cell = get_cell(encoder, region, box);
    if (!cell)
        return 0;
    SnugPackOptions rules = {.page_rule = encoder->format->pot_square ? SNUG_PAGE_POT : SNUG_PAGE_ANY,
                             .multiple = encoder->format->multiple};
    g_autoptr(SnugTexture) texture =
        snug_texture_assemble(snug_pack_page_size((SnugSize){box.width, box.height}, &rules), encoder->format,
                              &encoder->options, &(SnugLaidCell){cell}, 1);
    g_autoptr(SnugImage) decoded = snug_texture_decode(texture, NULL);
    g_autoptr(SnugImage) pixels = snug_atlas_compose_region(encoder->atlas, region, box, alpha_mode(encoder));
    SnugRect own = {rect.x - box.x, rect.y - box.y, rect.width, rect.height};
    return snug_texture_psnr(snug_texture_squared_error(pixels, decoded, own, encoder->options.premultiplied),
                             (guint64)rect.width * (guint64)rect.height);
}
