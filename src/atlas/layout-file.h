/* The file beside a project that remembers where each frame lies. */
#pragma once

#include "atlas/atlas.h"

typedef struct {
    guint page;
    SnugRect rect; /* as in SnugRegion */
    gboolean turned;
    guint32 look; /* part of its frame's hash, which tells a changed sprite from its unchanged twin */
} SnugKeptPlace;

/* One atlas at one scale. */
typedef struct {
    char *rules;   /* the settings under which these places are valid */
    GArray *pages; /* SnugSize */
    GTree *places; /* frame name to SnugKeptPlace */
} SnugKeptLayout;

typedef struct SnugLayoutFile SnugLayoutFile;

/* Whether the plan's places are kept: on request, and for an engine whose frames must stay on their pages. */
gboolean snug_plan_keeps_layout(const SnugPlan *plan);

/* A project that has no layout file yet gives an empty one. */
SnugLayoutFile *snug_layout_file_load(SnugCache *cache, const SnugProject *project, GError **error);
void snug_layout_file_unref(SnugLayoutFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugLayoutFile, snug_layout_file_unref)

/* Borrowed from the file; or NULL. */
SnugKeptLayout *snug_layout_file_find(const SnugLayoutFile *file, const char *atlas, int scale);

SnugKeptLayout *snug_kept_layout_from_atlas(const SnugAtlas *atlas);
void snug_kept_layout_unref(SnugKeptLayout *layout);

/* Zero for NULL. */
SnugHash snug_kept_layout_hash(const SnugKeptLayout *layout);

/* What SnugKeptLayout's `rules` would be for this atlas. */
char *snug_atlas_layout_rules(const SnugAtlas *atlas);

/* The layouts to put in place of those that a layout file has. Any thread may add to it. */
SnugLayoutFile *snug_layout_file_new(void);
void snug_layout_file_put(SnugLayoutFile *file, const char *atlas, int scale, SnugKeptLayout *layout);

/* The project's layout file as it stands now, with `changes` made; NULL with no error if it has them already.
 */
GBytes *snug_layout_file_merge(SnugCache *cache, const SnugProject *project, SnugLayoutFile *changes,
                               GError **error);
