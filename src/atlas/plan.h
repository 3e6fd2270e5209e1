/* The scan: which atlases a project makes, and from which files. It lists folders but decodes nothing. */
#pragma once

#include "atlas/problem.h"
#include "project/project.h"

typedef struct {
    char *path;
    char *key;        /* see snug_key_for_path() */
    const char *root; /* the folder that it came with, or NULL if it was added by itself */
    char *inner_name; /* its path inside that folder, in NFC with forward slashes; else its file name */
    char *name;       /* its frame's name, before a target spells it */
    const SnugSettings *settings;
    char *egret_key;     /* from its entry in an Egret resource file; or NULL */
    SnugRect egret_grid; /* likewise; or empty */
    gboolean is_folder;  /* only one that is excluded or missing is listed */
    SnugHash identity;   /* equal for two paths to one file */
    SnugHash stamp;      /* changes when the file does; zero if the file is too fresh to tell */
} SnugSource;

/* Never changed once made, so threads may share it. */
typedef struct {
    SnugProject *project;
    SnugWhere where; /* of this atlas's own settings: its spec, and its folder under `each-folder` */
    char *name;
    SnugSettings settings; /* with the targets' limits applied, as are those of the sources */
    GPtrArray *sources;    /* SnugSource, in natural order of their names */
    GPtrArray *left_out;   /* SnugSource: excluded, missing or unreadable */
    GPtrArray *problems;
    gboolean is_incomplete; /* the scan stopped at a limit */
    GPtrArray *folders;     /* every folder that was read, for watching */
    gpointer whole;         /* the plan that this is the head of, or NULL */
    GPtrArray *owned;       /* what the sources point to */
} SnugPlan;

/* One SnugPlan for each atlas, and always at least one for each spec. Returns NULL only if cancelled. */
GPtrArray *snug_plan_project(SnugProject *project, GCancellable *cancellable);

/* Those of `plans` that have anything in them and one of `names`, which ends with NULL or is NULL for all. It
 * is an error if a name is unknown or none is left. */
GPtrArray *snug_plans_choose(const GPtrArray *plans, const char *const *names, GError **error);

/* A plan of the first sources alone, for a first picture while the rest are decoded. */
SnugPlan *snug_plan_head(SnugPlan *plan, guint count);

/* Whether adding `folder` to an atlas would give a frame a name that the atlas has already. */
gboolean snug_plan_would_clash(SnugProject *project, guint atlas, const char *folder);

/* The settings at `key`, which lies directly in what has the settings `outer`. If they differ they are new,
 * and go into `owner`, a list of things to g_free(). */
const SnugSettings *snug_plan_settings_at(const SnugPlan *plan, const SnugSettings *outer, const char *key,
                                          GPtrArray *owner);

/* The name of its frame in that target's data files. */
char *snug_source_spell(const SnugSource *source, const SnugTarget *target);

/* As in SnugSource; zero if there is no such file. */
SnugHash snug_file_identity(const char *path);

SnugPlan *snug_plan_ref(SnugPlan *plan);
void snug_plan_unref(SnugPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugPlan, snug_plan_unref)
