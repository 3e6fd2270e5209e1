#include "project/rules.h"

enum { USUAL_MAX_SIDE = 2048, ENLARGED_MAX_SIDE = 4096 };

/* The first target that has `flag`, or that lacks it. */
static const SnugTarget *
find_target(const SnugSettings *settings, SnugTargetFlags flag, gboolean has_it)
{
    for (guint i = 0; i < settings->targets.count; i++)
        if (((settings->targets.items[i]->flags & flag) != 0) == has_it)
            return settings->targets.items[i];
    return NULL;
}

gboolean
snug_settings_has_target(const SnugSettings *settings, const char *id)
{
    for (guint i = 0; i < settings->targets.count; i++)
        if (g_str_equal(settings->targets.items[i]->id, id))
            return TRUE;
    return FALSE;
}

gboolean
snug_settings_any_target(const SnugSettings *settings, SnugTargetFlags flag)
{
    return find_target(settings, flag, TRUE) != NULL;
}

gboolean
snug_settings_every_target(const SnugSettings *settings, SnugTargetFlags flag)
{
    return find_target(settings, flag, FALSE) == NULL;
}

SnugTurn
snug_settings_turn(const SnugSettings *settings)
{
    SnugTurn turn = settings->targets.items[0]->turn;
    for (guint i = 1; i < settings->targets.count; i++)
        if (settings->targets.items[i]->turn != turn)
            return SNUG_TURN_NONE;
    return turn;
}

int
snug_settings_extrude(const SnugSettings *settings)
{
    if (settings->extrude != SNUG_AUTO)
        return settings->extrude;
    return settings->padding >= 2 ? 1 : 0;
}

SnugSize
snug_settings_max_size(const SnugSettings *settings, int scale)
{
    int side = scale > SNUG_SCALE_FULL ? ENLARGED_MAX_SIDE : USUAL_MAX_SIDE;
    SnugSize size = {side, side};
    for (guint i = 0; i < settings->max_size.count; i++) {
        if (settings->max_size.items[i].scale == scale)
            return settings->max_size.items[i].size;
        if (settings->max_size.items[i].scale == 0)
            size = settings->max_size.items[i].size;
    }
    return size;
}

SnugAlphaMode
snug_settings_alpha(const SnugSettings *settings, const SnugTextureFormat *format)
{
    if (settings->alpha != SNUG_ALPHA_MODE_AUTO)
        return settings->alpha;
    /* Engines premultiply only the image files that they unpack; a GPU format goes up as it is. */
    gboolean is_premultiplied_at_load = format->family == SNUG_FAMILY_IMAGE &&
                                        format->alpha != SNUG_ALPHA_NONE &&
                                        snug_settings_every_target(settings, SNUG_TARGET_PREMULTIPLIES);
    return is_premultiplied_at_load ? SNUG_ALPHA_MODE_CLEAR : SNUG_ALPHA_MODE_BLEED;
}

static char *
why_no_rotation(const SnugSettings *settings)
{
    for (guint i = 0; i < settings->targets.count; i++)
        if (settings->targets.items[i]->turn == SNUG_TURN_NONE)
            return g_strdup_printf(_("%s cannot draw turned sprites"), _(settings->targets.items[i]->label));
    if (snug_settings_turn(settings) == SNUG_TURN_NONE)
        return g_strdup(_("The targets turn sprites in opposite directions"));
    return settings->layout == SNUG_LAYOUT_GRID ? g_strdup(_("Sprites on a grid stay upright")) : NULL;
}

static char *
why_no_trimming(const SnugSettings *settings)
{
    const SnugTarget *target = find_target(settings, SNUG_TARGET_TRIMS, FALSE);
    return target ? g_strdup_printf(_("%s cannot put trimmed margins back"), _(target->label)) : NULL;
}

static char *
why_square(const SnugSettings *settings)
{
    const SnugTarget *target = find_target(settings, SNUG_TARGET_NEEDS_SQUARE, TRUE);
    return target ? g_strdup_printf(_("%s needs square pages"), _(target->label)) : NULL;
}

static char *
why_clips_on_one_page(const SnugSettings *settings)
{
    const SnugTarget *target = find_target(settings, SNUG_TARGET_CLIP_ON_ONE_PAGE, TRUE);
    return target ? g_strdup_printf(_("%s plays a clip from one page"), _(target->label)) : NULL;
}

static char *
why_no_shrinking(const SnugSettings *settings)
{
    const SnugTarget *target =
        find_target(settings, SNUG_TARGET_STORES_NINE_SLICE | SNUG_TARGET_READS_MARKERS, FALSE);
    return target ? g_strdup_printf(_("%s has no place for nine-slices"), _(target->label)) : NULL;
}

/* Each fixes a toggle for as long as it has a reason to. */
static const struct {
    gsize offset;
    gboolean value;
    char *(*why)(const SnugSettings *settings);
} limits[] = {
    {offsetof(SnugSettings, rotate), FALSE, why_no_rotation},
    {offsetof(SnugSettings, trim), FALSE, why_no_trimming},
    {offsetof(SnugSettings, square), TRUE, why_square},
    {offsetof(SnugSettings, clip_one_page), TRUE, why_clips_on_one_page},
    {offsetof(SnugSettings, shrink), FALSE, why_no_shrinking},
};

void
snug_settings_constrain(SnugSettings *settings)
{
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autofree char *reason = limits[i].why(settings);
        if (reason)
            G_STRUCT_MEMBER(gboolean, settings, limits[i].offset) = limits[i].value;
    }
}

char *
snug_settings_explain(const SnugSettings *settings, const SnugSetting *setting)
{
    for (guint i = 0; i < G_N_ELEMENTS(limits); i++)
        if (limits[i].offset == setting->offset)
            return limits[i].why(settings);
    return NULL;
}

#define VALUES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const SnugPreset presets[SNUG_PRESET_COUNT] = {
    [SNUG_PRESET_EGRET_UI] = {"egret-ui", N_("Egret UI"), N_("Egret sheets for the web and mini-games"),
                              VALUES("target", "egret", "platforms", "web,mini-game", "clips", "false")},
    [SNUG_PRESET_COCOS_MOBILE] = {"cocos-mobile", N_("Cocos mobile"),
                                  N_("Plists at 50, 100 and 200%, from art drawn at 200%"),
                                  VALUES("target", "cocos2d", "scale", "50,100,200", "source-scale", "200",
                                         "clip-one-page", "true")},
    [SNUG_PRESET_PIXEL_ART] = {"pixel-art", N_("Pixel art"), N_("Sharp pixels, never turned or dithered"),
                               VALUES("filter", "nearest", "sampling", "nearest", "rotate", "false", "dither",
                                      "none")},
};

const SnugPreset *
snug_preset_get(SnugPresetId id)
{
    return &presets[id];
}

const SnugPreset *
snug_preset_find(const char *id)
{
    for (guint i = 0; i < G_N_ELEMENTS(presets); i++)
        if (g_str_equal(presets[i].id, id))
            return &presets[i];
    return NULL;
}

int
snug_settings_nearest_scale(const SnugSettings *settings, int wanted)
{
    int nearest = settings->scales.items[0];
    for (guint i = 1; i < settings->scales.count; i++)
        if (ABS(settings->scales.items[i] - wanted) < ABS(nearest - wanted))
            nearest = settings->scales.items[i];
    return nearest;
}
