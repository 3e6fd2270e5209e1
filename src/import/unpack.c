#include "import/unpack.h"

#include "base/parallel.h"
#include "image/nine-slice.h"
#include "image/png-write.h"
#include "import/cut.h"
#include "sheet/read.h"
#include "sheet/target.h"

/* A few lines can ask for any number of huge canvases, so the whole has a limit, as each image has. */
enum { MAX_MEGAPIXELS = 2000 };

typedef struct {
    SnugUnpacked *unpacked;
    const char *path, *folder;
    GPtrArray *frames_by_page; /* a GArray of indices for each */
    GCancellable *cancellable;
    GMutex mutex; /* for the rest */
    guint64 pixels;
    GError *error;
} Job;

typedef struct {
    Job *job;
    const SnugImage *image;
    const GArray *frames;
} PageJob;

/* Takes `error`, which may be NULL. Returns whether the work goes on. */
static gboolean
proceed(Job *job, GError *error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    if (!job->error)
        job->error = g_steal_pointer(&error);
    g_clear_error(&error);
    return !job->error && !g_cancellable_set_error_if_cancelled(job->cancellable, &job->error);
}

static gboolean
spend(Job *job, guint64 pixels, GError **error)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&job->mutex);
    job->pixels += pixels;
    return job->pixels <= MAX_MEGAPIXELS * G_GUINT64_CONSTANT(1000000) ||
           snug_fail(error, SNUG_ERROR_LIMIT,
                     _("%s: its pages and sprites together are over the limit of %d million pixels"),
                     job->path, MAX_MEGAPIXELS);
}

static gboolean
has_markers(const SnugSheet *sheet, const SnugSheetFrame *frame, const SnugImage *image)
{
    if (!(snug_target_find(sheet->target)->flags & SNUG_TARGET_READS_MARKERS) ||
        !snug_nine_slice_is_marked_name(frame->name))
        return FALSE;
    SnugInsets borders;
    g_autoptr(SnugImage) picture = snug_nine_slice_strip_marks(image, &borders, NULL);
    return picture != NULL;
}

static void
unpack_frame(guint position, gpointer data)
{
    const PageJob *page = data;
    SnugUnpacked *unpacked = page->job->unpacked;
    guint index = g_array_index(page->frames, guint, position);
    const SnugSheetFrame *frame = snug_sheet_frame(unpacked->sheet, index);
    if (!proceed(page->job, NULL))
        return;
    GError *error = NULL;
    g_autoptr(SnugImage) image = snug_cut_frame(page->image, frame, &error);
    g_prefix_error(&error, "%s: ", page->job->path);
    if (!proceed(page->job, error))
        return;
    unpacked->sprites[index].has_markers = has_markers(unpacked->sheet, frame, image);
    unpacked->sprites[index].png =
        snug_png_write(image, &(SnugPngOptions){SNUG_EFFORT_FAST}, page->job->cancellable);
}

static gboolean
check_frames(const Job *job, const GArray *frames, const SnugPageFile *page, GError **error)
{
    for (guint i = 0; i < frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(job->unpacked->sheet, g_array_index(frames, guint, i));
        SnugRect place = snug_sheet_frame_footprint(frame);
        if (place.x + place.width > page->image->width || place.y + place.height > page->image->height)
            return snug_fail(error, SNUG_ERROR_INVALID, _("%s: “%s” lies outside %s, which is %d×%d"),
                             job->path, frame->name, page->path, page->image->width, page->image->height);
    }
    return TRUE;
}

static void
unpack_page(guint index, gpointer data)
{
    Job *job = data;
    SnugPageFile *page = &job->unpacked->pages[index];
    const GArray *frames = job->frames_by_page->pdata[index];
    GError *error = NULL;
    if (frames->len > 0 && proceed(job, NULL) &&
        snug_page_file_load(page, job->unpacked->sheet, index, job->folder, &error) &&
        spend(job, snug_image_area(page->image), &error) && check_frames(job, frames, page, &error)) {
        job->unpacked->page_sizes[index] = (SnugSize){page->image->width, page->image->height};
        snug_parallel_for(frames->len, unpack_frame, &(PageJob){job, page->image, frames});
    }
    g_clear_pointer(&page->image, snug_image_unref);
    proceed(job, error);
}

static gboolean
share_out_frames(Job *job)
{
    const SnugSheet *sheet = job->unpacked->sheet;
    for (guint i = 0; i < sheet->pages->len; i++)
        g_ptr_array_add(job->frames_by_page, g_array_new(FALSE, FALSE, sizeof(guint)));
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SnugSheetFrame *frame = snug_sheet_frame(sheet, i);
        g_array_append_val(job->frames_by_page->pdata[frame->page], i);
        if (!spend(job, snug_cut_frame_cost(frame), &job->error))
            return FALSE;
    }
    return TRUE;
}

SnugUnpacked *
snug_unpack(const char *path, GCancellable *cancellable, GError **error)
{
    SnugSheet *sheet = snug_sheet_load(path, error);
    if (!sheet)
        return NULL;
    g_autoptr(SnugUnpacked) unpacked = g_new(SnugUnpacked, 1);
    *unpacked = (SnugUnpacked){sheet, g_new0(SnugSprite, sheet->frames->len),
                               g_new0(SnugPageFile, sheet->pages->len), g_new0(SnugSize, sheet->pages->len)};
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) frames_by_page = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Job job = {unpacked, path, folder, frames_by_page, cancellable};
    g_mutex_init(&job.mutex);
    if (share_out_frames(&job))
        snug_parallel_for(sheet->pages->len, unpack_page, &job);
    g_mutex_clear(&job.mutex);
    if (job.error) {
        g_propagate_error(error, job.error);
        return NULL;
    }
    snug_name_sprites(sheet, unpacked->sprites);
    return g_steal_pointer(&unpacked);
}

void
snug_unpacked_free(SnugUnpacked *unpacked)
{
    for (guint i = 0; i < unpacked->sheet->frames->len; i++) {
        g_free(unpacked->sprites[i].file);
        g_bytes_unref(unpacked->sprites[i].png);
    }
    for (guint i = 0; i < unpacked->sheet->pages->len; i++)
        snug_page_file_clear(&unpacked->pages[i]);
    g_free(unpacked->sprites);
    g_free(unpacked->pages);
    g_free(unpacked->page_sizes);
    snug_sheet_free(unpacked->sheet);
    g_free(unpacked);
}
