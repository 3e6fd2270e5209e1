/* Tells early that a huge image can go on no page, since a few of them would fill the memory. Both of these
 * give its size at `scale` if so, and zero if it may fit or is not huge. */
#pragma once

#include "atlas/art.h"

/* From as little of the file as it takes. The size is that of the whole canvas. */
SnugSize snug_oversize_of_file(GBytes *file, const SnugSettings *settings, int scale);

/* From the art before it is scaled. */
SnugSize snug_oversize_of_art(const SnugArt *base, const SnugSettings *settings, int scale);
