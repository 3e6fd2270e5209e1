/* Usage: reencode PROJECT.snug
 *
 * The processor time that encoding takes at first, and its share of that again after each of several sprites
 * is repainted and then resized, through the calls that the window makes. It overwrites those sprites and
 * then puts them back, so give it a copy of the art. */
#include "atlas/encode.h"
#include "files/draft.h"
#include "image/png-write.h"
#include "project/project-file.h"

#include <stdio.h>
#include <time.h>

static constexpr gsize CACHE_BYTES = (gsize)1 << 30;

enum { SPRITE_COUNT = 5 };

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

static double
time_encoding(SnugCache *cache, SnugProject *project)
{
    g_autoptr(SnugAtlas) atlas = build(cache, project);
    double start = milliseconds();
    for (guint i = 0; i < atlas->pages->len; i++)
        snug_encoded_page_unref(
            snug_atlas_encode(cache, atlas, i, atlas->textures.items[0], NULL, NULL, NULL));
    return milliseconds() - start;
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
    g_autoptr(GBytes) file = snug_png_write(image, &(SnugPngOptions){}, NULL);
    snug_write_document(frame->source->path, file, NULL);
}

static void
time_changes(SnugProject *project)
{
    g_autoptr(SnugCache) cache = snug_cache_new(CACHE_BYTES);
    g_autoptr(SnugAtlas) atlas = build(cache, project);
    double first = time_encoding(cache, project);
    printf("%-10s %5.0f ms at first; repainted/resized %%:", atlas->textures.items[0].format->id, first);
    for (guint i = 0; i < SPRITE_COUNT; i++) {
        guint region = (2 * i + 1) * atlas->regions->len / (2 * SPRITE_COUNT);
        const SnugFrame *frame = snug_atlas_frame(atlas, snug_atlas_region(atlas, region)->frame);
        g_autoptr(GBytes) original = snug_read_document(frame->source->path, NULL);
        repaint(frame, 0);
        double repainted = time_encoding(cache, project);
        repaint(frame, frame->kept.height / 3);
        printf("  %4.1f/%4.1f", 100 * repainted / first, 100 * time_encoding(cache, project) / first);
        snug_write_document(frame->source->path, original, NULL);
    }
    printf("\n");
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
