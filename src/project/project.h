/* The document. A project that has been shared is never changed: copy it, edit the copy, and share that. */
#pragma once

#include "project/settings.h"

/* The settings given at one place, as text. They never change, and NULL holds none. */
typedef struct SnugValues SnugValues;

/* A sprite or folder is known by its key: its absolute path in Unicode NFC. A piece of a strip or GIF is
 * known by its file's key, a slash and its number, so it inherits from the file as a file does from a folder.
 */
char *snug_key_for_path(const char *path);

typedef struct {
    char *key;
    int hold;            /* in ticks; 0 leaves out a frame of the clip that is followed */
    char *label, *event; /* or NULL */
} SnugStepSpec;

/* A clip that the user made or edited. */
typedef struct {
    char *name;
    char *follows; /* the automatic clip that this replaces, and whose new frames it gains; or NULL */
    double rate;
    SnugPlayback playback;
    GArray *steps; /* SnugStepSpec */
} SnugClipSpec;

SnugClipSpec *snug_clip_spec_new(const char *name, const char *follows, double rate, SnugPlayback playback);
void snug_clip_spec_add_step(SnugClipSpec *clip, const char *key, int hold, const char *label,
                             const char *event);
SnugClipSpec *snug_clip_spec_ref(SnugClipSpec *clip);
void snug_clip_spec_unref(SnugClipSpec *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugClipSpec, snug_clip_spec_unref)

/* One atlas, or with `each-folder` a rule that makes one for each subfolder. */
typedef struct {
    SnugValues *values;
    GPtrArray *sources; /* absolute paths of files and folders */
    GHashTable *edits;  /* key to SnugValues */
    GPtrArray *clips;   /* SnugClipSpec, each replaced whole and never changed */
} SnugAtlasSpec;

typedef struct {
    char *path;   /* of its file, or NULL */
    char *output; /* the export folder, or NULL */
    SnugValues *values;
    GPtrArray *atlases; /* SnugAtlasSpec; at least one */
} SnugProject;

/* The project as a whole, one of its atlases, or a folder or sprite in that atlas. */
typedef struct {
    int atlas;       /* -1 for the project */
    const char *key; /* NULL for the atlas itself */
} SnugWhere;

#define SNUG_WHOLE_PROJECT ((SnugWhere){-1, NULL})

/* With one empty atlas. */
SnugProject *snug_project_new(void);
SnugProject *snug_project_copy(const SnugProject *project);
SnugProject *snug_project_ref(SnugProject *project);
void snug_project_unref(SnugProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugProject, snug_project_unref)

static inline SnugAtlasSpec *
snug_project_atlas(const SnugProject *project, guint index)
{
    return g_ptr_array_index(project->atlases, index);
}

gboolean snug_project_has_sources(const SnugProject *project);

/* Every setting as it stands at `where`, inherited or not, before any target's limits. */
void snug_project_resolve(const SnugProject *project, SnugWhere where, SnugSettings *settings);

/* Applies what is given for the key in `where` alone, as far as it may be given to a folder or sprite. */
void snug_project_apply_edits(const SnugProject *project, SnugWhere where, SnugSettings *settings);

/* The value given at `where` itself, or NULL if it is inherited. */
const char *snug_project_get_own(const SnugProject *project, SnugWhere where, const char *setting);

/* Its `name`, else that of its first folder, else "atlas". This looks at the disk. */
char *snug_project_atlas_name(const SnugProject *project, guint atlas);

/* The folder's own name, made fit for an exported file. */
char *snug_atlas_name_for_folder(const char *folder);

/* ---- Edits, for a copy that nobody else has seen ---- */

/* A value that is NULL, or equal to the inherited one, goes back to being inherited. */
gboolean snug_project_set(SnugProject *draft, SnugWhere where, const char *key, const char *value,
                          GError **error);

/* The same for many folders and sprites of one atlas. */
gboolean snug_project_set_at_keys(SnugProject *draft, guint atlas, const char *const *keys, guint count,
                                  const char *setting, const char *value, GError **error);

void snug_project_set_output(SnugProject *draft, const char *folder);

/* These also lift exclusions, and fix the atlas's name if it had no sources. `paths` ends with NULL. */
void snug_project_add_sources(SnugProject *draft, guint atlas, const char *const *paths);
void snug_project_add_source(SnugProject *draft, guint atlas, const char *path);

/* Takes out sources that were added by themselves, and excludes those that came with a folder. */
void snug_project_remove_sources(SnugProject *draft, guint atlas, const char *const *keys, guint count);

typedef struct {
    const char *path;
    const char *name; /* inside the folder that it came with; its frames keep this */
} SnugMovedSource;

/* Moves sprites and folders, none inside another, to another atlas with their edits and clips. */
void snug_project_move_sources(SnugProject *draft, guint from, guint to, const SnugMovedSource *sources,
                               guint count);

/* Points sources, edits and clips at or below `old_path` to `new_path`. Returns whether there were any. */
gboolean snug_project_relink(SnugProject *draft, const char *old_path, const char *new_path);

/* The same for each pair of an old and a new path in `renames`, in turn. */
gboolean snug_project_follow_renames(SnugProject *draft, const GPtrArray *renames);

/* These return the new atlas's index. A name that is taken gets a number. */
guint snug_project_add_atlas(SnugProject *draft, const char *name);
guint snug_project_duplicate_atlas(SnugProject *draft, guint atlas);

/* Removing the only atlas leaves an empty one. */
void snug_project_remove_atlas(SnugProject *draft, guint atlas);

/* Replaces `old_clip`, or adds if that is NULL, or only removes if `clip` is NULL. */
void snug_project_put_clip(SnugProject *draft, guint atlas, const SnugClipSpec *old_clip, SnugClipSpec *clip);
