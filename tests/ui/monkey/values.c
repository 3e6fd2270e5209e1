/* Values for every setting. They keep pages small, so that a step is quick, and a few are wrong. */
#include "monkey.h"

static const char *const spellings[] = {
    [SNUG_TYPE_TOGGLE] = "true false",
    [SNUG_TYPE_TEXT] = "a é hero <b>&%s walk* both=hero+ui* {name}/{target}{-page}{@scale}{texture} ../up",
    [SNUG_TYPE_FILE] = "/no/such/file",
    [SNUG_TYPE_FOLDER] = "/no/such/folder",
    [SNUG_TYPE_PERCENT] = "50 100 133.33 400 0",
    [SNUG_TYPE_SCALES] = "100 50,100 12.5,100,200 33 1",
    [SNUG_TYPE_TEXTURES] =
        "png auto png8 jpeg webp rgba4444 rgb565 etc1 etc2-rgba,png pvrtc-4 bc3 astc-6x6 astc-4x4:ktx,png",
    [SNUG_TYPE_SIZE] = "8 16x4 5 64 0",
    [SNUG_TYPE_SIZE_LIMITS] = "16 64 128x32 256 128,200:256",
    [SNUG_TYPE_BYTES] = "none 1kB 16MiB",
    [SNUG_TYPE_PIVOT] = "none 0.5,1 0,0 -1,2.5",
    [SNUG_TYPE_BORDERS] = "none 2,2,2,2 0,3,0,3 90,90,90,90",
    [SNUG_TYPE_COLOUR] = "none #ff00ff #000000",
};

static const char *
pick_choice(Monkey *monkey, const SnugChoice *choices)
{
    guint count = 1;
    while (choices[count].id)
        count++;
    return choices[roll(monkey, count)].id;
}

static const char *
pick_target(Monkey *monkey)
{
    return snug_target_at(roll(monkey, snug_target_count()))->id;
}

char *
make_up_value(Monkey *monkey, const SnugSetting *setting)
{
    if (roll(monkey, 8) == 0)
        return NULL;
    if (setting->choices)
        return g_strdup(pick_choice(monkey, setting->choices));
    if (setting->type == SNUG_TYPE_NUMBER)
        return g_strdup_printf("%d", setting->minimum - 1 + (int)roll(monkey, 12));
    if (setting->type == SNUG_TYPE_TARGETS) {
        const char *first = pick_target(monkey);
        return g_strjoin(",", first, roll(monkey, 3) ? NULL : pick_target(monkey), NULL);
    }
    g_auto(GStrv) values = g_strsplit(spellings[setting->type], " ", -1);
    return g_strdup(values[roll(monkey, g_strv_length(values))]);
}
