/* Cocos particle plists as sources. */
#pragma once

#include "base/base.h"

typedef struct {
    GVariant *properties; /* a{sv} of numbers, booleans and strings, by key, less the texture's */
    char *texture_file;   /* relative to the plist, or NULL. Cocos prefers it to `image` if it exists */
    GBytes *image;        /* the embedded image file, unpacked, or NULL */
} SnugEmitterFile;

/* Whether a file looks like a particle plist, without parsing it. */
gboolean snug_emitter_sniff(GBytes *file);

/* At least one of `texture_file` and `image` is set. Errors give the cause; callers add the file's name. */
SnugEmitterFile *snug_emitter_parse(GBytes *file, GError **error);
void snug_emitter_file_free(SnugEmitterFile *emitter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugEmitterFile, snug_emitter_file_free)
