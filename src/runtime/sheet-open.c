/* Checks an .snb file from end to end, in time that grows only with its size. */
#include "snugrt-private.h"

/* Keeps quads within what a float holds, and a player's clock within what a double counts. */
static bool
is_moderate(double value)
{
    return value >= -1e9 && value <= 1e9;
}

static bool
find_sections(SnugrtSheet *sheet, const uint8_t *bytes, size_t size)
{
    uint32_t section_count = snugrt_u32(bytes + SNUGRT_SECTION_COUNT_AT);
    uint64_t end = SNUGRT_HEADER_SIZE + (uint64_t)section_count * SNUGRT_DIRECTORY_ENTRY_SIZE;
    if (end > size)
        return false;
    for (size_t i = 0; i < section_count; i++) {
        const uint8_t *at = bytes + SNUGRT_HEADER_SIZE + i * SNUGRT_DIRECTORY_ENTRY_SIZE;
        uint32_t offset = snugrt_u32(at + 4), count = snugrt_u32(at + 8), record_size = snugrt_u32(at + 12);
        if (offset < end)
            return false;
        end = offset + (uint64_t)count * record_size;
        if (end > size)
            return false;
        for (int kind = 0; kind < SNUGRT_SECTION_COUNT; kind++) {
            if (memcmp(at, snugrt_section_kinds[kind].tag, 4) != 0)
                continue;
            if (sheet->sections[kind].records || record_size < snugrt_section_kinds[kind].record_size)
                return false;
            sheet->sections[kind].records = bytes + offset;
            sheet->sections[kind].count = count;
            sheet->sections[kind].record_size = record_size;
        }
    }
    return sheet->sections[SNUGRT_SECTION_INFO].count == 1;
}

static bool
text_is_sound(const SnugrtSheet *sheet)
{
    const char *text = (const char *)sheet->sections[SNUGRT_SECTION_TEXT].records;
    uint32_t size = sheet->sections[SNUGRT_SECTION_TEXT].count;
    if (size == 0 || sheet->sections[SNUGRT_SECTION_TEXT].record_size != 1 || text[0] || text[size - 1])
        return false;
    /* Records do not share text, so a small file cannot stand for a vast amount of it. */
    uint64_t total = 0;
    for (SnugrtSection kind = 0; kind < SNUGRT_SECTION_TEXT; kind++)
        for (uint32_t i = 0; i < sheet->sections[kind].count; i++)
            for (size_t field = 0; field < snugrt_section_kinds[kind].text_count; field++) {
                uint32_t offset = snugrt_u32(snugrt_record(sheet, kind, i) + 4 * field);
                if (offset >= size || (offset > 0 && text[offset - 1]))
                    return false;
                total += strlen(text + offset);
                if (total > size)
                    return false;
            }
    return true;
}

/* Each owner's run of members starts where the last one's ended, and together they are all there is. */
static bool
runs_are_sound(const SnugrtSheet *sheet, SnugrtSection owners, SnugrtSection members)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < sheet->sections[owners].count; i++) {
        const uint8_t *at = snugrt_record(sheet, owners, i);
        if (snugrt_u32(at + 4) != end)
            return false;
        end += snugrt_u32(at + 8);
    }
    return end == sheet->sections[members].count;
}

static bool
info_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    (void)index;
    return sheet->scale > 0 && sheet->scale <= INT32_MAX && sheet->sampling <= SNUGRT_SAMPLING_NEAREST &&
           sheet->wrap <= SNUGRT_WRAP_MIRROR &&
           sheet->sections[SNUGRT_SECTION_INDEX].count == sheet->frame_count;
}

static bool
page_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    SnugrtSize size = snugrt_sheet_page(sheet, index).size;
    return size.width > 0 && size.height > 0;
}

static bool
frame_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    if (snugrt_u32(snugrt_record(sheet, SNUGRT_SECTION_FRAMES, index) + 4) >= sheet->page_count)
        return false;
    SnugrtFrame frame = snugrt_sheet_frame(sheet, index);
    SnugrtRect rect = frame.rect;
    return frame.turn <= SNUGRT_TURN_ANTICLOCKWISE && frame.glyph <= 0x10FFFF &&
           rect.x + (frame.turn ? rect.height : rect.width) <= frame.page_size.width &&
           rect.y + (frame.turn ? rect.width : rect.height) <= frame.page_size.height &&
           frame.trim_x + rect.width <= frame.source.width &&
           frame.trim_y + rect.height <= frame.source.height &&
           frame.left + frame.right <= frame.source.width &&
           frame.top + frame.bottom <= frame.source.height && is_moderate(frame.pivot_x) &&
           is_moderate(frame.pivot_y);
}

