/* What an Egret project's `default.res.json` says about images, which their frames inherit. */
#pragma once

#include "atlas/plan.h"
#include "base/json.h"

/* In a sheet's entry, the member that keeps the loose entries which the sheet took the place of. Egret
 * ignores it. */
#define SNUG_EGRET_REPLACED "replaces"

/* The file's root, checked to have a list of resources. `text` gets its bytes. Errors name the file. */
JsonObject *snug_egret_resources_load(const char *path, GBytes **text, GError **error);

/* The key (see snug_key_for_path) of the file that an entry points to; NULL if it has no URL. */
char *snug_egret_entry_file(JsonObject *entry, const char *resources_path);

gboolean snug_egret_entry_is(JsonObject *entry, const char *type);
GStrv snug_egret_entry_subkeys(JsonObject *entry);

/* Gives each source that has or had a loose entry that entry's name and grid. */
void snug_egret_adopt_entries(const GPtrArray *plans);
