/* What a list of settings is about: the current atlas, or some of its sprites and folders. */
#pragma once

#include "ui/session/session.h"

typedef struct {
    GPtrArray *keys; /* NULL for the atlas */
    SnugScope scope; /* a setting applies if it may be given at all of these */
    GArray *samples; /* SnugSettings as they stand for the first few keys, with the targets' limits applied */
    SnugSettings chosen; /* those of the first key, before the limits */
} SnugSubject;

SnugSubject *snug_subject_new(SnugSession *session, GPtrArray *keys);
SnugSubject *snug_subject_ref(SnugSubject *subject);
void snug_subject_unref(SnugSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugSubject, snug_subject_unref)

gboolean snug_subject_takes(const SnugSubject *subject, const SnugSetting *setting);

/* The first value. `is_mixed` gets whether any other differs. */
char *snug_subject_format(const SnugSubject *subject, const SnugSetting *setting, gboolean *is_mixed);

/* Whether the value is given here, and not inherited. */
gboolean snug_subject_overrides(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting);
