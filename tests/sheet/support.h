/* Sample sheets, and a folder of its own for each test. */
#pragma once

#include "sheet/read.h"
#include "sheet/target.h"

/* An empty sheet named "ui" with pages of 32×32, for frames that are then added with add_sprite(). */
SnugSheet *new_sheet(guint pages);

/* A 13×10 source whose 6×4 box at 2,1 lies at 12,2 in the page, trimmed and turned if the target allows. */
SnugSheetFrame *add_sprite(SnugSheet *sheet, const SnugTarget *target, const char *name);

/* Frames of every kind that the target stores, with awkward names, and clips. */
SnugSheet *random_sheet(const SnugTarget *target, guint32 seed, guint frames);

/* A sheet as lines of text: its pages, its frames by name, then its clips. */
char *describe_sheet(const SnugSheet *sheet);

/* Writes the target's files into `folder`, and returns them. */
GPtrArray *save_sheet(const SnugTarget *target, const SnugSheet *sheet, const char *folder);

/* Records that one export wrote the files in `names`, which ends with NULL. */
void save_manifest(const char *folder, const char *atlas, const char *const *names);

/* The text of one of the files, or NULL. */
char *file_text(GPtrArray *files, const char *name);

/* Runs GLib's tests so that each has a folder of its own, which is removed afterwards. */
int run_tests(void);
const char *scratch_folder(void);

/* Writes a file into that folder, and returns its path, which stays valid. */
const char *put_bytes(const char *name, const void *data, gsize size);
const char *put_text(const char *name, const char *text);

#define assert_contains(text, part)                                                                          \
    G_STMT_START                                                                                             \
    {                                                                                                        \
        if (!strstr((text), (part)))                                                                         \
            g_assert_cmpstr((text), ==, (part));                                                             \
    }                                                                                                        \
    G_STMT_END
