/* JSON in and out. Reading is json-glib's; writing is streamed, since a sheet may have 200,000 frames. */
#pragma once

#include "base/base.h"

#include <json-glib/json-glib.h>

/* Parses a document whose root is an object, within the nesting limit. Errors give the line but no file. */
JsonObject *snug_json_parse(GBytes *text, GError **error);

/* The same for a file. Errors name it. */
JsonObject *snug_json_load(const char *path, GError **error);

/* A member, or NULL (or `fallback`) if `object` is NULL or the member is absent or of another type. */
JsonObject *snug_json_get_object(JsonObject *object, const char *key);
JsonArray *snug_json_get_array(JsonObject *object, const char *key);
const char *snug_json_get_string(JsonObject *object, const char *key);
double snug_json_get_number(JsonObject *object, const char *key, double fallback);
gboolean snug_json_get_boolean(JsonObject *object, const char *key, gboolean fallback);

/* An element, or NULL if it is of another type. */
JsonObject *snug_json_object_at(JsonArray *array, guint index);
const char *snug_json_string_at(JsonArray *array, guint index);

typedef struct SnugJsonWriter SnugJsonWriter;

/* Opens the root object. Members go one to a line down to `spread_depth` levels; deeper ones share a line.
 * Below, `key` is NULL inside an array. */
SnugJsonWriter *snug_json_writer_new(int spread_depth);
void snug_json_set_spread(SnugJsonWriter *writer, int spread_depth);
void snug_json_begin_object(SnugJsonWriter *writer, const char *key);
void snug_json_begin_array(SnugJsonWriter *writer, const char *key);
void snug_json_end(SnugJsonWriter *writer);
void snug_json_put_string(SnugJsonWriter *writer, const char *key, const char *value);
void snug_json_put_int(SnugJsonWriter *writer, const char *key, gint64 value);
void snug_json_put_number(SnugJsonWriter *writer, const char *key, double value);
void snug_json_put_boolean(SnugJsonWriter *writer, const char *key, gboolean value);

/* Closes whatever is open and frees the writer. */
GBytes *snug_json_writer_finish(SnugJsonWriter *writer);

/* Appends a finite number in plain decimals, at most six of them, whatever the locale: 2, -1.5, 0.333333. */
void snug_append_number(GString *text, double value);

/* Appends `value` as a JSON string, with its quotes. */
void snug_append_json_string(GString *text, const char *value);
