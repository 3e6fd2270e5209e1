#include "ui/animation/clip-edits.h"

#include "base/names.h"

SnugClipSpec *
snug_clip_spec_copy(const SnugClipSpec *clip)
{
    SnugClipSpec *copy = snug_clip_spec_new(clip->name, clip->follows, clip->rate, clip->playback);
    for (guint i = 0; i < clip->steps->len; i++) {
        const SnugStepSpec *step = snug_spec_step(clip, i);
        snug_clip_spec_add_step(copy, step->key, step->hold, step->label, step->event);
    }
    return copy;
}

SnugClipSpec *
snug_clip_spec_for(const SnugAtlas *atlas, const SnugClip *clip)
{
    const SnugSheetClip *played = &clip->played;
    SnugClipSpec *spec =
        clip->spec ? snug_clip_spec_copy(clip->spec)
                   : snug_clip_spec_new(played->name, clip->automatic, played->rate, played->playback);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < spec->steps->len; i++)
        g_hash_table_add(listed, snug_spec_step(spec, i)->key);
    for (guint i = 0; i < played->steps->len; i++) {
        const SnugSheetStep *step = &g_array_index(played->steps, SnugSheetStep, i);
        const char *key = snug_atlas_frame(atlas, step->frame)->key;
        if (!g_hash_table_contains(listed, key))
            snug_clip_spec_add_step(spec, key, step->hold, NULL, NULL);
    }
    return spec;
}

int
snug_atlas_find_clip(const SnugAtlas *atlas, const char *name)
{
    for (guint i = 0; i < atlas->clips->len; i++)
        if (g_str_equal(snug_atlas_clip(atlas, i)->played.name, name))
            return (int)i;
    return -1;
}

/* What the frames' names begin with, less any number or separator at its end. */
static char *
shared_stem(const SnugAtlas *atlas, const GArray *frames)
{
    char *stem = snug_name_strip_extension(snug_atlas_frame(atlas, g_array_index(frames, guint, 0))->name);
    for (guint i = 1; i < frames->len; i++)
        while (!g_str_has_prefix(snug_atlas_frame(atlas, g_array_index(frames, guint, i))->name, stem))
            *g_utf8_prev_char(strchr(stem, '\0')) = '\0';
    for (char *end = strchr(stem, '\0'); end > stem && strchr("0123456789_-./ ", end[-1]); end--)
        end[-1] = '\0';
    return stem;
}

SnugClipSpec *
snug_clip_spec_from_frames(const SnugAtlas *atlas, const GArray *frames)
{
    g_autofree char *shared = shared_stem(atlas, frames);
    const char *stem = *shared ? shared : "clip";
    g_autofree char *name = g_strdup(stem);
    for (int number = 2; snug_atlas_find_clip(atlas, name) >= 0; number++) {
        g_free(name);
        name = g_strdup_printf("%s_%d", stem, number);
    }
    const SnugFrame *first = snug_atlas_frame(atlas, g_array_index(frames, guint, 0));
    SnugClipSpec *clip = snug_clip_spec_new(name, NULL, first->settings->frame_rate, SNUG_PLAY_LOOP);
    snug_clip_spec_add_frames(clip, atlas, frames);
    return clip;
}

void
snug_clip_spec_add_frames(SnugClipSpec *clip, const SnugAtlas *atlas, const GArray *frames)
{
    for (guint i = 0; i < frames->len; i++)
        snug_clip_spec_add_step(clip, snug_atlas_frame(atlas, g_array_index(frames, guint, i))->key, 1, NULL,
                                NULL);
}

void
snug_clip_spec_move_step(SnugClipSpec *clip, guint from, guint to)
{
    SnugStepSpec moved = *snug_spec_step(clip, from);
    for (; from < to; from++)
        *snug_spec_step(clip, from) = *snug_spec_step(clip, from + 1);
    for (; from > to; from--)
        *snug_spec_step(clip, from) = *snug_spec_step(clip, from - 1);
    *snug_spec_step(clip, to) = moved;
}

void
snug_clip_spec_repeat_step(SnugClipSpec *clip, guint index)
{
    snug_clip_spec_add_step(clip, snug_spec_step(clip, index)->key, snug_spec_step(clip, index)->hold, NULL,
                            NULL);
    snug_clip_spec_move_step(clip, clip->steps->len - 1, index + 1);
}

void
snug_clip_spec_remove_step(SnugClipSpec *clip, guint index)
{
    guint uses = 0;
    for (guint i = 0; i < clip->steps->len; i++)
        uses += g_str_equal(snug_spec_step(clip, i)->key, snug_spec_step(clip, index)->key);
    /* A frame that is not listed at all would be found again. */
    if (clip->follows && uses == 1)
        snug_spec_step(clip, index)->hold = 0;
    else
        g_array_remove_index(clip->steps, index);
}

SnugClipSpec *
snug_clip_spec_deleted(const SnugClipSpec *clip)
{
    if (!clip->follows)
        return NULL;
    SnugClipSpec *deleted = snug_clip_spec_new(clip->follows, clip->follows, clip->rate, clip->playback);
    for (guint i = 0; i < clip->steps->len; i++)
        snug_clip_spec_add_step(deleted, snug_spec_step(clip, i)->key, 0, NULL, NULL);
    return deleted;
}

gboolean
snug_clip_spec_is_deleted(const SnugClipSpec *clip)
{
    for (guint i = 0; i < clip->steps->len; i++)
        if (snug_spec_step(clip, i)->hold > 0)
            return FALSE;
    return TRUE;
}
