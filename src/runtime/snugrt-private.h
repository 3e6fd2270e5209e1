/* What the library's files share with each other and with the writer of .snb files. */
#pragma once

#include "snugrt.h"

#include <string.h>

#define SNUGRT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SNUGRT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SNUGRT_MAX(a, b) ((a) > (b) ? (a) : (b))

#define SNUGRT_MAGIC "SNB\x1a"

enum {
    SNUGRT_VERSION = 1,
    SNUGRT_VERSION_AT = 4,
    SNUGRT_CHECKSUM_AT = 8,
    SNUGRT_SIZE_AT = 12, /* the checksum covers the file from here on */
    SNUGRT_SECTION_COUNT_AT = 16,
    SNUGRT_HEADER_SIZE = 20,
    SNUGRT_DIRECTORY_ENTRY_SIZE = 16,
    SNUGRT_INDEX_RECORD_SIZE = 8,
};

enum { SNUGRT_SHEET_PREMULTIPLIED = 1 << 0, SNUGRT_SHEET_MIPMAPS = 1 << 1 };
enum { SNUGRT_FRAME_PIVOT = 1 << 0, SNUGRT_FRAME_NINE_SLICE = 1 << 1 };

typedef enum {
    SNUGRT_SECTION_INFO,
    SNUGRT_SECTION_PAGES,
    SNUGRT_SECTION_TEXTURES,
    SNUGRT_SECTION_FRAMES,
    SNUGRT_SECTION_INDEX,
    SNUGRT_SECTION_CLIPS,
    SNUGRT_SECTION_STEPS,
    SNUGRT_SECTION_EMITTERS,
    SNUGRT_SECTION_PROPERTIES,
    SNUGRT_SECTION_TEXT,
    SNUGRT_SECTION_COUNT,
} SnugrtSection;

typedef struct {
    char tag[5];
    uint32_t record_size;
    uint32_t text_count; /* a record starts with this many offsets into the text */
} SnugrtSectionKind;

extern const SnugrtSectionKind snugrt_section_kinds[SNUGRT_SECTION_COUNT];

/* Fills in a sheet's public fields, once its sections and their text are known to be sound. */
void snugrt_sheet_read_info(SnugrtSheet *sheet);

/* XXH32 with seed 0. */
uint32_t snugrt_hash(const void *bytes, size_t size);

/* Makes room for `count` items, or returns NULL and leaves `items` as they were. */
void *snugrt_grow(void *items, size_t *capacity, size_t count, size_t item_size);

static inline const uint8_t *
snugrt_record(const SnugrtSheet *sheet, SnugrtSection section, uint32_t index)
{
    return sheet->sections[section].records + (size_t)index * sheet->sections[section].record_size;
}

static inline uint16_t
snugrt_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t
snugrt_u32(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t
snugrt_u64(const uint8_t *at)
{
    return snugrt_u32(at) | (uint64_t)snugrt_u32(at + 4) << 32;
}

static inline bool
snugrt_starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}
