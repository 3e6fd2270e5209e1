/* Finding the sprites in a strip or a tile sheet. Results are arrays of SnugRect in reading order. */
#pragma once

#include "image/image.h"

typedef struct {
    SnugSize cell; /* a side of 0 spans the sheet between its margins */
    int margin;    /* before the first cell, at the top and at the left */
    int spacing;   /* between two cells */
} SnugGrid;

/* Every whole cell, blank or not. It is an error if there is none, or more than the limit of sprites. */
GArray *snug_cut_grid(SnugSize sheet, SnugGrid grid, GError **error);

/* The boxes round groups of touching pixels whose alpha is above `threshold`. Boxes that touch, or that
 * fewer than `gap` clear pixels part, become one. It is an error if there are more than the limit. */
GArray *snug_cut_islands(const SnugImage *sheet, int threshold, int gap, GError **error);

/* Clears the pixels of the colour 0xRRGGBB. */
void snug_image_key_out(SnugImage *image, guint32 colour);
