/* Property lists, the syntax of every Cocos file. */
#pragma once

#include "sheet/write.h"

/* The start of an XML property list, inside its root dictionary. */
GString *snug_plist_begin(void);
GBytes *snug_plist_finish(GString *text);

/* Starts a line with a key, `depth` levels in. The caller appends the value and ends the line. */
void snug_plist_put_key(GString *text, int depth, const char *key);
void snug_plist_put_string(GString *text, int depth, const char *key, const char *value);
