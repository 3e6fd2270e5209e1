/* The texture floor by itself, for the tests and the benchmark that compare it with other programs.
 *
 *   texture-tool list                  prints each format's id, then those of the containers that hold it
 *   texture-tool decode FILE OUT       writes the RGBA bytes; prints width, height and the premultiplied flag
 *   texture-tool score PAGE FILE       prints the PSNR of any texture file
 *   texture-tool time PAGE FORMAT OUT  converts on one thread; prints the CPU seconds of the whole process
 */
#include "base/parallel.h"
#include "texture/texture.h"

#include <stdio.h>
#include <time.h>

enum { BLEED_REACH = 8 };

static GError *error;

static gpointer
check(gpointer result)
{
    if (!result) {
        g_printerr("%s\n", error->message);
        exit(1);
    }
    return result;
}

static SnugImage *
load(const char *path, gboolean *premultiplied)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GBytes) bytes = check(g_file_load_bytes(file, NULL, NULL, &error));
    return check(snug_texture_read(bytes, premultiplied, &error));
}

static void
save(const char *path, gconstpointer data, gsize size)
{
    check(GINT_TO_POINTER(
        g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error)));
}

static void
list(void)
{
    for (guint i = 0; i < snug_texture_format_count(); i++) {
        printf("%s", snug_texture_format_at(i)->id);
        for (SnugContainer container = SNUG_CONTAINER_ASTC; container < SNUG_CONTAINER_COUNT; container++)
            if (snug_container_holds(container, snug_texture_format_at(i)))
                printf(" %s", snug_container_id(container));
        printf("\n");
    }
}

static void
decode(const char *path, const char *out)
{
    gboolean premultiplied;
    g_autoptr(SnugImage) image = load(path, &premultiplied);
    save(out, image->pixels, 4 * (gsize)image->width * (gsize)image->height);
    printf("%d %d %d\n", image->width, image->height, premultiplied);
}

/* A texture that is opaque throughout borrows the page's alpha, so that a colour plane can be scored. */
static void
score(const char *page_path, const char *path)
{
    g_autoptr(SnugImage) page = load(page_path, NULL);
    g_autoptr(SnugImage) decoded = load(path, NULL);
    g_assert_true(decoded->width == page->width && decoded->height == page->height);
    gsize count = (gsize)page->width * (gsize)page->height;
    if (snug_image_is_opaque(decoded))
        for (gsize i = 0; i < count; i++)
            decoded->pixels[4 * i + 3] = page->pixels[4 * i + 3];
    printf("%f\n", snug_texture_psnr(
                       snug_texture_squared_error(page, decoded, snug_image_bounds(page), FALSE), count));
}

static void
time_format(const char *path, const char *id, const char *out)
{
    SnugTextureChoice choice;
    check(GINT_TO_POINTER(snug_texture_choice_parse(id, &choice, &error)));
    snug_parallel_set_jobs(1);
    g_autoptr(SnugImage) page = load(path, NULL);
    snug_image_bleed(page, snug_image_bounds(page), BLEED_REACH);

    SnugEncodeOptions options = {SNUG_EFFORT_NORMAL, SNUG_DITHER_NONE, .quality = 90};
    g_autoptr(SnugTexture) texture = check(snug_texture_encode(page, choice.format, &options, NULL, &error));
    g_autoptr(GBytes) file = snug_texture_write(texture, choice.container, NULL);
    save(out, g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    printf("%f\n", (double)clock() / CLOCKS_PER_SEC);
}

int
main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "list"))
        list();
    else if (argc == 4 && g_str_equal(argv[1], "decode"))
        decode(argv[2], argv[3]);
    else if (argc == 4 && g_str_equal(argv[1], "score"))
        score(argv[2], argv[3]);
    else if (argc == 5 && g_str_equal(argv[1], "time"))
        time_format(argv[2], argv[3], argv[4]);
    else
        return 2;
    return 0;
}
