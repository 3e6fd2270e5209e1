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
} SnugDraft;

/* `path` is absolute, and borrowed. */
void snug_draft_init(SnugDraft *draft, const char *path);
void snug_draft_clear(SnugDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SnugDraft, snug_draft_clear)

void snug_draft_note(SnugDraft *draft, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- Our settings. A value that one of them cannot have becomes a note. ---- */

void snug_draft_set_at(SnugDraft *draft, SnugWhere where, const char *setting, const char *value);
void snug_draft_set(SnugDraft *draft, const char *setting, const char *value);
void snug_draft_set_toggle(SnugDraft *draft, const char *setting, gboolean value);

/* With commas between them. */
void snug_draft_set_numbers(SnugDraft *draft, SnugWhere where, const char *setting, const double *values,
                            guint count);
void snug_draft_set_number(SnugDraft *draft, const char *setting, double value);
void snug_draft_set_max_size(SnugDraft *draft, double width, double height);
void snug_draft_set_nine_slice(SnugDraft *draft, SnugWhere where, SnugInsets borders);

/* For tools that leave `gap` between sprites, and `border` round them, on top of the extruded pixels. */
void snug_draft_set_spacing(SnugDraft *draft, double gap, double border, double extrude);

/* An empty name stands for that of the imported file. */
void snug_draft_set_name(SnugDraft *draft, guint atlas, const char *name);

/* `id` is NULL if we have no target like the other tool's `format`. */
void snug_draft_set_target(SnugDraft *draft, const char *id, const char *format);
const SnugTarget *snug_draft_target(const SnugDraft *draft);

/* The next three need the target. `choice` is NULL if we have no texture like `format`. */
void snug_draft_set_texture(SnugDraft *draft, const char *choice, const char *format);
void snug_draft_set_extension(SnugDraft *draft, gboolean is_in_names);

/* The factor by which the other tool resized all art, under unchanged file names. */
void snug_draft_set_factor(SnugDraft *draft, double factor);

/* ---- The other tool's paths ---- */

/* Adds each path in `stored`, and returns what they have become. */
GPtrArray *snug_draft_add_sources(SnugDraft *draft, guint atlas, const GPtrArray *stored, GError **error);

/* Call it after adding the sources, which show how the other machine's folders map to ours. */
void snug_draft_set_output(SnugDraft *draft, const char *stored);

/* Appends the strings of a list, which may be NULL, without copying them. */
void snug_collect_strings(GPtrArray *strings, JsonArray *list);

/* ---- The other tool's options. `options` may be NULL, and a number may come as text. ---- */

const char *snug_draft_take_text(SnugDraft *draft, JsonObject *options, const char *key,
                                 const char *fallback);
double snug_draft_take_number(SnugDraft *draft, JsonObject *options, const char *key, double fallback);
gboolean snug_draft_take_toggle(SnugDraft *draft, JsonObject *options, const char *key, gboolean fallback);
JsonArray *snug_draft_take_list(SnugDraft *draft, JsonObject *options, const char *key);
JsonObject *snug_draft_take_map(SnugDraft *draft, JsonObject *options, const char *key);

/* Notes each option that was not taken, is not off, and matches no "outer.inner=value" pattern in `harmless`.
 * Only its name is noted, since its value may be a secret. */
void snug_draft_note_rest(SnugDraft *draft, JsonObject *options, const char *const *harmless);
void snug_draft_note_option(SnugDraft *draft, const char *name);
