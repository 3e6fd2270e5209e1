/* A finished sheet, cut into PNG files that are still only in memory. */
#pragma once

#include "import/page.h"

typedef struct {
    char *file; /* relative to the sprites' folder */
    GBytes *png;
    gboolean has_markers; /* it is a `.9.png`, whose outermost pixels give its nine-slice */
} SnugSprite;

typedef struct {
    SnugSheet *sheet;
    SnugSprite *sprites; /* one for each frame */
    SnugPageFile *pages; /* without their images */
    SnugSize *page_sizes;
} SnugUnpacked;

/* `path` is absolute. Errors name the file at fault. */
SnugUnpacked *snug_unpack(const char *path, GCancellable *cancellable, GError **error);
void snug_unpacked_free(SnugUnpacked *unpacked);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugUnpacked, snug_unpacked_free)

/* Gives each sprite a visible PNG file of its own, named as nearly like its frame as any disk allows. */
void snug_name_sprites(const SnugSheet *sheet, SnugSprite *sprites);
