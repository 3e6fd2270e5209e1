/* Recognises what earlier exports wrote, so that an atlas is never packed into itself. */
#pragma once

#include "base/base.h"

typedef struct SnugOwnOutput SnugOwnOutput;

SnugOwnOutput *snug_own_output_new(void);
void snug_own_output_free(SnugOwnOutput *output);

/* Reads the file `name` in `folder` if it is a manifest. */
void snug_own_output_notice(SnugOwnOutput *output, const char *folder, const char *name);

/* Reads every manifest in `folder`. */
void snug_own_output_learn(SnugOwnOutput *output, const char *folder);

/* Whether a manifest records the file as it stands. */
gboolean snug_own_output_contains(const SnugOwnOutput *output, const char *path, SnugHash identity);
