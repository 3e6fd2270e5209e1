/* What follows from the settings taken together: automatic values, and the limits that targets impose. */
#pragma once

#include "project/settings.h"

gboolean snug_settings_has_target(const SnugSettings *settings, const char *id);
gboolean snug_settings_any_target(const SnugSettings *settings, SnugTargetFlags flag);
gboolean snug_settings_every_target(const SnugSettings *settings, SnugTargetFlags flag);

/* The way of turning that every target can draw, if there is one. */
SnugTurn snug_settings_turn(const SnugSettings *settings);

int snug_settings_extrude(const SnugSettings *settings);
SnugSize snug_settings_max_size(const SnugSettings *settings, int scale);

/* Never `auto`: what is done to invisible colour before a page is encoded as `format`. */
SnugAlphaMode snug_settings_alpha(const SnugSettings *settings, const SnugTextureFormat *format);

/* Overrides whatever the targets or other settings rule out. */
void snug_settings_constrain(SnugSettings *settings);

/* Why snug_settings_constrain() fixes this setting, as a sentence; NULL if the user's choice stands. */
char *snug_settings_explain(const SnugSettings *settings, const SnugSetting *setting);

typedef enum {
    SNUG_PRESET_EGRET_UI,
    SNUG_PRESET_COCOS_MOBILE,
    SNUG_PRESET_PIXEL_ART,
    SNUG_PRESET_COUNT
} SnugPresetId;

typedef struct {
    const char *id;
    const char *label; /* these two are to be translated */
    const char *help;
    const char *const *values; /* key, value, ..., NULL */
} SnugPreset;

const SnugPreset *snug_preset_get(SnugPresetId id);

/* NULL if there is none with that id. */
const SnugPreset *snug_preset_find(const char *id);

/* Of the scales that are exported. */
int snug_settings_nearest_scale(const SnugSettings *settings, int wanted);
