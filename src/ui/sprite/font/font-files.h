/* Saves a font's glyphs as images in a folder, all or none. */
#pragma once

#include "ui/sprite/font/lettering.h"

typedef struct {
    SnugLettering lettering;
    char *folder;
    gboolean may_replace;

    GString *missing; /* the characters that no font has */
    guint in_the_way; /* files with other content. If there are any and they may not be replaced, none is
                         saved */
    GError *error;
} SnugFontFiles;

/* For a SnugJob. */
void snug_font_files_save(gpointer files, GCancellable *cancellable);
void snug_font_files_free(gpointer files);
