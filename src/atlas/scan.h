/* Walks a spec's files and folders, and lists what it finds in plans. */
#pragma once

#include "atlas/plan.h"

typedef struct SnugScanner SnugScanner;

SnugScanner *snug_scanner_new(const SnugProject *project, GCancellable *cancellable);
void snug_scanner_free(SnugScanner *scanner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugScanner, snug_scanner_free)

/* Is offered each subfolder of a root, and returns whether it dealt with it. */
typedef gboolean (*SnugSubfolderFunc)(const char *path, const char *name, gpointer data);

/* Adds a file, or all that is in a folder, to the plan. `on_subfolder` may be NULL. */
void snug_scan(SnugScanner *scanner, SnugPlan *plan, const char *root, SnugSubfolderFunc on_subfolder,
               gpointer data);

/* A scan that met a limit may have left any plan short of files, so each gets the problem. */
void snug_scanner_mark_if_stopped(const SnugScanner *scanner, SnugPlan *plan);

void snug_source_free(SnugSource *source);
