/* A project in the making, with a note for each thing that it could not take over. */
#pragma once

#include "base/json.h"
#include "import/locate.h"
#include "project/project.h"

typedef struct {
    const char *path; /* of the file that is imported */
    SnugProject *project;
    GPtrArray *notes;
    SnugLocator locator;
    GHashTable *taken; /* the nodes of the other tool's options that have been dealt with */
    GStringChunk *texts;
    guint source_count;
} SnugConversion;

/* `path` is absolute, and borrowed. */
void snug_conversion_init(SnugConversion *conversion, const char *path);
void snug_conversion_clear(SnugConversion *conversion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SnugConversion, snug_conversion_clear)

void snug_conversion_note(SnugConversion *conversion, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- Our settings. A value that one of them cannot have becomes a note. ---- */

void snug_conversion_set_at(SnugConversion *conversion, SnugWhere where, const char *setting,
                            const char *value);
void snug_conversion_set(SnugConversion *conversion, const char *setting, const char *value);
void snug_conversion_set_toggle(SnugConversion *conversion, const char *setting, gboolean value);

/* With commas between them. */
void snug_conversion_set_numbers(SnugConversion *conversion, SnugWhere where, const char *setting,
                                 const double *values, guint count);
void snug_conversion_set_number(SnugConversion *conversion, const char *setting, double value);
void snug_conversion_set_max_size(SnugConversion *conversion, double width, double height);
void snug_conversion_set_nine_slice(SnugConversion *conversion, SnugWhere where, SnugInsets borders);

/* For tools that leave `gap` between sprites, and `border` round them, on top of the extruded pixels. */
void snug_conversion_set_spacing(SnugConversion *conversion, double gap, double border, double extrude);

/* An empty name stands for that of the imported file. */
void snug_conversion_set_name(SnugConversion *conversion, guint atlas, const char *name);

/* `id` is NULL if we have no target like the other tool's `format`. */
void snug_conversion_set_target(SnugConversion *conversion, const char *id, const char *format);
const SnugTarget *snug_conversion_target(const SnugConversion *conversion);

/* The next three need the target. `choice` is NULL if we have no texture like `format`. */
void snug_conversion_set_texture(SnugConversion *conversion, const char *choice, const char *format);
void snug_conversion_set_extension(SnugConversion *conversion, gboolean is_in_names);

/* The factor by which the other tool resized all art, under unchanged file names. */
void snug_conversion_set_factor(SnugConversion *conversion, double factor);

/* ---- The other tool's paths ---- */

/* Adds each path in `stored`, and returns what they have become. */
GPtrArray *snug_conversion_add_sources(SnugConversion *conversion, guint atlas, const GPtrArray *stored,
                                       GError **error);

/* Call it after adding the sources, which show how the other machine's folders map to ours. */
void snug_conversion_set_output(SnugConversion *conversion, const char *stored);

/* Appends the strings of a list, which may be NULL, without copying them. */
void snug_collect_strings(GPtrArray *strings, JsonArray *list);

/* ---- The other tool's options. `options` may be NULL, and a number may come as text. ---- */

const char *snug_conversion_take_text(SnugConversion *conversion, JsonObject *options, const char *key,
                                      const char *fallback);
double snug_conversion_take_number(SnugConversion *conversion, JsonObject *options, const char *key,
                                   double fallback);
gboolean snug_conversion_take_toggle(SnugConversion *conversion, JsonObject *options, const char *key,
                                     gboolean fallback);
JsonArray *snug_conversion_take_list(SnugConversion *conversion, JsonObject *options, const char *key);
JsonObject *snug_conversion_take_map(SnugConversion *conversion, JsonObject *options, const char *key);

/* Notes each option that was not taken, is not off, and matches no "outer.inner=value" pattern in `harmless`.
 * Only its name is noted, since its value may be a secret. */
void snug_conversion_note_rest(SnugConversion *conversion, JsonObject *options, const char *const *harmless);
void snug_conversion_note_option(SnugConversion *conversion, const char *name);
