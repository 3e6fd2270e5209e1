/* Which sets of data files an atlas makes at one scale, and what every file is called. */
#pragma once

#include "atlas/atlas.h"

/* One target's data files, for one texture, or for all of them if the target can list alternatives. */
typedef struct {
    const SnugPlan *plan;
    int scale;
    const SnugTextureList *all_textures;
    const SnugTarget *target;
    SnugTextureList textures; /* with their containers chosen */
    gboolean in_target_folder, in_texture_folder;
} SnugVariant;

/* An array of SnugVariant, for an atlas with no problem that blocks export. */
GArray *snug_variants_list(const SnugPlan *plan, int scale, const SnugTextureList *textures);

/* These paths are relative to the output folder. Page -1 stands for all pages. */
char *snug_variant_data_stem(const SnugVariant *variant, int page);
char *snug_variant_frame_stem(const SnugVariant *variant, const SnugFrame *frame);
char *snug_variant_texture_path(const SnugVariant *variant, guint texture, guint page);
char *snug_variant_loose_path(const SnugVariant *variant, const SnugFrame *frame);

/* NULL unless the texture keeps its alpha in a file of its own. */
char *snug_variant_alpha_path(const SnugVariant *variant, guint texture, guint page);

/* The word that stands in a manifest for one target at one scale. */
char *snug_owner_name(const SnugTarget *target, int scale);
