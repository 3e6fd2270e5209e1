/* stb's resampler, in either of its versions. */
#pragma once

#include "base/base.h"

/* Scales pixels of four floats and keeps the part that begins at `shift`, which must lie within the result.
 * Shrinking averages over each pixel's area and enlarging is bilinear, so neither draws halos. */
void snug_resample(const float *source, SnugSize source_size, float *result, SnugSize size, double factor,
                   SnugPoint shift);
