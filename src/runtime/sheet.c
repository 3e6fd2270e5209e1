/* The records of an .snb file, and finding them by name. */
#include "snugrt-private.h"

const SnugrtSectionKind snugrt_section_kinds[] = {
    [SNUGRT_SECTION_INFO] = {"INFO", 12, 1},
    [SNUGRT_SECTION_PAGES] = {"PAGE", 16, 1},
    [SNUGRT_SECTION_TEXTURES] = {"TXTR", 16, 4},
    [SNUGRT_SECTION_FRAMES] = {"FRAM", 56, 1},
    [SNUGRT_SECTION_INDEX] = {"INDX", SNUGRT_INDEX_RECORD_SIZE, 0},
    [SNUGRT_SECTION_CLIPS] = {"CLIP", 24, 1},
    [SNUGRT_SECTION_STEPS] = {"STEP", 16, 2},
    [SNUGRT_SECTION_EMITTERS] = {"EMIT", 16, 1},
    [SNUGRT_SECTION_PROPERTIES] = {"PROP", 20, 2},
    [SNUGRT_SECTION_TEXT] = {"TEXT", 1, 0},
};

_Static_assert(SNUGRT_COUNT(((SnugrtSheet *)0)->sections) == SNUGRT_SECTION_COUNT, "one for each kind");

static const char *
text(const SnugrtSheet *sheet, const uint8_t *at)
{
    return (const char *)sheet->sections[SNUGRT_SECTION_TEXT].records + snugrt_u32(at);
}

static const char *
text_or_null(const SnugrtSheet *sheet, const uint8_t *at)
{
    return *text(sheet, at) ? text(sheet, at) : NULL;
}

static double
real(const uint8_t *at)
{
    union {
        uint64_t bits;
        double value;
    } number = {snugrt_u64(at)};
    return number.value;
}

static SnugrtSize
size_at(const uint8_t *at)
{
    return (SnugrtSize){snugrt_u16(at), snugrt_u16(at + 2)};
}

void
snugrt_sheet_read_info(SnugrtSheet *sheet)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_INFO, 0);
    sheet->name = text(sheet, at);
    sheet->scale = snugrt_u32(at + 4);
    sheet->sampling = (SnugrtSampling)at[8];
    sheet->wrap = (SnugrtWrap)at[9];
    sheet->premultiplied = snugrt_u16(at + 10) & SNUGRT_SHEET_PREMULTIPLIED;
    sheet->mipmaps = snugrt_u16(at + 10) & SNUGRT_SHEET_MIPMAPS;
    sheet->page_count = sheet->sections[SNUGRT_SECTION_PAGES].count;
    sheet->frame_count = sheet->sections[SNUGRT_SECTION_FRAMES].count;
    sheet->clip_count = sheet->sections[SNUGRT_SECTION_CLIPS].count;
    sheet->emitter_count = sheet->sections[SNUGRT_SECTION_EMITTERS].count;
}

SnugrtPage
snugrt_sheet_page(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_PAGES, index);
    return (SnugrtPage){
        .name = text(sheet, at),
        .first_texture = snugrt_u32(at + 4),
        .texture_count = snugrt_u32(at + 8),
        .size = size_at(at + 12),
    };
}

SnugrtTexture
snugrt_sheet_texture(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_TEXTURES, index);
    return (SnugrtTexture){
        .file = text(sheet, at),
        .alpha_file = text_or_null(sheet, at + 4),
        .format = text(sheet, at + 8),
        .container = text_or_null(sheet, at + 12),
    };
}

SnugrtFrame
snugrt_sheet_frame(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_FRAMES, index);
    uint32_t page = snugrt_u32(at + 4);
    uint16_t flags = snugrt_u16(at + 26);
    return (SnugrtFrame){
        .name = text(sheet, at),
        .page = page,
        .page_size = snugrt_sheet_page(sheet, page).size,
        .scale = sheet->scale,
        .rect = {snugrt_u16(at + 8), snugrt_u16(at + 10), snugrt_u16(at + 12), snugrt_u16(at + 14)},
        .trim_x = snugrt_u16(at + 16),
        .trim_y = snugrt_u16(at + 18),
        .source = size_at(at + 20),
        .turn = (SnugrtTurn)snugrt_u16(at + 24),
        .has_pivot = flags & SNUGRT_FRAME_PIVOT,
        .has_nine_slice = flags & SNUGRT_FRAME_NINE_SLICE,
        .glyph = snugrt_u32(at + 28),
        .left = snugrt_u16(at + 32),
        .top = snugrt_u16(at + 34),
        .right = snugrt_u16(at + 36),
        .bottom = snugrt_u16(at + 38),
        .pivot_x = real(at + 40),
        .pivot_y = real(at + 48),
    };
}

