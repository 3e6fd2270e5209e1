#include "visit.h"

#include "runtime/snugrt-private.h"

#include <stdlib.h>

static void
require(bool condition)
{
    if (!condition)
        abort();
}

static void
touch(void *sum, const char *text)
{
    *(volatile size_t *)sum += text ? strlen(text) : 0;
}

static void
visit_frame(const SnugrtSheet *sheet, uint32_t index)
{
    SnugrtFrame frame = snugrt_sheet_frame(sheet, index);
    require(snugrt_sheet_find_frame(sheet, frame.name) <= index);
    SnugrtQuad quads[10] = {snugrt_frame_quad(&frame)};
    size_t count = 1 + snugrt_frame_nine_slice(&frame, 100, 3, quads + 1);
    for (size_t i = 0; i < 4 * count; i++) {
        SnugrtCorner corner = quads[i / 4].corners[i % 4];
        require(corner.u >= 0 && corner.u <= 1 && corner.v >= 0 && corner.v <= 1);
    }
}

static void
visit_sheet(const SnugrtSheet *sheet)
{
    size_t sum = 0;
    for (uint32_t i = 0; i < sheet->page_count; i++) {
        SnugrtPage page = snugrt_sheet_page(sheet, i);
        for (uint32_t k = 0; k < page.texture_count; k++) {
            SnugrtTexture texture = snugrt_sheet_texture(sheet, page.first_texture + k);
            const char *texts[] = {page.name, texture.file, texture.alpha_file, texture.format,
                                   texture.container};
            for (size_t t = 0; t < SNUGRT_COUNT(texts); t++)
                touch(&sum, texts[t]);
        }
    }
    for (uint32_t i = 0; i < sheet->frame_count; i++)
        visit_frame(sheet, i);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        SnugrtPlayer player;
        snugrt_player_start(&player, sheet, i, "start");
        snugrt_player_advance(&player, 1e6, touch, &sum);
        require(player.frame < sheet->frame_count && snugrt_sheet_find_clip(sheet, player.clip.name) <= i);
    }
    for (uint32_t i = 0; i < sheet->emitter_count; i++) {
        SnugrtEmitter emitter = snugrt_sheet_emitter(sheet, i);
        require(emitter.frame < sheet->frame_count && snugrt_sheet_find_emitter(sheet, emitter.name) <= i);
        snugrt_sheet_emitter_number(sheet, i, "speed", 0);
        for (uint32_t k = 0; k < emitter.property_count; k++)
            touch(&sum, snugrt_sheet_property(sheet, emitter.first_property + k).text);
    }
}

static void
store_u32(uint8_t *at, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

void
visit_seal(uint8_t *bytes, size_t size)
{
    if (size < SNUGRT_HEADER_SIZE)
        return;
    store_u32(bytes + SNUGRT_SIZE_AT, (uint32_t)size);
    store_u32(bytes + SNUGRT_CHECKSUM_AT, snugrt_hash(bytes + SNUGRT_SIZE_AT, size - SNUGRT_SIZE_AT));
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    SnugrtImage image;
    snugrt_image_open(&image, bytes, size);
    for (uint32_t i = 0; i < image.level_count; i++) {
        SnugrtLevel level = image.levels[i];
        require(level.bytes > bytes && level.byte_count <= size - (size_t)(level.bytes - bytes));
    }

    uint8_t *sealed = malloc(SNUGRT_MAX(size, 1));
    require(sealed != NULL);
    visit_seal(memcpy(sealed, bytes, size), size);
    SnugrtSheet sheet;
    if (snugrt_sheet_open(&sheet, sealed, size) == SNUGRT_OK)
        visit_sheet(&sheet);
    free(sealed);
    return 0;
}
