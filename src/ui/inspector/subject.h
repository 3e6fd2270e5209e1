/* What a list of settings is about: the project, the current atlas, or some of its sprites and folders. */
#pragma once

#include "ui/session/session.h"

typedef struct {
    GPtrArray *keys; /* NULL for the atlas or the project */
    gboolean is_project;
    gboolean inherits;     /* the user knows of a level above it */
    gboolean is_subfolder; /* it is an atlas that `each-folder` made */
    SnugScope scope;       /* a setting applies if it may be given at all of these */
    GArray *samples; /* SnugSettings as they stand for the first few keys, with the targets' limits applied */
    SnugSettings chosen; /* those of the first key, before the limits */
} SnugSubject;

SnugSubject *snug_subject_new(SnugSession *session, GPtrArray *keys);
SnugSubject *snug_subject_new_for_project(SnugSession *session);
SnugSubject *snug_subject_ref(SnugSubject *subject);
void snug_subject_unref(SnugSubject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugSubject, snug_subject_unref)

gboolean snug_subject_takes(const SnugSubject *subject, const SnugSetting *setting);

/* The first value. `is_mixed` gets whether any other differs. */
char *snug_subject_format(const SnugSubject *subject, const SnugSetting *setting, gboolean *is_mixed);

/* Where an inherited value was given, in a few words; for the project, which atlas overrides it. NULL if
 * there is nothing to say. */
char *snug_subject_explain_origin(const SnugSubject *subject, SnugSession *session,
                                  const SnugSetting *setting);

gboolean snug_subject_set(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting,
                          const char *value, const char *gesture, GError **error);

/* Whether the value is given here, and not inherited. */
gboolean snug_subject_overrides(const SnugSubject *subject, SnugSession *session, const SnugSetting *setting);