SnugrtClip
snugrt_sheet_clip(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_CLIPS, index);
    return (SnugrtClip){
        .name = text(sheet, at),
        .first_step = snugrt_u32(at + 4),
        .step_count = snugrt_u32(at + 8),
        .playback = (SnugrtPlayback)snugrt_u32(at + 12),
        .rate = real(at + 16),
    };
}

SnugrtStep
snugrt_sheet_step(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_STEPS, index);
    return (SnugrtStep){
        .label = text_or_null(sheet, at),
        .event = text_or_null(sheet, at + 4),
        .frame = snugrt_u32(at + 8),
        .hold = snugrt_u32(at + 12),
    };
}

SnugrtEmitter
snugrt_sheet_emitter(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_EMITTERS, index);
    return (SnugrtEmitter){
        .name = text(sheet, at),
        .first_property = snugrt_u32(at + 4),
        .property_count = snugrt_u32(at + 8),
        .frame = snugrt_u32(at + 12),
    };
}

SnugrtProperty
snugrt_sheet_property(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_PROPERTIES, index);
    SnugrtPropertyType type = (SnugrtPropertyType)snugrt_u32(at + 8);
    int64_t integer = type == SNUGRT_REAL ? 0 : (int64_t)snugrt_u64(at + 12);
    return (SnugrtProperty){
        .key = text(sheet, at),
        .text = text(sheet, at + 4),
        .type = type,
        .integer = integer,
        .number = type == SNUGRT_REAL ? real(at + 12) : (double)integer,
    };
}

static bool
is_named(const SnugrtSheet *sheet, SnugrtSection section, uint32_t index, const char *name)
{
    return strcmp(text(sheet, snugrt_record(sheet, section, index)), name) == 0;
}

uint32_t
snugrt_sheet_find_frame(const SnugrtSheet *sheet, const char *name)
{
    uint32_t hash = snugrt_hash(name, strlen(name));
    uint32_t low = 0;
    /* A binary search without a branch to mispredict. It stops on the first match or just before it. */
    for (uint32_t left = sheet->frame_count; left > 1; left -= left / 2)
        low += snugrt_u32(snugrt_record(sheet, SNUGRT_SECTION_INDEX, low + left / 2)) < hash ? left / 2 : 0;
    for (; low < sheet->frame_count; low++) {
        const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_INDEX, low);
        if (snugrt_u32(at) > hash)
            break;
        if (snugrt_u32(at) == hash && is_named(sheet, SNUGRT_SECTION_FRAMES, snugrt_u32(at + 4), name))
            return snugrt_u32(at + 4);
    }
    return SNUGRT_NONE;
}

static uint32_t
scan(const SnugrtSheet *sheet, SnugrtSection section, uint32_t first, uint32_t count, const char *name)
{
    for (uint32_t i = first; i < first + count; i++)
        if (is_named(sheet, section, i, name))
            return i;
    return SNUGRT_NONE;
}

uint32_t
snugrt_sheet_find_clip(const SnugrtSheet *sheet, const char *name)
{
    return scan(sheet, SNUGRT_SECTION_CLIPS, 0, sheet->clip_count, name);
}

uint32_t
snugrt_sheet_find_emitter(const SnugrtSheet *sheet, const char *name)
{
    return scan(sheet, SNUGRT_SECTION_EMITTERS, 0, sheet->emitter_count, name);
}

uint32_t
snugrt_sheet_find_property(const SnugrtSheet *sheet, uint32_t emitter, const char *key)
{
    SnugrtEmitter owner = snugrt_sheet_emitter(sheet, emitter);
    return scan(sheet, SNUGRT_SECTION_PROPERTIES, owner.first_property, owner.property_count, key);
}

double
snugrt_sheet_emitter_number(const SnugrtSheet *sheet, uint32_t emitter, const char *key, double fallback)
{
    uint32_t index = snugrt_sheet_find_property(sheet, emitter, key);
    if (index == SNUGRT_NONE)
        return fallback;
    SnugrtProperty property = snugrt_sheet_property(sheet, index);
    return property.type == SNUGRT_TEXT ? fallback : property.number;
}
