/* Compresses an image in bands of a fixed size, each with the filter and level that a trial on a few of its
 * rows favours. One page thus uses every core, and its bytes do not depend on how many there are. */
#include "image/png-rows.h"

#include "base/parallel.h"
#include "image/deflate-join.h"

#include <libdeflate.h>
#include <zlib.h>

typedef struct {
    gsize band_size, sample_size; /* in filtered bytes */
    int quick_level, thorough_level;
    int least_gain; /* the percentage that the thorough level must save on the sample; 0 always takes it */
} Policy;

static const Policy policies[] = {
    [SNUG_EFFORT_FAST] = {768 << 10, 24 << 10, 1, 1, 0},
    [SNUG_EFFORT_NORMAL] = {768 << 10, 32 << 10, 1, 6, 2},
    [SNUG_EFFORT_BEST] = {512 << 10, 1 << 20, 5, 10, 0},
};

/* Unfiltered rows gain most from the long history that a sample lacks, so a filter must win by this much. */
enum { FILTER_HANDICAP_PERCENT = 14 };

/* What a thread works with. Fresh memory costs more than filtering does, so it passes from band to band. */
typedef struct {
    struct libdeflate_compressor *quick, *thorough;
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
    Bench *bench = g_new(Bench, 1);
    bench->quick = libdeflate_alloc_compressor(job->policy->quick_level);
    bench->thorough = libdeflate_alloc_compressor(job->policy->thorough_level);
    bench->filtered = g_malloc(size);
    bench->capacity = libdeflate_deflate_compress_bound(NULL, size);
    bench->compressed = g_malloc(bench->capacity + SNUG_DEFLATE_SLACK);
    return bench;
}

static void
bench_free(gpointer data)
{
    Bench *bench = data;
    libdeflate_free_compressor(bench->quick);
    libdeflate_free_compressor(bench->thorough);
    g_free(bench->filtered);
    g_free(bench->compressed);
    g_free(bench);
}

static gsize
compress_rows(const Job *job, Bench *bench, const Band *band, SnugPngFilter filter,
              struct libdeflate_compressor *compressor)
{
    snug_png_filter_rows(job->rows, band->first, band->count, filter, bench->filtered);
    return libdeflate_deflate_compress(compressor, bench->filtered, job->row_size * (gsize)band->count,
                                       bench->compressed, bench->capacity);
}

static gsize
compress_band_as_tried(const Job *job, Bench *bench, const Band *band)
{
    const Policy *policy = job->policy;
    int sampled = MIN((int)(policy->sample_size / job->row_size) + 1, band->count);
    Band sample = {band->first + (band->count - sampled) / 2, sampled};

    SnugPngFilter best = SNUG_PNG_NONE;
    gsize best_size = compress_rows(job, bench, &sample, best, bench->quick);
    gsize to_beat = sampled < band->count ? best_size * (100 - FILTER_HANDICAP_PERCENT) / 100 : best_size;
    for (SnugPngFilter filter = SNUG_PNG_SUB; filter <= SNUG_PNG_PAETH; filter++) {
        gsize size = compress_rows(job, bench, &sample, filter, bench->quick);
        if (size < to_beat) {
            best = filter;
            best_size = to_beat = size;
        }
    }
    gboolean pays =
        policy->least_gain == 0 || compress_rows(job, bench, &sample, best, bench->thorough) * 100 <=
                                       best_size * (gsize)(100 - policy->least_gain);
    return compress_rows(job, bench, band, best, pays ? bench->thorough : bench->quick);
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
    band->size = compress_band_as_tried(job, bench, band);
    band->checksum = libdeflate_adler32(1, bench->filtered, job->row_size * (gsize)band->count);
    if (index + 1 < job->band_count)
        band->size = snug_deflate_leave_open(bench->compressed, band->size);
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
    guint32 stored = GUINT32_TO_BE((guint32)checksum);
    g_byte_array_append(file, (const guint8 *)&stored, sizeof stored);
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
