#include "atlas/spacing.h"

#include "project/rules.h"

static int
common_multiple(int a, int b)
{
    return a / snug_common_divisor(a, MAX(b, 1)) * MAX(b, 1);
}

static int
largest_power_of_two(int limit)
{
    int power = 1;
    while (2 * power <= limit)
        power *= 2;
    return power;
}

static gboolean
needs_square_mipmaps(const SnugSettings *settings, const SnugTextureFormat *format)
{
    for (guint i = 0; settings->mipmaps && format->family == SNUG_FAMILY_RAW && i < settings->targets.count;
         i++)
        if (settings->targets.items[i]->loader->square_raw_mipmaps)
            return TRUE;
    return FALSE;
}

SnugPackOptions
snug_atlas_choose_pack_options(const SnugAtlas *atlas)
{
    const SnugSettings *settings = &atlas->plan->settings;
    SnugPackOptions options = {.max_size = snug_settings_max_size(settings, atlas->scale),
                               .page_rule = settings->page_rule,
                               .square = settings->square,
                               .multiple = {1, 1},
                               .padding = MAX(settings->padding, 2 * snug_settings_extrude(settings)),
                               .border = settings->border,
                               .block = atlas->textures.items[0].format->block,
                               .layout = settings->layout,
                               .effort = settings->effort};
    for (guint i = 0; i < atlas->textures.count; i++) {
        const SnugTextureFormat *format = atlas->textures.items[i].format;
        options.multiple.width = common_multiple(options.multiple.width, format->multiple.width);
        options.multiple.height = common_multiple(options.multiple.height, format->multiple.height);
        options.padding = MAX(options.padding, format->min_padding);
        options.border = MAX(options.border, format->min_padding / 2);
        options.centres |= format->min_padding > 0;
        options.square |= format->pot_square || needs_square_mipmaps(settings, format);
        if (format->pot_square && options.page_rule == SNUG_PAGE_ANY)
            options.page_rule = SNUG_PAGE_POT;
        if (format->pot_square)
            options.max_size.width = options.max_size.height =
                largest_power_of_two(MIN(options.max_size.width, options.max_size.height));
    }
    /* Between blocks, half of the padding goes to each side. */
    if (options.block.width * options.block.height > 1)
        options.padding = snug_round_up(options.padding, 2);
    options.halo = options.padding / 2;
    return options;
}

int
snug_frame_extra_room(const SnugAtlas *atlas, const SnugFrame *frame)
{
    return MAX(snug_settings_extrude(frame->settings) - atlas->pack_options.halo, 0);
}

static SnugRect
page_bounds(const SnugAtlas *atlas, const SnugRegion *region)
{
    SnugSize page = snug_atlas_page(atlas, region->page)->size;
    return (SnugRect){0, 0, page.width, page.height};
}

SnugRect
snug_atlas_cell(const SnugAtlas *atlas, const SnugRegion *region)
{
    SnugSize block = atlas->pack_options.block;
    int reach =
        atlas->pack_options.halo + snug_frame_extra_room(atlas, snug_atlas_frame(atlas, region->frame));
    SnugRect halo = snug_rect_grow(region->rect, reach), page = page_bounds(atlas, region);
    int left = MAX(halo.x, 0) / block.width * block.width, top = MAX(halo.y, 0) / block.height * block.height;
    int right = snug_round_up(halo.x + halo.width, block.width);
    int bottom = snug_round_up(halo.y + halo.height, block.height);
    /* A sprite that spans its page, such as a backdrop, would only be harmed by padding that is not there. */
    return (SnugRect){left, top, (halo.x < 0 ? MIN(right, page.width) : right) - left,
                      (halo.y < 0 ? MIN(bottom, page.height) : bottom) - top};
}

SnugRect
snug_atlas_territory(const SnugAtlas *atlas, const SnugRegion *region)
{
    return snug_rect_intersect(snug_atlas_cell(atlas, region), page_bounds(atlas, region));
}

SnugPackItem
snug_frame_pack_item(const SnugAtlas *atlas, const SnugFrame *frame)
{
    int room = 2 * snug_frame_extra_room(atlas, frame);
    return (SnugPackItem){.width = frame->kept.width + room,
                          .height = frame->kept.height + room,
                          .may_rotate = frame->settings->rotate && !snug_frame_is_rigid(frame)};
}
