/* PNG with a palette. Visible and invisible texels get separate entries, so that clear stays clear and bled
 * colour survives as far as there is room for it. */
#include "texture/bytes.h"
#include "texture/dither.h"
#include "texture/lanes.h"

#include "image/png-write.h"

#include <gmodule.h>
#include <libimagequant.h>

enum {
    MAX_COLOURS = 256,
    KEPT_FOR_INVISIBLE = 8,
    KEPT_FOR_SOLID = 16,
    NEARLY_OPAQUE = 248,
    BATCH = 1 << 16,
    DITHER_STEP = 12
};

typedef enum { INVISIBLE, VISIBLE, SOLID } Kind; /* the solid are visible too */

typedef struct {
    int count;
    guint8 colours[MAX_COLOURS][4];
} Palette;

/* A palette as the search reads it: by channel, with colour as it shows over a background. */
typedef struct {
    const Palette *palette;
    GHashTable *indices;  /* of its exact colours */
    int first[3], end[3]; /* of the invisible, the visible and the opaque entries */
    float channels[4][MAX_COLOURS];
    gboolean premultiplied;
} Search;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(liq_attr, liq_attr_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(liq_histogram, liq_histogram_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(liq_image, liq_image_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(liq_result, liq_result_destroy)

static gsize
count_texels(const SnugImage *image)
{
    return (gsize)image->width * (gsize)image->height;
}

static gboolean
is_of_kind(const guint8 *texel, Kind kind)
{
    return kind == SOLID ? texel[3] == 255 : (texel[3] > 0) == (kind == VISIBLE);
}

static gpointer
as_key(const guint8 *colour)
{
    return GUINT_TO_POINTER(snug_load_le(colour, 4));
}

static void
add_colour(Palette *palette, const guint8 *colour)
{
    memcpy(palette->colours[palette->count++], colour, 4);
}

/* Adds every colour of that kind, unless there are more than `room`. */
static gboolean
add_exact(Palette *palette, const SnugImage *image, Kind kind, int room)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int start = palette->count;
    for (const guint8 *texel = image->pixels; texel < image->pixels + 4 * count_texels(image); texel += 4) {
        if (!is_of_kind(texel, kind) || (texel > image->pixels && memcmp(texel, texel - 4, 4) == 0) ||
            !g_hash_table_add(seen, as_key(texel)))
            continue;
        if (palette->count - start == room) {
            palette->count = start;
            return FALSE;
        }
        add_colour(palette, texel);
    }
    return TRUE;
}

/* libimagequant may be built with OpenMP, and its sums then depend on the number of threads. */
static void
keep_to_this_thread(void)
{
    GModule *program = g_module_open(NULL, 0);
    void (*set_thread_count)(int) = NULL;
    if (g_module_symbol(program, "omp_set_num_threads", (gpointer *)&set_thread_count))
        set_thread_count(1);
    g_module_close(program);
}

static int
should_continue(float percent, void *cancellable)
{
    return !g_cancellable_is_cancelled(cancellable);
}

static void
fill_histogram(liq_histogram *histogram, const liq_attr *settings, const SnugEncoding *encoding, Kind kind)
{
    g_autofree guint8 *batch = g_malloc(4 * BATCH);
    const guint8 *texel = encoding->image->pixels, *end = texel + 4 * count_texels(encoding->image);
    while (texel < end && !g_cancellable_is_cancelled(encoding->cancellable)) {
        int count = 0;
        for (; texel < end && count < BATCH; texel += 4) {
            if (!is_of_kind(texel, kind))
                continue;
            memcpy(batch + 4 * count, texel, 3);
            batch[4 * count++ + 3] = kind == VISIBLE ? texel[3] : 255;
        }
        g_autoptr(liq_image) row = count ? liq_image_create_rgba(settings, batch, count, 1, 0) : NULL;
        if (row)
            liq_histogram_add_image(histogram, settings, row);
    }
}

/* Adds up to `room` colours that stand for those of that kind. */
static void
add_chosen(Palette *palette, const SnugEncoding *encoding, Kind kind, int room)
{
    static const int speeds[] = {[SNUG_EFFORT_FAST] = 8, [SNUG_EFFORT_NORMAL] = 4, [SNUG_EFFORT_BEST] = 1};
    keep_to_this_thread();
    g_autoptr(liq_attr) settings = liq_attr_create();
    liq_set_max_colors(settings, MAX(room, 2));
    liq_set_speed(settings, speeds[kind == VISIBLE ? encoding->options.effort : SNUG_EFFORT_FAST]);
    liq_attr_set_progress_callback(settings, should_continue, encoding->cancellable);
    g_autoptr(liq_histogram) histogram = liq_histogram_create(settings);
    fill_histogram(histogram, settings, encoding, kind);

    g_autoptr(liq_result) result = NULL;
    if (liq_histogram_quantize(histogram, settings, &result) != LIQ_OK)
        return;
    const liq_palette *chosen = liq_get_palette(result);
    for (int i = 0; i < MIN((int)chosen->count, room); i++) {
        liq_color colour = chosen->entries[i];
        guint8 alpha = colour.a >= NEARLY_OPAQUE ? 255 : MAX(colour.a, 1);
        add_colour(palette, (guint8[]){colour.r, colour.g, colour.b, kind == INVISIBLE ? 0 : alpha});
    }
}

static int
compare_alpha(gconstpointer a, gconstpointer b, gpointer data)
{
    return ((const guint8 *)a)[3] - ((const guint8 *)b)[3];
}

static void
add_best(Palette *palette, const SnugEncoding *encoding, Kind kind, int room)
{
    if (!add_exact(palette, encoding->image, kind, room))
        add_chosen(palette, encoding, kind, room);
}

/* Solid texels take only solid entries. Where they are few, the quantiser might leave them none that suit. */
static gboolean
solid_is_rare(const SnugImage *image)
{
    gsize solid = 0, visible = 0;
    for (gsize i = 0; i < count_texels(image); i++) {
        solid += is_of_kind(image->pixels + 4 * i, SOLID);
        visible += is_of_kind(image->pixels + 4 * i, VISIBLE);
    }
    return solid < visible / 8;
}

/* Sorted by alpha. Returns whether it has every visible colour. */
static gboolean
choose_palette(Palette *palette, const SnugEncoding *encoding)
{
    const SnugImage *image = encoding->image;
    int invisible =
        add_exact(palette, image, INVISIBLE, KEPT_FOR_INVISIBLE) ? palette->count : KEPT_FOR_INVISIBLE;
    palette->count = 0;
    gboolean exact = add_exact(palette, image, VISIBLE, MAX_COLOURS - MIN(invisible, 1));
    if (!exact && solid_is_rare(image))
        add_best(palette, encoding, SOLID, KEPT_FOR_SOLID);
    if (!exact)
        add_chosen(palette, encoding, VISIBLE, MAX_COLOURS - invisible - palette->count);
    add_best(palette, encoding, INVISIBLE, MAX_COLOURS - palette->count);
    g_qsort_with_data(palette->colours, palette->count, 4, compare_alpha, NULL);
    return exact;
}

SNUG_INLINE void
as_shown(const guint8 colour[4], gboolean premultiplied, float shown[4])
{
    for (int c = 0; c < 3; c++)
        shown[c] = (float)colour[c] * (premultiplied || !colour[3] ? 1 : (float)colour[3] / 255);
    shown[3] = colour[3];
}

static void
init_search(Search *search)
{
    const Palette *palette = search->palette;
    int invisible = 0, see_through = 0;
    for (int i = 0; i < palette->count; i++) {
        float shown[4];
        as_shown(palette->colours[i], search->premultiplied, shown);
        g_hash_table_insert(search->indices, as_key(palette->colours[i]), GINT_TO_POINTER(i));
        for (int c = 0; c < 4; c++)
            search->channels[c][i] = shown[c];
        invisible += shown[3] == 0;
        see_through += shown[3] < 255;
    }

    search->first[1] = search->end[0] = invisible;
    search->first[2] = see_through < palette->count ? see_through : invisible;
    search->end[1] = search->end[2] = palette->count;
}

SNUG_VECTORISED static guint32
find_nearest(const Search *search, const guint8 wanted[4], int alpha)
{
    float shown[4];
    as_shown((guint8[]){wanted[0], wanted[1], wanted[2], alpha ? MAX(wanted[3], 1) : 0},
             search->premultiplied, shown);
    int range = (alpha > 0) + (alpha == 255), best = G_MAXINT;
    for (int i = search->first[range]; i < search->end[range]; i++) {
        float distance = 0;
        for (int c = 0; c < 4; c++)
            distance += snug_square(search->channels[c][i] - shown[c]);
        int rank = (int)distance * MAX_COLOURS + i;
        best = MIN(best, rank);
    }
    return (guint32)best % MAX_COLOURS;
}

static guint32
snap(const guint8 wanted[4], const guint8 texel[4], gconstpointer data, guint8 colour[4])
{
    const Search *search = data;
    gpointer known = NULL;
    gboolean exact = g_hash_table_lookup_extended(search->indices, as_key(texel), NULL, &known);
    guint32 index = exact ? GPOINTER_TO_UINT(known) : find_nearest(search, wanted, texel[3]);
    memcpy(colour, search->palette->colours[index], 4);
    return index;
}

static GBytes *
encode(const SnugEncoding *encoding, GError **error)
{
    Palette palette = {};
    int step = choose_palette(&palette, encoding) ? 0 : DITHER_STEP;
    if (g_cancellable_is_cancelled(encoding->cancellable))
        return NULL;

    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    Search search = {&palette, known, .premultiplied = encoding->options.premultiplied};
    init_search(&search);
    g_autoptr(GBytes) indices =
        snug_dither(encoding, &(SnugQuantiser){snap, &search, {step, step, step, step}, 1});
    if (g_cancellable_is_cancelled(encoding->cancellable))
        return NULL;

    SnugIndexedImage image = {encoding->image->width, encoding->image->height,
                              g_bytes_get_data(indices, NULL), palette.colours[0], palette.count};
    return snug_png_write_indexed(&image, encoding->options.effort, encoding->cancellable);
}

const SnugCodec snug_codec_png8 = {encode, snug_decode_image_file};
