/* The blocks and codes that a deflate stream is made of. */
#pragma once

#include "image/deflate.h"

enum { SNUG_BLOCK_STORED, SNUG_BLOCK_FIXED, SNUG_BLOCK_DYNAMIC };

enum {
    SNUG_MAX_CODE_BITS = 15,
    SNUG_LITERAL_CODES = 288,
    SNUG_DISTANCE_CODES = 32,
    SNUG_HEADER_CODES = 19,
    SNUG_END_OF_BLOCK = 256,
    SNUG_MIN_MATCH = 3,
    SNUG_MAX_MATCH = 258,
    SNUG_MAX_DISTANCE = 32768,
};

/* The order in which a block's header lists the lengths of its own codes. */
extern const guint8 snug_header_code_order[SNUG_HEADER_CODES];

/* Codes are stored with their first bit lowest, so counting up carries downwards. */
static inline guint
snug_next_code(guint code, guint length)
{
    guint bit = 1U << (length - 1);
    for (; code & bit; bit >>= 1)
        code ^= bit;
    return code | bit;
}

/* Some bytes as they are, then a copy of earlier ones. */
typedef struct {
    guint32 literal_count;
    guint16 length, distance;
} SnugMatch;

typedef struct {
    guint8 *next;
    guint64 bits; /* that do not fill a byte yet */
    guint count;
} SnugBitWriter;

/* Codes the bytes from `start` to `end` as one block. Those after the last match are literals. */
void snug_write_block(SnugBitWriter *writer, const guint8 *start, const guint8 *end, const SnugMatch *matches,
                      guint count, gboolean is_last);

/* Brings the stream to a whole byte, such that more may follow unless it `is_last`. Returns its end. */
guint8 *snug_finish_blocks(SnugBitWriter *writer, gboolean is_last);
