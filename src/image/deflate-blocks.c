/* Writes matches and literals as blocks with Huffman codes of their own. */
#include "image/deflate-blocks.h"

enum { MAX_HEADER_CODE_BITS = 7, USED_LITERAL_CODES = 286, USED_DISTANCE_CODES = 30, SYMBOL_BITS = 9 };

const guint8 snug_header_code_order[SNUG_HEADER_CODES] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                          11, 4,  12, 3, 13, 2, 14, 1, 15};

typedef struct {
    guint uses[SNUG_LITERAL_CODES];
    guint16 codes[SNUG_LITERAL_CODES];
    guint8 lengths[SNUG_LITERAL_CODES];
} Alphabet;

/* At most 56 bits at a time. */
static inline void
put_bits(SnugBitWriter *writer, guint64 bits, guint count)
{
    writer->bits |= bits << writer->count;
    writer->count += count;
    guint64 stored = GUINT64_TO_LE(writer->bits);
    memcpy(writer->next, &stored, sizeof stored);
    writer->next += writer->count / 8;
    writer->bits >>= writer->count / 8 * 8;
    writer->count %= 8;
}

static inline void
put_symbol(SnugBitWriter *writer, const Alphabet *alphabet, guint symbol)
{
    put_bits(writer, alphabet->codes[symbol], alphabet->lengths[symbol]);
}

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    return *(const int *)a - *(const int *)b;
}

/* Huffman's method, for keys that hold a weight above a symbol, lightest first. No weight counts as less than
 * `least`. Returns the longest length. */
static guint
find_lengths(guint8 *lengths, const int *keys, int count, int least)
{
    int weights[2 * SNUG_LITERAL_CODES] = {}, parents[2 * SNUG_LITERAL_CODES] = {};
    for (int i = 0; i < count; i++)
        weights[i] = MAX(keys[i] >> SYMBOL_BITS, least);
    int root = 2 * count - 2;
    for (int node = count, leaf = 0, inner = count; node <= root; node++)
        for (int side = 0; side < 2; side++) {
            int child = leaf < count && (inner == node || weights[leaf] <= weights[inner]) ? leaf++ : inner++;
            weights[node] += weights[child];
            parents[child] = node;
        }

    guint8 depths[2 * SNUG_LITERAL_CODES] = {};
    guint longest = 0;
    for (int node = root - 1; node >= 0; node--) {
        depths[node] = depths[parents[node]] + 1;
        longest = MAX(longest, depths[node]);
        if (node < count)
            lengths[keys[node] % (1 << SYMBOL_BITS)] = depths[node];
    }
    return longest;
}

static void
make_codes(Alphabet *alphabet, int size, guint max_length)
{
    /* The first two symbols always get codes, since a code of fewer would be incomplete. */
    int keys[SNUG_LITERAL_CODES], count = 0;
    for (int symbol = 0; symbol < size; symbol++)
        if (alphabet->uses[symbol] > 0 || symbol < 2)
            keys[count++] = (int)alphabet->uses[symbol] << SYMBOL_BITS | symbol;
    qsort(keys, (gsize)count, sizeof *keys, compare_keys);
    for (int least = 1; find_lengths(alphabet->lengths, keys, count, least) > max_length;)
        least *= 2;

    for (guint length = 1, code = 0; length <= max_length; length++)
        for (int symbol = 0; symbol < size; symbol++)
            if (alphabet->lengths[symbol] == length) {
                alphabet->codes[symbol] = (guint16)code;
                code = snug_next_code(code, length);
            }
}

