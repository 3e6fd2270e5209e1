/* Tries bytes as a sheet and as a texture file, and uses all that opens, so that a sanitizer sees any stray
 * read. */
#pragma once

#include "runtime/snugrt.h"

/* The name is the one that libFuzzer calls. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Makes a sheet's stated size and checksum right, so that the damage behind them is reached. */
void visit_seal(uint8_t *bytes, size_t size);
