/* Compresses an image in bands of a fixed size, each with the filter that a trial on a few of its
 * rows favours. One page thus uses every core, and its bytes do not depend on how many there are. */
#include "image/png-rows.h"

#include "base/bytes.h"
#include "base/parallel.h"
#include "image/deflate.h"

#include <libdeflate.h>
#include <zlib.h>

typedef struct {
    gsize band_size, sample_size; /* in filtered bytes */
    int trial_level, level;       /* of libdeflate */
    gboolean matches_pixels;      /* RGBA goes to the pixel deflater instead */
} Policy;

static const Policy policies[] = {
    [SNUG_EFFORT_FAST] = {768 << 10, 16 << 10, 1, 1, TRUE},
    [SNUG_EFFORT_NORMAL] = {768 << 10, 48 << 10, 1, 6, TRUE},
    [SNUG_EFFORT_BEST] = {512 << 10, 1 << 20, 5, 10, FALSE},
};

/* Unfiltered rows gain most from the long history that a sample lacks, so a filter must win by this much. */
enum { FILTER_HANDICAP_PERCENT = 6 };

enum { MIN_STRIP_ROWS = 3, MAX_STRIPS = 4 };

/* What a thread works with. Fresh memory costs more than filtering does, so it passes from band to band. */
typedef struct {
    SnugPixelDeflater *pixels; /* or else the next two */
    struct libdeflate_compressor *trial, *final;
    guint8 *filtered, *compressed;
    gsize capacity; /* of `compressed` */
} Bench;

typedef struct {
    int first, count; /* rows */
    guint8 *stream;
    gsize size;
    guint32 checksum;
} Band;

typedef struct {
    const SnugPngRows *rows;
    const Policy *policy;
    gsize row_size;
    Band *bands;
    guint band_count;
    GAsyncQueue *idle_benches;
    GCancellable *cancellable;
} Job;

static Bench *
bench_new(const Job *job)
{
    gsize size = job->row_size * (gsize)job->bands[0].count;
    Bench *bench = g_new0(Bench, 1);
    if (job->policy->matches_pixels && job->rows->colour == SNUG_PNG_RGBA) {
        bench->pixels = snug_pixel_deflater_new();
        bench->capacity = snug_deflate_pixels_bound(size);
    } else {
        bench->trial = libdeflate_alloc_compressor(job->policy->trial_level);
        bench->final = libdeflate_alloc_compressor(job->policy->level);
        bench->capacity = libdeflate_deflate_compress_bound(NULL, size);
    }
    bench->filtered = g_malloc(size + SNUG_DEFLATE_SLACK);
    bench->compressed = g_malloc(bench->capacity + SNUG_DEFLATE_SLACK);
    return bench;
}

static void
bench_free(gpointer data)
{
    Bench *bench = data;
    snug_pixel_deflater_free(bench->pixels);
    libdeflate_free_compressor(bench->trial);
    libdeflate_free_compressor(bench->final);
    g_free(bench->filtered);
    g_free(bench->compressed);
    g_free(bench);
}

typedef enum { AS_TRIAL, AS_INNER_BAND, AS_LAST_BAND } Purpose;

/* Compresses the first `count` rows that are on the bench. */
static gsize
compress_rows(const Job *job, Bench *bench, int count, Purpose purpose)
{
    if (bench->pixels)
        return snug_deflate_pixels(bench->pixels, bench->filtered, (int)job->row_size, count,
                                   purpose != AS_INNER_BAND, bench->compressed);
    gsize size =
        libdeflate_deflate_compress(purpose == AS_TRIAL ? bench->trial : bench->final, bench->filtered,
                                    job->row_size * (gsize)count, bench->compressed, bench->capacity);
    return purpose == AS_INNER_BAND ? snug_deflate_leave_open(bench->compressed, size) : size;
}

/* The sample is a few strips spread over the band, since any one of them might be blank. */
static gsize
try_filter(const Job *job, Bench *bench, const Band *band, int sampled, SnugPngFilter filter)
{
    int strips = CLAMP(sampled / MIN_STRIP_ROWS, 1, MAX_STRIPS), rows = sampled / strips,
        pitch = band->count / strips;
    for (int i = 0; i < strips; i++)
        snug_png_filter_rows(job->rows, band->first + i * pitch + (pitch - rows) / 2, rows, filter,
                             bench->filtered + job->row_size * (gsize)(i * rows));
    return compress_rows(job, bench, strips * rows, AS_TRIAL);
}

static SnugPngFilter
choose_filter(const Job *job, Bench *bench, const Band *band)
{
    int sampled = MIN((int)(job->policy->sample_size / job->row_size) + 1, band->count);
    SnugPngFilter best = SNUG_PNG_NONE;
    gsize to_beat = try_filter(job, bench, band, sampled, best);
    if (sampled < band->count)
        to_beat = to_beat * (100 - FILTER_HANDICAP_PERCENT) / 100;
    for (SnugPngFilter filter = SNUG_PNG_SUB; filter <= SNUG_PNG_PAETH; filter++) {
        gsize size = try_filter(job, bench, band, sampled, filter);
        if (size < to_beat) {
            best = filter;
            to_beat = size;
        }
    }
    return best;
}

static void
compress_band(guint index, gpointer data)
{
    const Job *job = data;
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    Bench *bench = g_async_queue_try_pop(job->idle_benches);
    if (!bench)
        bench = bench_new(job);

    Band *band = &job->bands[index];
    snug_png_filter_rows(job->rows, band->first, band->count, choose_filter(job, bench, band),
                         bench->filtered);
    band->size =
        compress_rows(job, bench, band->count, index + 1 < job->band_count ? AS_INNER_BAND : AS_LAST_BAND);
    band->checksum = libdeflate_adler32(1, bench->filtered, job->row_size * (gsize)band->count);
    band->stream = g_memdup2(bench->compressed, band->size);
    g_async_queue_push(job->idle_benches, bench);
}

/* Returns FALSE if a band is missing. */
static gboolean
join_bands(const Job *job, GByteArray *file)
{
    static const guint8 zlib_header[] = {0x78, 0x9c};
    g_byte_array_append(file, zlib_header, sizeof zlib_header);
    gboolean whole = TRUE;
    uLong checksum = 1;
    for (guint i = 0; i < job->band_count; i++) {
        const Band *band = &job->bands[i];
        whole &= band->stream != NULL;
        g_byte_array_append(file, band->stream, (guint)band->size);
        checksum = adler32_combine(checksum, band->checksum, (z_off_t)job->row_size * band->count);
        g_free(band->stream);
    }
    snug_store_be(snug_append_zeros(file, 4), 4, checksum);
    return whole;
}

gboolean
snug_png_compress(const SnugPngRows *rows, SnugEffort effort, GByteArray *file, GCancellable *cancellable)
{
    Job job = {.rows = rows,
               .policy = &policies[effort],
               .row_size = snug_png_row_size(rows),
               .cancellable = cancellable};
    int band_rows = (int)(job.policy->band_size / job.row_size) + 1;
    job.band_count = (guint)((rows->height + band_rows - 1) / band_rows);
    g_autofree Band *bands = job.bands = g_new0(Band, job.band_count);
    for (int i = 0, first = 0; first < rows->height; i++, first += band_rows)
        bands[i] = (Band){first, MIN(band_rows, rows->height - first)};

    job.idle_benches = g_async_queue_new_full(bench_free);
    snug_parallel_for(job.band_count, compress_band, &job);
    g_async_queue_unref(job.idle_benches);
    return join_bands(&job, file);
}
