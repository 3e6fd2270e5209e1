/* The further pages of a format that does not list them. By its name alone, `level-1.json` could as well be
 * another atlas as the second page of `level.json`, so the export's manifest decides. */
#pragma once

#include "sheet/reading.h"

/* The names of the files that were exported as further pages of `first`. If no manifest knows `first`, there
 * are none, and `doubtful` gets the path of a file that is named like its second page, if there is one. */
GStrv snug_list_numbered_pages(const SnugDocument *first, char **doubtful);
