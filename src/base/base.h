/* What every floor shares: limits, errors, geometry and content hashes. */
#pragma once

#include "config.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

enum {
    SNUG_MAX_SIDE = 16384,
    SNUG_MAX_SPRITES = 200000,
    SNUG_MAX_DOCUMENT_BYTES = 64 << 20,
    SNUG_MAX_DEPTH = 64,
};

/* Scales are counted in hundredths of a percent. */
enum { SNUG_SCALE_FULL = 10000 };

/* Marks a hot loop to be compiled for AVX2 as well. Both versions must give the same result. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define SNUG_VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define SNUG_VECTORISED
#endif

#define SNUG_ERROR (snug_error_quark())
GQuark snug_error_quark(void);

typedef enum {
    SNUG_ERROR_INVALID,   /* damaged, or not the kind of file that it should be */
    SNUG_ERROR_LIMIT,     /* past one of the limits above */
    SNUG_ERROR_USAGE,     /* a wrong option or value */
    SNUG_ERROR_REFUSED,   /* well-formed, but it cannot or must not be done */
    SNUG_ERROR_OVERWRITE, /* it would replace a file that is not ours, so the user must agree */
} SnugError;

/* Sets `error` and returns FALSE, so that a check is one statement. */
gboolean snug_fail(GError **error, SnugError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* How hard to search for a small result. Effort is counted in steps, never in seconds. */
typedef enum { SNUG_EFFORT_FAST, SNUG_EFFORT_NORMAL, SNUG_EFFORT_BEST } SnugEffort;

typedef struct {
    int width, height;
} SnugSize;

/* From the top left, y down. */
typedef struct {
    int x, y, width, height;
} SnugRect;

typedef struct {
    int left, top, right, bottom;
} SnugInsets;

typedef struct {
    double x, y;
} SnugPoint;

typedef enum { SNUG_TURN_NONE, SNUG_TURN_CLOCKWISE, SNUG_TURN_ANTICLOCKWISE } SnugTurn;

static inline gboolean
snug_rect_equal(SnugRect a, SnugRect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline SnugRect
snug_rect_grow(SnugRect rect, int amount)
{
    return (SnugRect){rect.x - amount, rect.y - amount, rect.width + 2 * amount, rect.height + 2 * amount};
}

/* All zeros if they do not meet. */
static inline SnugRect
snug_rect_intersect(SnugRect a, SnugRect b)
{
    int x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    int width = MIN(a.x + a.width, b.x + b.width) - x, height = MIN(a.y + a.height, b.y + b.height) - y;
    return width > 0 && height > 0 ? (SnugRect){x, y, width, height} : (SnugRect){0, 0, 0, 0};
}

/* An empty rectangle adds nothing. */
static inline SnugRect
snug_rect_union(SnugRect a, SnugRect b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    int x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (SnugRect){x, y, MAX(a.x + a.width, b.x + b.width) - x, MAX(a.y + a.height, b.y + b.height) - y};
}

/* An exact factor. */
typedef struct {
    int numerator, denominator;
} SnugRatio;

/* The one rounding rule for sizes: up, so nothing is cut off and nothing shrinks to zero. */
static inline int
snug_scale_length(int length, SnugRatio factor)
{
    gint64 scaled = ((gint64)length * factor.numerator + factor.denominator - 1) / factor.denominator;
    return (int)MIN(scaled, G_MAXINT);
}

static inline int
snug_round_up(int value, int multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline int
snug_common_divisor(int a, int b)
{
    return b ? snug_common_divisor(b, a % b) : a;
}

/* A 128-bit hash of content, the same on every machine. Equal hashes are taken for equal content. */
typedef struct {
    guint64 low, high;
} SnugHash;

SnugHash snug_hash(const void *data, gsize size);

/* The hash of what `hash` stands for, followed by `data`. */
SnugHash snug_hash_more(SnugHash hash, const void *data, gsize size);

/* Gives what snug_hash() would, for content that comes in parts. */
typedef struct XXH3_state_s SnugHasher;
SnugHasher *snug_hasher_new(void);
void snug_hasher_add(SnugHasher *hasher, const void *data, gsize size);
SnugHash snug_hasher_finish(SnugHasher *hasher); /* and frees it */

/* For a GHashTable whose keys point to hashes. */
guint snug_hash_bucket(gconstpointer hash);
gboolean snug_hash_equal(gconstpointer a, gconstpointer b);

char *snug_hash_to_text(SnugHash hash);

/* Reads a project, sheet or other document whole, refusing one past the size limit. Errors name the file. */
GBytes *snug_read_document(const char *path, GError **error);

/* The path with symbolic links followed, as far as it exists. */
char *snug_real_path(const char *path);
