/* The hidden record, one for each atlas, of the files that its exports wrote. */
#pragma once

#include "base/base.h"

typedef struct {
    char *content;  /* see snug_content_id() */
    char *previous; /* what it may still hold if an export was cut short; or NULL */
    char *recipe;   /* names the inputs that made it; or NULL */
    char *owners;   /* the exports that it belongs to, with spaces between */
} SnugRecord;

typedef struct {
    GTree *records; /* a name inside the output folder, to its SnugRecord */
    GTree *facts;   /* text to text, for the exporter's own use */
} SnugManifest;

SnugManifest *snug_manifest_new(void);

/* One that is absent or unreadable is empty, so it vouches for nothing. */
SnugManifest *snug_manifest_load(const char *path);
void snug_manifest_free(SnugManifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugManifest, snug_manifest_free)

GBytes *snug_manifest_to_bytes(const SnugManifest *manifest);
void snug_manifest_put(SnugManifest *manifest, const char *name, const SnugRecord *record);

char *snug_manifest_file_name(const char *atlas);
gboolean snug_is_manifest_file_name(const char *name);

/* Names a file's content, line endings aside, since git may change those. */
char *snug_content_id(GBytes *content);

/* The same for the file at `path`; NULL if it cannot be read. `size` may be NULL. */
char *snug_file_content_id(const char *path, guint64 *size);

/* Whether `content_id`, which may be NULL, is what an export left there. */
gboolean snug_record_matches(const SnugRecord *record, const char *content_id);
