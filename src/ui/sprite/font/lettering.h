/* Glyph images drawn from an installed font. This blocks, and may run on any thread. */
#pragma once

#include "image/image.h"

#include <gdk/gdk.h>

typedef struct {
    char *face;  /* as Pango describes one: "DejaVu Sans Bold" */
    double size; /* in pixels, as is the outline's width */
    double outline;
    GdkRGBA colour, outline_colour;
    char *characters;
} SnugLettering;

void snug_lettering_clear(SnugLettering *lettering);

typedef struct {
    gunichar character;
    SnugImage *image; /* as wide as its advance. All have one height and one baseline */
} SnugGlyph;

/* A SnugGlyph for each distinct character, up to `limit`. Those that no font has are appended to `missing`.
 */
GArray *snug_lettering_draw(const SnugLettering *lettering, guint limit, GString *missing,
                            GCancellable *cancellable);
