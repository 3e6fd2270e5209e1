/* A finished sheet's pages, as pixels. */
#pragma once

#include "sheet/sheet.h"

typedef struct {
    SnugImage *image;        /* with straight alpha */
    char *path, *alpha_path; /* the second is NULL without a separate alpha plane */
    gboolean was_premultiplied;
} SnugPageFile;

/* `folder` holds the sheet. Errors name the page's file. */
gboolean snug_page_file_load(SnugPageFile *file, const SnugSheet *sheet, guint index, const char *folder,
                             GError **error);
void snug_page_file_clear(SnugPageFile *file);

/* An image file's bytes, however large. Errors name it. */
GBytes *snug_map_file(const char *path, GError **error);
