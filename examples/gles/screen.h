/* An OpenGL ES 3 picture with no window, in place of a game's screen.
 * SPDX-License-Identifier: MIT */
#pragma once

#include <snugrt.h>

enum { SCREEN_WIDTH = 800, SCREEN_HEIGHT = 600, SCREEN_MAX_QUADS = 4096 };

typedef struct {
    void *display;
    int premultiplied_uniform, has_plane_uniform;
} Screen;

bool screen_open(Screen *screen);
void screen_close(Screen *screen);

/* A batch's `draw`, with the screen as its user data. */
void screen_draw(void *screen, const SnugrtGpuTexture *texture, const SnugrtVertex *vertices,
                 size_t quad_count);

bool screen_save_png(const char *path);
