/* The settings given at one place. Outside this folder, use project.h. */
#pragma once

#include "project/project.h"

typedef struct {
    const SnugSetting *setting;
    char *text; /* a GRefString, in its one spelling */
} SnugValue;

struct SnugValues {
    guint count;
    SnugValue items[]; /* in the table's order */
};

SnugValues *snug_values_ref(SnugValues *values);
void snug_values_unref(SnugValues *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugValues, snug_values_unref)

const char *snug_values_get(const SnugValues *values, const SnugSetting *setting);

/* New values, with `setting` changed, or taken out if `text` is NULL. */
SnugValues *snug_values_with(const SnugValues *values, const SnugSetting *setting, const char *text);

/* The same, in place of `*values`. */
void snug_values_replace(SnugValues **values, const SnugSetting *setting, const char *text);

/* Applies those that may be given somewhere in `scope`. */
void snug_values_apply(const SnugValues *values, SnugScope scope, SnugSettings *settings);
gboolean snug_values_equal(const SnugValues *a, const SnugValues *b);

SnugAtlasSpec *snug_atlas_spec_new(void);
SnugAtlasSpec *snug_atlas_spec_copy(const SnugAtlasSpec *spec);
void snug_atlas_spec_free(SnugAtlasSpec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugAtlasSpec, snug_atlas_spec_free)

/* NULL takes the edit out. */
void snug_atlas_spec_put_edit(SnugAtlasSpec *spec, const char *key, SnugValues *values);
