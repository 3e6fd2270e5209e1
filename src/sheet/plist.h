/* Property lists, the syntax of every Cocos file. */
#pragma once

#include "sheet/write.h"
#include "sheet/xml.h"

/* Whether the file starts like a property list, XML or binary. */
gboolean snug_plist_sniff(GBytes *file);

/* The root dictionary, as JSON would hold it: data is base64 text. Errors name no file. */
JsonObject *snug_plist_parse(GBytes *file, GError **error);

/* The same for a binary property list alone, whatever its root. */
JsonNode *snug_plist_parse_binary(GBytes *file, GError **error);

/* The start of an XML property list, inside its root dictionary. */
GString *snug_plist_begin(void);
GBytes *snug_plist_finish(GString *text);

/* Starts a line with a key, `depth` levels in. The caller appends the value and ends the line. */
void snug_plist_put_key(GString *text, int depth, const char *key);
void snug_plist_put_string(GString *text, int depth, const char *key, const char *value);
void snug_plist_put_real(GString *text, int depth, const char *key, double value);