static uint64_t
index_key(const SnugrtSheet *sheet, uint32_t index)
{
    const uint8_t *at = snugrt_record(sheet, SNUGRT_SECTION_INDEX, index);
    return (uint64_t)snugrt_u32(at) << 32 | snugrt_u32(at + 4);
}

/* Rising keys with true hashes also prove that every frame is listed once. */
static bool
index_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    uint64_t key = index_key(sheet, index);
    if ((uint32_t)key >= sheet->frame_count || (index > 0 && key <= index_key(sheet, index - 1)))
        return false;
    const char *name = snugrt_sheet_frame(sheet, (uint32_t)key).name;
    return key >> 32 == snugrt_hash(name, strlen(name));
}

static bool
clip_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    SnugrtClip clip = snugrt_sheet_clip(sheet, index);
    return (uint32_t)clip.playback <= SNUGRT_PLAY_PING_PONG && clip.step_count > 0 && clip.rate > 0 &&
           is_moderate(clip.rate);
}

static bool
step_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    SnugrtStep step = snugrt_sheet_step(sheet, index);
    return step.frame < sheet->frame_count && step.hold > 0 && step.hold <= INT32_MAX;
}

static bool
emitter_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    return snugrt_sheet_emitter(sheet, index).frame < sheet->frame_count;
}

static bool
property_is_sound(const SnugrtSheet *sheet, uint32_t index)
{
    return (uint32_t)snugrt_sheet_property(sheet, index).type <= SNUGRT_TEXT;
}

static bool
records_are_sound(const SnugrtSheet *sheet)
{
    /* Each check may rely on those of the sections before it. */
    static bool (*const checks[SNUGRT_SECTION_COUNT])(const SnugrtSheet *, uint32_t) = {
        [SNUGRT_SECTION_INFO] = info_is_sound,        [SNUGRT_SECTION_PAGES] = page_is_sound,
        [SNUGRT_SECTION_FRAMES] = frame_is_sound,     [SNUGRT_SECTION_INDEX] = index_is_sound,
        [SNUGRT_SECTION_CLIPS] = clip_is_sound,       [SNUGRT_SECTION_STEPS] = step_is_sound,
        [SNUGRT_SECTION_EMITTERS] = emitter_is_sound, [SNUGRT_SECTION_PROPERTIES] = property_is_sound,
    };
    for (int kind = 0; kind < SNUGRT_SECTION_COUNT; kind++)
        for (uint32_t i = 0; checks[kind] && i < sheet->sections[kind].count; i++)
            if (!checks[kind](sheet, i))
                return false;
    return runs_are_sound(sheet, SNUGRT_SECTION_PAGES, SNUGRT_SECTION_TEXTURES) &&
           runs_are_sound(sheet, SNUGRT_SECTION_CLIPS, SNUGRT_SECTION_STEPS) &&
           runs_are_sound(sheet, SNUGRT_SECTION_EMITTERS, SNUGRT_SECTION_PROPERTIES);
}

SnugrtStatus
snugrt_sheet_open(SnugrtSheet *sheet, const void *bytes, size_t size)
{
    const uint8_t *file = bytes;
    SnugrtSheet opened = {0};
    *sheet = opened;
    if (!snugrt_starts_with(file, size, SNUGRT_MAGIC))
        return SNUGRT_ERROR_KIND;
    if (size < SNUGRT_HEADER_SIZE || snugrt_u32(file + SNUGRT_VERSION_AT) == 0)
        return SNUGRT_ERROR_DAMAGED;
    if (snugrt_u32(file + SNUGRT_VERSION_AT) > SNUGRT_VERSION)
        return SNUGRT_ERROR_VERSION;
    if (snugrt_u32(file + SNUGRT_SIZE_AT) != size ||
        snugrt_u32(file + SNUGRT_CHECKSUM_AT) != snugrt_hash(file + SNUGRT_SIZE_AT, size - SNUGRT_SIZE_AT) ||
        !find_sections(&opened, file, size) || !text_is_sound(&opened))
        return SNUGRT_ERROR_DAMAGED;
    snugrt_sheet_read_info(&opened);
    if (!records_are_sound(&opened))
        return SNUGRT_ERROR_DAMAGED;
    *sheet = opened;
    return SNUGRT_OK;
}
