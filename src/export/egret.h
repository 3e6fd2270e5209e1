/* Keeps an Egret project's resource file and skins in step with the exported sheets. */
#pragma once

#include "export/export.h"

/* One exported page. Paths are absolute keys (see snug_key_for_path). */
typedef struct {
    const SnugPlan *plan;
    char *data_path, *texture_path, *alpha_path;
    const SnugTextureFormat *format;
    GList *keys; /* of its frames */
    char *name;  /* of its entry in the resource file, once that is known */
} SnugEgretSheet;

typedef struct {
    const char *resources_path;
    GPtrArray *sheets;          /* SnugEgretSheet */
    GHashTable *sheets_by_key;  /* a frame's key, to a GPtrArray of the sheets that have it */
    GHashTable *sheets_by_file; /* a packed source's key, to its SnugEgretSheet */
    GHashTable *keys_by_file;   /* the same, to its frame's key */
    GHashTable *files_by_key;   /* the other way, for frames that inherited their key */
    GHashTable *own_files;      /* that the atlases export, but for the listed pages */
    GTree *loose_files;         /* the key of an image that is exported by itself, to that file */
    GHashTable *removed_files;  /* by this export, or retired; each to its plan or what stands for that */
    GHashTable *disowned_files; /* of atlases that the project once had, each to its SnugLeftover */
    gboolean is_partial;
    GHashTable *own_names;    /* of our sheets' entries, past and present, each to its plan or leftover */
    GHashTable *foreign_keys; /* that other entries answer to */
    GPtrArray *problems;      /* where notes go */
} SnugEgretProject;

/* Stages the edits and lists them in the report, whose atlases go with `file_sets`. It does nothing for a
 * project that names no resource file. `is_partial` says that only some of the atlases were asked for. */
gboolean snug_egret_update(SnugReport *report, const GPtrArray *file_sets, SnugOutput *output,
                           gboolean is_partial, GError **error);

/* The steps of that. Each returns the new text, and adds a line to `changes` for each change. */
GBytes *snug_egret_edit_resources(SnugEgretProject *project, GPtrArray *changes, GError **error);
GBytes *snug_egret_edit_skin(GBytes *skin, const SnugEgretProject *project, GPtrArray *changes);
