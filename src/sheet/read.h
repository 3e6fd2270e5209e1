/* Finished sheets, ours and other tools', back into a SnugSheet. */
#pragma once

#include "sheet/sheet.h"

/* Picks the format by the file's content, and brings in its companions: a name list, animations, and further
 * pages, if it lists them or they were exported with it. Frames stay in the files' order. Errors name the
 * file.
 *
 * In the result every page has a texture, every frame's name is unique and stays inside a folder, and its
 * kept box lies inside its source and, where the sheet gives a size, inside its page. A blank frame may have
 * an empty box. Images are not opened, so the caller checks each frame against the pixels that it loads. */
SnugSheet *snug_sheet_load(const char *path, GError **error);

/* The relative file name that a loaded frame came from, as far as its target's spelling tells: `gem_png` and
 * `gem` give `gem.png`. Different frames may give one name. */
char *snug_sheet_file_name(const SnugSheet *sheet, const SnugSheetFrame *frame);
