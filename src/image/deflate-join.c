/* A stream ends with a block that is marked as the last, at any bit. Finding that mark and that bit means
 * stepping over every code before them, which is several times quicker than inflating. See RFC 1951. */
#include "image/deflate-blocks.h"

/* A table's entry holds the bits to step over, and what the symbol means above them. */
enum { STEP_MASK = 31, IS_MATCH = 32, IS_END = 64 };
enum { SHORT_STEP_BITS = 3, SHORT_STEP_MASK = 7 };

/* Looked up by the next bits of the stream. */
typedef struct {
    guint8 entries[1 << SNUG_MAX_CODE_BITS];
    guint mask;
} Table;

typedef struct {
    const guint8 *stream;
    gsize bit;
    Table literals, distances;
} Walk;

/* At least 57 bits. */
static inline guint64
peek(const guint8 *stream, gsize bit)
{
    guint64 bits;
    memcpy(&bits, stream + bit / 8, sizeof bits);
    return GUINT64_FROM_LE(bits) >> bit % 8;
}

static guint
take(Walk *walk, guint count)
{
    guint bits = (guint)peek(walk->stream, walk->bit) & ((1U << count) - 1);
    walk->bit += count;
    return bits;
}

static void
build_table(Table *table, const guint8 *lengths, guint count, guint (*meaning)(guint symbol))
{
    guint longest = 0, code = 0;
    for (guint symbol = 0; symbol < count; symbol++)
        longest = MAX(longest, lengths[symbol]);
    table->mask = (1U << longest) - 1;
    table->entries[0] = 0;
    for (guint length = 1; length <= longest; length++) {
        gsize half = (gsize)1 << (length - 1);
        memcpy(table->entries + half, table->entries, half);
        for (guint symbol = 0; symbol < count; symbol++)
            if (lengths[symbol] == length) {
                table->entries[code] = (guint8)(length + meaning(symbol));
                code = snug_next_code(code, length);
            }
    }
}

static guint
literal_meaning(guint symbol)
{
    if (symbol <= SNUG_END_OF_BLOCK)
        return symbol == SNUG_END_OF_BLOCK ? IS_END : 0;
    return IS_MATCH + (symbol >= 265 && symbol < 285 ? (symbol - 261) / 4 : 0);
}

static guint
distance_meaning(guint symbol)
{
    return symbol >= 4 ? symbol / 2 - 1 : 0;
}

static guint
length_meaning(guint symbol)
{
    return symbol << SHORT_STEP_BITS;
}

static void
read_code_lengths(Walk *walk, guint8 *lengths, guint count)
{
    guint8 own_lengths[SNUG_HEADER_CODES] = {};
    for (guint i = 0, stored = take(walk, 4) + 4; i < stored; i++)
        own_lengths[snug_header_code_order[i]] = (guint8)take(walk, 3);
    Table *table = &walk->literals;
    build_table(table, own_lengths, SNUG_HEADER_CODES, length_meaning);

    for (guint i = 0; i < count;) {
        guint entry = table->entries[peek(walk->stream, walk->bit) & table->mask];
        guint symbol = entry >> SHORT_STEP_BITS;
        walk->bit += entry & SHORT_STEP_MASK;
        if (symbol < 16) {
            lengths[i++] = (guint8)symbol;
        } else if (symbol == 16) {
            for (guint end = i + 3 + take(walk, 2); i < end; i++)
                lengths[i] = lengths[i - 1];
        } else {
            i += symbol == 17 ? 3 + take(walk, 3) : 11 + take(walk, 7);
        }
    }
}

static void
read_tables(Walk *walk, guint type)
{
    guint8 lengths[SNUG_LITERAL_CODES + SNUG_DISTANCE_CODES] = {};
    guint literal_count = SNUG_LITERAL_CODES, distance_count = SNUG_DISTANCE_CODES;
    if (type == SNUG_BLOCK_DYNAMIC) {
        literal_count = take(walk, 5) + 257;
        distance_count = take(walk, 5) + 1;
        read_code_lengths(walk, lengths, literal_count + distance_count);
    } else {
        memset(lengths, 8, SNUG_LITERAL_CODES);
        memset(lengths + 144, 9, 112);
        memset(lengths + 256, 7, 24);
        memset(lengths + SNUG_LITERAL_CODES, 5, SNUG_DISTANCE_CODES);
    }
    build_table(&walk->literals, lengths, literal_count, literal_meaning);
    build_table(&walk->distances, lengths + literal_count, distance_count, distance_meaning);
}

SNUG_VECTORISED static void
skip_codes(Walk *walk)
{
    const guint8 *literals = walk->literals.entries, *distances = walk->distances.entries;
    guint literal_mask = walk->literals.mask, distance_mask = walk->distances.mask;
    gsize bit = walk->bit;
    for (;;) {
        /* One peek holds three codes, or a code and its extra bits with a distance and its own. */
        guint64 bits = peek(walk->stream, bit);
        guint entry = literals[bits & literal_mask], step = entry & STEP_MASK;
        bits >>= step;
        bit += step;
        if (entry & IS_END)
            break;
        if (entry & IS_MATCH) {
            bit += distances[bits & distance_mask];
            continue;
        }
        for (int i = 0; i < 2; i++) {
            entry = literals[bits & literal_mask];
            step = entry <= STEP_MASK ? entry : 0;
            bits >>= step;
            bit += step;
        }
    }
    walk->bit = bit;
}

static void
skip_block(Walk *walk)
{
    guint type = take(walk, 2);
    if (type == SNUG_BLOCK_STORED) {
        walk->bit = (walk->bit + 7) / 8 * 8;
        gsize length = take(walk, 16);
        walk->bit += 16 + 8 * length;
    } else {
        read_tables(walk, type);
        skip_codes(walk);
    }
}

gsize
snug_deflate_leave_open(guint8 *stream, gsize size)
{
    memset(stream + size, 0, SNUG_DEFLATE_SLACK);
    g_autofree Walk *walk = g_new(Walk, 1);
    walk->stream = stream;
    walk->bit = 0;
    for (gboolean is_last = FALSE; !is_last;) {
        gsize mark = walk->bit;
        is_last = take(walk, 1);
        stream[mark / 8] &= (guint8) ~(1U << mark % 8);
        skip_block(walk);
    }
    guint8 *last_byte = stream + walk->bit / 8;
    guint used_bits = walk->bit % 8;
    SnugBitWriter writer = {last_byte, *last_byte & ((1U << used_bits) - 1), used_bits};
    return (gsize)(snug_finish_blocks(&writer, FALSE) - stream);
}
