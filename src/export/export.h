/* Writes a project's atlases, all or nothing. It blocks, and may run on any thread. */
#pragma once

#include "atlas/atlas.h"
#include "files/output.h"

/* Gets every SnugPlan of the project, before any art is read. */
typedef void (*SnugScannedFunc)(GPtrArray *plans, gpointer data);

typedef struct {
    const char *output;         /* NULL for the project's own */
    const char *const *atlases; /* names, ending with NULL; NULL for all */
    gboolean overwrite;         /* files that we did not write, or that were edited since, may be replaced */
    gboolean dry_run;           /* report what would change, and change nothing */
    gboolean enforce_budgets;
    void (*progress)(double share, gpointer data); /* called on worker threads */
    gpointer progress_data;
    SnugScannedFunc scanned;
    gpointer scanned_data;
} SnugExportOptions;

typedef struct {
    int scale;
    GArray *pages; /* SnugSize */
    guint frame_count;
    guint64 gpu_bytes, download_bytes; /* in the first texture */
} SnugScaleReport;

typedef struct {
    SnugPlan *plan;
    gboolean skipped; /* its inputs and its files were as the last export left them */
    SnugTextureList textures;
    GArray *scales; /* SnugScaleReport */
    GArray *files;  /* SnugFileReport */
    GPtrArray *problems;
} SnugAtlasReport;

/* A change to a file of the game's own, such as a skin. */
typedef struct {
    char *path;
    GPtrArray *changes; /* a line of text for each */
} SnugEngineEdit;

/* An atlas in the output folder that the project does not have: it was renamed or deleted, or is another's.
 */
typedef struct {
    char *atlas;
    GPtrArray *files; /* the names of those that are still there */
    GPtrArray
        *disowned; /* the names of all its files if it is known to have been this project's; else empty */
} SnugLeftover;

typedef struct {
    char *output;
    GPtrArray *atlases;      /* SnugAtlasReport */
    GPtrArray *engine_edits; /* SnugEngineEdit */
    GPtrArray *in_the_way;   /* with SNUG_ERROR_OVERWRITE, the paths that would be replaced */
    GPtrArray *leftovers;    /* SnugLeftover */
    GPtrArray *skins;        /* the paths of the Egret skins that were read, and of their folders */
} SnugReport;

/* `report` is always set, and says what was done or would have been. Problems give SNUG_ERROR_REFUSED. */
gboolean snug_export(SnugCache *cache, SnugProject *project, const SnugExportOptions *options,
                     SnugReport **report, GCancellable *cancellable, GError **error);

void snug_report_free(SnugReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugReport, snug_report_free)

/* How many files the export wrote, removed or edited, or in a dry run would. */
guint snug_report_count_changes(const SnugReport *report);

/* A sentence that names the leftovers; NULL if none has any files. */
char *snug_report_describe_leftovers(const SnugReport *report);
