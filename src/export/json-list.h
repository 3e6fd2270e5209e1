/* Edits one list of objects in somebody else's JSON text, keeping the spelling of all that is not changed. */
#pragma once

#include "base/json-span.h"
#include "base/json.h"

typedef struct SnugJsonList SnugJsonList;

/* For the member `key` of the root of `text`, which outlives the list; `parsed` is that member. NULL if the
 * text is spelled in a way that cannot be edited, such as with comments. */
SnugJsonList *snug_json_list_new(GBytes *text, const char *key, JsonArray *parsed);
void snug_json_list_free(SnugJsonList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SnugJsonList, snug_json_list_free)

/* Appends an empty object, and returns its index. Indices never change. */
guint snug_json_list_append(SnugJsonList *list);
void snug_json_list_remove(SnugJsonList *list, guint index);

/* Sets a member of one object, or takes it out if `value` is NULL. Returns whether that changed anything. */
gboolean snug_json_list_set(SnugJsonList *list, guint index, const char *key, JsonNode *value);
gboolean snug_json_list_set_string(SnugJsonList *list, guint index, const char *key, const char *value);

/* The whole text, with the list as it now is. */
GBytes *snug_json_list_to_bytes(const SnugJsonList *list);
