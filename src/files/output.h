/* Brings an output folder up to date, all or nothing, replacing only what we wrote. */
#pragma once

#include "files/manifest.h"

typedef enum { SNUG_FILE_UNCHANGED, SNUG_FILE_WRITTEN, SNUG_FILE_REMOVED } SnugFileState;

typedef struct {
    char *name; /* relative to the output folder */
    guint64 size;
    SnugFileState state;
} SnugFileReport;

/* What a file is part of, and what made it. */
typedef struct {
    const char *name;
    const char *owners; /* words with spaces between */
    const char *recipe; /* or NULL */
} SnugFileTag;

typedef struct SnugOutput SnugOutput;

/* The files of one manifest. Any thread may add to a set. */
typedef struct SnugFileSet SnugFileSet;

/* Unless it is a dry run, this holds the folder's lock until it is freed. */
SnugOutput *snug_output_new(const char *folder, gboolean dry_run, GCancellable *cancellable, GError **error);
void snug_output_free(SnugOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugOutput, snug_output_free)

/* `owners` are those that this export speaks for: their unedited files are removed unless they are given
 * again. */
SnugFileSet *snug_output_add_set(SnugOutput *output, const char *atlas, const char *const *owners);

/* Stages a change to a file of the user's own, which may lie anywhere. The last that is staged is made first,
 * so one that was worked out from an earlier file can be worked out again after a kill. If `content` is NULL
 * the file stays as it is, and only what a kill left beside it is cleared away. */
gboolean snug_output_edit(SnugOutput *output, const char *path, GBytes *content, GError **error);

/* The paths that would be replaced though we did not write them as they stand, in order once it is settled.
 */
GPtrArray *snug_output_list_foreign(SnugOutput *output);

/* Works out what is to be removed, once every set is complete. Two files of one name are an error. */
gboolean snug_output_settle(SnugOutput *output, GError **error);

/* Does all that was settled, unless it is a dry run. */
gboolean snug_output_commit(SnugOutput *output, GError **error);

const char *snug_file_set_get_old_fact(const SnugFileSet *set, const char *key);

/* A value of NULL takes the fact out. */
void snug_file_set_put_fact(SnugFileSet *set, const char *key, const char *value);

gboolean snug_file_set_put(SnugFileSet *set, const SnugFileTag *tag, GBytes *content, GError **error);

/* The content of a file that the same recipe made and nobody has edited, to be put again; else NULL. */
GBytes *snug_file_set_reuse(SnugFileSet *set, const SnugFileTag *tag);

/* What a file that has no recipe will hold. */
GBytes *snug_file_set_read(const SnugFileSet *set, const char *name, GError **error);

/* Keeps the last export as it is, if all the files of these owners are unedited. */
gboolean snug_file_set_reuse_all(SnugFileSet *set);

/* SnugFileReport, in order. Call it once the output is settled. */
GArray *snug_file_set_report(const SnugFileSet *set);

/* The names of files that other owners wrote and that lean on one which this export replaces. */
GPtrArray *snug_file_set_list_outdated(const SnugFileSet *set);
