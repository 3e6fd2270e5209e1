/* What the steps of editing a resource file share. */
#pragma once

#include "atlas/egret-resources.h"
#include "export/egret.h"
#include "export/json-list.h"

typedef struct {
    SnugEgretProject *project;
    JsonArray *entries;
    SnugJsonList *list;
    GPtrArray *files;              /* the file of each entry, or NULL */
    GHashTable *by_file, *by_name; /* the index of the first entry that has each */
    GHashTable *claimed;           /* the entries that our files have taken, a sheet's to its plan */
    GHashTable *replaced;          /* SnugEgretSheet to the JsonArray of loose entries that it stands for */
    GHashTable *successors; /* a loose entry's name that is gone, to the plan whose sheets take its place */
    GHashTable *heirs; /* a plan, to a GPtrArray of the entries that now hold images which have left it */
    GPtrArray *changes;
} Job;

static inline JsonObject *
entry_at(const Job *job, guint index)
{
    return snug_json_object_at(job->entries, index);
}

static inline const char *
name_at(const Job *job, guint index)
{
    return snug_json_get_string(entry_at(job, index), "name");
}

static inline gboolean
is_stale(const Job *job, guint index)
{
    return job->files->pdata[index] && name_at(job, index) &&
           g_hash_table_contains(job->project->removed_files, job->files->pdata[index]);
}

static inline void
note(const Job *job, const char *format, const char *name)
{
    g_ptr_array_add(job->changes, g_strdup_printf(format, name));
}

/* A group could not list a name that holds a comma. */
static inline char *
snug_egret_usual_name(const char *path)
{
    return g_strdelimit(g_path_get_basename(path), ".#,", '_');
}

/* Adds to the project's removed files those of sheets that ours take the place of. */
void snug_egret_retire_sheets(const Job *job);

/* The first of an entry's frames that one of our sheets has too; or NULL. */
char *snug_egret_find_shared_key(const Job *job, guint index);

SnugJsonList *snug_egret_open_list(const Job *job, GBytes *text, const char *key, JsonArray *parsed,
                                   GError **error);
GBytes *snug_egret_edit_groups(const Job *job, GBytes *text, JsonArray *groups, GError **error);