static void
write_header(SnugBitWriter *writer, const Alphabet *literals, const Alphabet *distances, gboolean is_last)
{
    guint8 lengths[USED_LITERAL_CODES + USED_DISTANCE_CODES];
    memcpy(lengths, literals->lengths, USED_LITERAL_CODES);
    memcpy(lengths + USED_LITERAL_CODES, distances->lengths, USED_DISTANCE_CODES);
    Alphabet header = {};
    for (guint i = 0; i < sizeof lengths; i++)
        header.uses[lengths[i]]++;
    make_codes(&header, SNUG_HEADER_CODES, MAX_HEADER_CODE_BITS);

    put_bits(writer, is_last ? 1 : 0, 1);
    put_bits(writer, SNUG_BLOCK_DYNAMIC, 2);
    put_bits(writer, USED_LITERAL_CODES - 257, 5);
    put_bits(writer, USED_DISTANCE_CODES - 1, 5);
    put_bits(writer, SNUG_HEADER_CODES - 4, 4);
    for (guint i = 0; i < SNUG_HEADER_CODES; i++)
        put_bits(writer, header.lengths[snug_header_code_order[i]], 3);
    for (guint i = 0; i < sizeof lengths; i++)
        put_symbol(writer, &header, lengths[i]);
}

/* Lengths and distances are coded like floating-point numbers: a symbol holds the leading bits and the
 * exponent, and the other bits follow it. */
typedef struct {
    guint symbol, extra, extra_count;
} Number;

static inline Number
split_number(guint value, guint mantissa_bits)
{
    guint exponent = 31 - (guint)__builtin_clz(value | 1U << mantissa_bits) - mantissa_bits;
    return (Number){(exponent << mantissa_bits) + (value >> exponent), value & ((1U << exponent) - 1),
                    exponent};
}

static inline Number
split_length(guint length)
{
    if (length == SNUG_MAX_MATCH)
        return (Number){USED_LITERAL_CODES - 1, 0, 0};
    Number number = split_number(length - SNUG_MIN_MATCH, 2);
    number.symbol += SNUG_END_OF_BLOCK + 1;
    return number;
}

static inline Number
split_distance(guint distance)
{
    return split_number(distance - 1, 1);
}

static inline void
put_number(SnugBitWriter *writer, const Alphabet *alphabet, Number number)
{
    guint length = alphabet->lengths[number.symbol];
    put_bits(writer, alphabet->codes[number.symbol] | number.extra << length, length + number.extra_count);
}

SNUG_VECTORISED void
snug_write_block(SnugBitWriter *writer, const guint8 *start, const guint8 *end, const SnugMatch *matches,
                 guint count, gboolean is_last)
{
    Alphabet literals = {.uses[SNUG_END_OF_BLOCK] = 1}, distances = {};
    const guint8 *byte = start;
    for (const SnugMatch *match = matches; match < matches + count; byte += match++->length) {
        for (guint left = match->literal_count; left > 0; left--)
            literals.uses[*byte++]++;
        literals.uses[split_length(match->length).symbol]++;
        distances.uses[split_distance(match->distance).symbol]++;
    }
    while (byte < end)
        literals.uses[*byte++]++;
    make_codes(&literals, USED_LITERAL_CODES, SNUG_MAX_CODE_BITS);
    make_codes(&distances, USED_DISTANCE_CODES, SNUG_MAX_CODE_BITS);
    write_header(writer, &literals, &distances, is_last);

    /* A copy, which stays in registers since nothing can point to it. */
    SnugBitWriter local = *writer;
    byte = start;
    for (const SnugMatch *match = matches; match < matches + count; byte += match++->length) {
        for (guint left = match->literal_count; left > 0; left--)
            put_symbol(&local, &literals, *byte++);
        put_number(&local, &literals, split_length(match->length));
        put_number(&local, &distances, split_distance(match->distance));
    }
    while (byte < end)
        put_symbol(&local, &literals, *byte++);
    put_symbol(&local, &literals, SNUG_END_OF_BLOCK);
    *writer = local;
}

guint8 *
snug_finish_blocks(SnugBitWriter *writer, gboolean is_last)
{
    /* An empty stored block ends on a whole byte: its type, padding, a length of 0 and that length inverted.
     */
    gboolean needs_block = !is_last && writer->count > 0;
    if (needs_block)
        put_bits(writer, SNUG_BLOCK_STORED, 3);
    put_bits(writer, 0, -writer->count % 8);
    if (needs_block)
        put_bits(writer, 0xffff0000, 32);
    return writer->next;
}
