/* What loading and saving share. */
#pragma once

#include "project/values.h"

enum { SNUG_PROJECT_VERSION = 1 };

/* JSON cannot hold a path that is not UTF-8, so such a one is stored after this mark, escaped as in a URL. */
#define SNUG_ESCAPED_PATH_MARK "escaped://"

static const char *const snug_playback_ids[] = {
    [SNUG_PLAY_LOOP] = "loop", [SNUG_PLAY_ONCE] = "once", [SNUG_PLAY_PING_PONG] = "ping-pong"};

static inline gboolean
snug_setting_is_path(const SnugSetting *setting)
{
    return setting->type == SNUG_TYPE_FILE || setting->type == SNUG_TYPE_FOLDER;
}
