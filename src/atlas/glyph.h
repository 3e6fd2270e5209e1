/* Which character a glyph image draws, by its name. */
#pragma once

#include "base/base.h"

/* `7.png`, `score_7.png`, `U+0037.png` and `comma.png` all say; any other name gives 0. */
gunichar snug_glyph_for_name(const char *name);
