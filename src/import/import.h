/* Other tools' projects and finished sheets, brought in. Any thread may call these. */
#pragma once

#include "project/project.h"

typedef enum {
    SNUG_IMPORT_NONE,
    SNUG_IMPORT_PROJECT, /* another packer's: its art stays where it is */
    SNUG_IMPORT_SHEET,   /* a finished one: its sprites are cut out into a folder */
} SnugImportKind;

/* Judged by the name and the first few kilobytes. Images and particle plists are sources, and give NONE. */
SnugImportKind snug_import_kind(const char *path);

typedef struct {
    const char *folder;       /* for a sheet's sprites; NULL for snug_import_folder() */
    const char *project_path; /* where to save the project as well, or NULL */
    gboolean overwrite;       /* otherwise a different file in the way is SNUG_ERROR_OVERWRITE */
    gboolean sprites_only;    /* only unpack, and leave the project empty */
} SnugImportOptions;

typedef struct {
    SnugProject *project; /* its path is NULL unless it was saved */
    char *folder;         /* NULL for another packer's project */
    GPtrArray *sprites;   /* the files that were cut out, relative to the folder */
    GPtrArray *notes;     /* a translated sentence for each thing that could not be carried over */
} SnugImport;

/* All or nothing: after a failure or a cancel, nothing has been written. Errors name the file at fault. */
SnugImport *snug_import(const char *path, const SnugImportOptions *options, GCancellable *cancellable,
                        GError **error);
void snug_import_free(SnugImport *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugImport, snug_import_free)

/* Where the sprites go unasked: `ui-sprites` beside `ui.snug` or, with no project, beside `ui.plist`. */
char *snug_import_folder(const char *path, const char *project_path);
