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
        options.square |= format->pot_square;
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

SnugRect
snug_atlas_territory(const SnugAtlas *atlas, const SnugRegion *region)
{
    SnugSize block = atlas->pack_options.block, page = snug_atlas_page(atlas, region->page)->size;
    int reach =
        atlas->pack_options.halo + snug_frame_extra_room(atlas, snug_atlas_frame(atlas, region->frame));
    SnugRect whole = {0, 0, page.width, page.height};
    SnugRect halo = snug_rect_intersect(snug_rect_grow(region->rect, reach), whole);
    int x = halo.x - halo.x % block.width, y = halo.y - halo.y % block.height;
    return snug_rect_intersect((SnugRect){x, y, snug_round_up(halo.x + halo.width, block.width) - x,
                                          snug_round_up(halo.y + halo.height, block.height) - y},
                               whole);
}

SnugPackItem
snug_frame_pack_item(const SnugAtlas *atlas, const SnugFrame *frame)
{
    int room = 2 * snug_frame_extra_room(atlas, frame);
    return (SnugPackItem){.width = frame->kept.width + room,
                          .height = frame->kept.height + room,
                          .may_rotate = frame->settings->rotate && !snug_frame_is_rigid(frame)};
}
