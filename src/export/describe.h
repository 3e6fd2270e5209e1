/* An atlas in the neutral terms that data files are written from. */
#pragma once

#include "export/variants.h"

SnugSheet *snug_variant_describe(const SnugVariant *variant, const SnugAtlas *atlas);

/* The variant's data files (SnugDataFile), named from the output folder. */
GPtrArray *snug_variant_write_data(const SnugVariant *variant, const SnugAtlas *atlas, GError **error);
