/* Each format's entry points, for the table of targets. */
#pragma once

#include "sheet/write.h"

typedef gboolean SnugWriteFunc(const SnugSheet *sheet, const SnugWriteOptions *options, GPtrArray *files,
                               GError **error);

SnugWriteFunc snug_cocos_write_2, snug_cocos_write_3;
SnugWriteFunc snug_egret_write;
