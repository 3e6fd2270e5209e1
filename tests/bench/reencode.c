/* Usage: reencode PROJECT.snug
 *
 * The processor time that encoding takes at first, and again after one sprite changes, through the calls that
 * the window makes. It overwrites a sprite and then puts it back, so give it a copy of the art. */
#include "atlas/encode.h"
#include "atlas/measure.h"
#include "files/draft.h"
#include "image/png-write.h"
#include "project/project-file.h"

#include <stdio.h>
#include <time.h>

static const gsize CACHE_BYTES = (gsize)1 << 30;

typedef struct {
    double encoding, measuring;
} Times;

static double
milliseconds(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static SnugAtlas *
build(SnugCache *cache, SnugProject *project)
{
    g_autoptr(GPtrArray) plans = snug_plan_project(project, NULL);
    return snug_atlas_build(cache, plans->pdata[0], SNUG_SCALE_FULL, NULL);
}

static Times
encode(SnugCache *cache, SnugProject *project)
{
    g_autoptr(SnugAtlas) atlas = build(cache, project);
    double start = milliseconds();
    for (guint i = 0; i < atlas->pages->len; i++)
        snug_encoded_page_unref(
            snug_atlas_encode(cache, atlas, i, atlas->textures.items[0], NULL, NULL, NULL));
    double encoded = milliseconds();
    SnugMeasure measure;
    snug_measure_atlas(cache, cache, atlas, &measure, NULL, NULL);
    return (Times){encoded - start, milliseconds() - encoded};
}

/* Inverts the frame's colours, and clears its last `cut` rows so that it is trimmed further. */
static void
repaint(const SnugFrame *frame, int cut)
{
    g_autoptr(SnugImage) image = snug_frame_draw(frame);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            guint32 *pixel = &snug_image_row(image, y)[x];
            *pixel = y < frame->kept.y + frame->kept.height - cut ? *pixel ^ ~SNUG_ALPHA_BITS : 0;
        }
    g_autoptr(GBytes) file = snug_png_write(image, &(SnugPngOptions){0}, NULL);
    snug_write_document(frame->source->path, file, NULL);
}

static void
time_changes(SnugProject *project)
{
    g_autoptr(SnugCache) cache = snug_cache_new(CACHE_BYTES);
    g_autoptr(SnugAtlas) atlas = build(cache, project);
    const char *format = atlas->textures.items[0].format->id;
    const SnugFrame *frame =
        snug_atlas_frame(atlas, snug_atlas_region(atlas, atlas->regions->len / 2)->frame);
    g_autoptr(GBytes) original = snug_read_document(frame->source->path, NULL);

    Times first = encode(cache, project);
    printf("%-10s first     %7.0f ms          then %4.0f ms to measure\n", format, first.encoding,
           first.measuring);
    for (int resizes = 0; resizes < 2; resizes++) {
        repaint(frame, resizes * frame->kept.height / 3);
        Times again = encode(cache, project);
        printf("%-10s %-9s %7.0f ms (%4.1f%%), then %4.0f ms to measure\n", format,
               resizes ? "resized" : "repainted", again.encoding, 100 * again.encoding / first.encoding,
               again.measuring);
    }
    snug_write_document(frame->source->path, original, NULL);
}

int
main(int count, char **arguments)
{
    g_autoptr(SnugProject) project = count == 2 ? snug_project_load(arguments[1], NULL) : NULL;
    if (!project)
        return 2;
    time_changes(project);
    return 0;
}
