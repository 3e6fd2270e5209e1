/* What libsnugrt asks of a game: saying which textures the device takes, loading them and deleting them.
 * SPDX-License-Identifier: MIT */
#pragma once

#include <snugrt.h>

/* `refused` is a NULL-ended list of formats to do without, as on an older device. Each sheet's user data is
 * its folder. */
SnugrtDevice texture_device(char **refused);

/* The caller frees the bytes. NULL on failure. */
void *read_file(const char *path, size_t *size);
