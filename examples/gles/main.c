/* Draws a scene from a binary sheet with OpenGL ES, and saves the picture.
 *
 *     cc *.c $(pkg-config --cflags --libs snugrt egl glesv2 libpng) -o scene
 *     ./scene FOLDER NAME.snb PICTURE.png [FORMAT-TO-DO-WITHOUT]... < scene.txt
 *
 * Each line of the scene is "X Y WIDTH HEIGHT FRAME". The frame's pivot goes at X, Y. With a width of 0 it
 * keeps its own size; otherwise it is stretched as a nine-slice.
 *
 * SPDX-License-Identifier: MIT */
#include "screen.h"
#include "textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
fail(const char *subject, const char *cause)
{
    fprintf(stderr, "%s: %s\n", subject, cause);
    return false;
}

static bool
draw_line(SnugrtLibrary *library, SnugrtBatch *batch, char *line)
{
    float x = strtof(line, &line), y = strtof(line, &line);
    float width = strtof(line, &line), height = strtof(line, &line);
    char *name = line + strspn(line, " \t");
    name[strcspn(name, "\r\n")] = '\0';
    if (!*name)
        return true;

    SnugrtSprite sprite;
    if (!snugrt_library_find(library, name, &sprite))
        return fail(name, "no such frame");
    SnugrtPose pose = snugrt_pose_at(x, y);
    bool drawn = width > 0 ? snugrt_batch_add_nine_slice(batch, sprite, width, height, &pose)
                           : snugrt_batch_add_sprite(batch, sprite, &pose);
    return drawn || fail(name, "none of its page's textures can be loaded");
}

/* One frame of a game. */
static bool
draw_scene(SnugrtLibrary *library, Screen *screen)
{
    static SnugrtVertex vertices[4 * SCREEN_MAX_QUADS];
    SnugrtBatch batch = {
        .vertices = vertices, .capacity = SCREEN_MAX_QUADS, .draw = screen_draw, .user = screen};
    char line[1024];
    while (fgets(line, sizeof line, stdin))
        if (!draw_line(library, &batch, line))
            return false;
    snugrt_batch_flush(&batch);
    snugrt_library_collect(library);
    printf("draw calls: %zu\ntexture bytes: %zu\n", batch.draw_calls, snugrt_library_bytes(library));
    return true;
}

static bool
draw_from_sheet(Screen *screen, char *folder, const char *name, char **refused)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    size_t size = 0;
    void *bytes = read_file(path, &size);
    if (!bytes)
        return fail(path, "cannot be read");

    SnugrtDevice device = texture_device(refused);
    SnugrtLibrary *library = snugrt_library_new(&device, (SnugrtPolicy){.idle_frames = 300});
    SnugrtStatus status =
        library ? snugrt_library_add(library, bytes, size, folder, NULL) : SNUGRT_ERROR_NO_MEMORY;
    bool drawn = status == SNUGRT_OK ? draw_scene(library, screen) : fail(path, snugrt_status_text(status));
    snugrt_library_free(library);
    free(bytes);
    return drawn;
}

int
main(int argc, char **argv)
{
    if (argc < 4) {
        fail("usage", "scene FOLDER NAME.snb PICTURE.png [FORMAT-TO-DO-WITHOUT]... < scene.txt");
        return 2;
    }
    Screen screen;
    bool done = (screen_open(&screen) || fail("OpenGL ES 3", "not available")) &&
                draw_from_sheet(&screen, argv[1], argv[2], argv + 4) &&
                (screen_save_png(argv[3]) || fail(argv[3], "cannot be written"));
    screen_close(&screen);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
