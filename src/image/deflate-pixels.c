/* Finds the repeats in rows of RGBA pixels. A general compressor searches chains of candidates at every byte.
 * Repeats in pictures begin at pixels, so this one looks only there, and only at the latest place where the
 * next few pixels occurred, for several values of "few". That is as tight as libdeflate's default level, in
 * a half to a quarter of its time. */
#include "image/deflate-blocks.h"

enum { PIXEL = 4, TABLE_COUNT = 5, HASH_BITS = 14 };

/* Of a long match, which is mostly flat colour, only the end is worth remembering. */
enum { LONG_MATCH = 128, REMEMBERED_END = 16 };

/* A block ends with the row that brings it to this many symbols. A row holds at most a match a pixel. */
enum { BLOCK_SYMBOLS = 20000, MAX_MATCHES = BLOCK_SYMBOLS + SNUG_MAX_SIDE };

struct SnugPixelDeflater {
    guint16 latest[TABLE_COUNT][1 << HASH_BITS]; /* positions, of which the low bits are enough */
    SnugMatch matches[MAX_MATCHES];
    guint match_count, symbol_count;
    const guint8 *data;
    int row_size;
    int covered; /* how far the matches and their literals reach */
};

typedef struct {
    int start, length, distance;
} Repeat;

SnugPixelDeflater *
snug_pixel_deflater_new(void)
{
    return g_new(SnugPixelDeflater, 1);
}

void
snug_pixel_deflater_free(SnugPixelDeflater *deflater)
{
    g_free(deflater);
}

static inline guint64
load(const guint8 *bytes)
{
    guint64 value;
    memcpy(&value, bytes, sizeof value);
    return GUINT64_FROM_LE(value);
}

static inline guint64
mix(guint64 hash, guint64 more)
{
    return ((hash >> 29 ^ hash) + more) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
}

/* Where each table records the next 1, 2, 3, 4 and 6 pixels. */
static inline void
find_slots(SnugPixelDeflater *deflater, int position, guint16 *slots[TABLE_COUNT])
{
    const guint8 *bytes = deflater->data + position;
    guint64 two = mix(0, load(bytes)), four = mix(two, load(bytes + 8));
    const guint64 hashes[] = {mix(0, (guint32)load(bytes)), two, mix(two, (guint32)load(bytes + 8)), four,
                              mix(four, load(bytes + 16))};
    for (int i = 0; i < TABLE_COUNT; i++)
        slots[i] = &deflater->latest[i][hashes[i] >> (64 - HASH_BITS)];
}

static inline void
remember(SnugPixelDeflater *deflater, int position)
{
    guint16 *slots[TABLE_COUNT];
    find_slots(deflater, position, slots);
    for (int i = 0; i < TABLE_COUNT; i++)
        *slots[i] = (guint16)position;
}

static inline int
common_length(const guint8 *a, const guint8 *b, int most)
{
    int length = 0;
    guint64 difference;
    while ((difference = load(a + length) ^ load(b + length)) == 0 && length < most)
        length += 8;
    length += difference ? __builtin_ctzll(difference) / 8 : 0;
    return MIN(length, most);
}

/* More whole pixels win, and then the nearer place, which takes fewer bits. */
static inline void
consider(const SnugPixelDeflater *deflater, Repeat *best, int distance, int end)
{
    if (distance < 1 || distance > SNUG_MAX_DISTANCE || distance == best->distance)
        return;
    const guint8 *here = deflater->data + best->start;
    int length = common_length(here, here - distance, end - best->start);
    int gain = length / PIXEL - best->length / PIXEL;
    if (gain > 0 || (gain == 0 && distance < best->distance)) {
        best->length = length;
        best->distance = distance;
    }
}

/* Also remembers the position. The length is 0 if not even a pixel repeats. */
static inline Repeat
find_repeat(SnugPixelDeflater *deflater, int position, int end)
{
    guint16 *slots[TABLE_COUNT];
    find_slots(deflater, position, slots);
    Repeat best = {position, 0, 0};
    for (int i = TABLE_COUNT - 1; i >= 0; i--) {
        if (best.length / PIXEL <= i + 1)
            consider(deflater, &best, (guint16)(position - *slots[i]), end);
        *slots[i] = (guint16)position;
    }
    /* The tables lack the inside of long matches, which tend to go on in the row below. */
    if (best.length >= 4 * PIXEL && position >= deflater->row_size)
        consider(deflater, &best, deflater->row_size, end);
    return best;
}

static inline void
add_repeat(SnugPixelDeflater *deflater, Repeat repeat)
{
    while (repeat.length > 0) {
        int length = repeat.length <= SNUG_MAX_MATCH ? repeat.length
                                                     : MIN(SNUG_MAX_MATCH, repeat.length - SNUG_MIN_MATCH);
        guint literal_count = (guint)(repeat.start - deflater->covered);
        deflater->matches[deflater->match_count++] =
            (SnugMatch){literal_count, (guint16)length, (guint16)repeat.distance};
        deflater->symbol_count += literal_count + 1;
        deflater->covered = repeat.start += length;
        repeat.length -= length;
    }
}

/* A repeat may end inside a pixel, so it waits to see where the next one begins. */
SNUG_VECTORISED static void
match_row(SnugPixelDeflater *deflater, int position, int end)
{
    const guint8 *data = deflater->data;
    Repeat waiting = {};
    int free_from = position++; /* the row begins with the number of its filter */
    while (position < end) {
        Repeat repeat = find_repeat(deflater, position, end);
        if (repeat.length == 0) {
            position += PIXEL;
            continue;
        }
        int next = position + repeat.length / PIXEL * PIXEL;
        position = repeat.length >= LONG_MATCH ? next - REMEMBERED_END : position + PIXEL;
        for (; position < next; position += PIXEL)
            remember(deflater, position);

        for (; repeat.start > MAX(free_from, repeat.distance) &&
               data[repeat.start - 1] == data[repeat.start - 1 - repeat.distance];
             repeat.start--)
            repeat.length++;
        waiting.length = MIN(waiting.length, repeat.start - waiting.start);
        add_repeat(deflater, waiting);
        waiting = repeat;
        free_from = next;
    }
    add_repeat(deflater, waiting);
}

gsize
snug_deflate_pixels(SnugPixelDeflater *deflater, guint8 *rows, int row_size, int row_count, gboolean is_last,
                    guint8 *stream)
{
    g_assert(row_size / PIXEL <= SNUG_MAX_SIDE);
    int size = row_size * row_count;
    memset(rows + size, 0, SNUG_DEFLATE_SLACK);
    memset(deflater->latest, 0, sizeof deflater->latest);
    deflater->data = rows;
    deflater->row_size = row_size;

    SnugBitWriter writer = {stream, 0, 0};
    for (int position = 0; position < size;) {
        int start = deflater->covered = position;
        deflater->match_count = deflater->symbol_count = 0;
        for (; position < size &&
               deflater->symbol_count + (guint)(position - deflater->covered) < BLOCK_SYMBOLS;
             position += row_size)
            match_row(deflater, position, position + row_size);
        snug_write_block(&writer, rows + start, rows + position, deflater->matches, deflater->match_count,
                         is_last && position == size);
    }
    return (gsize)(snug_finish_blocks(&writer, is_last) - stream);
}
