/* Finds clips among numbered frames, and adds those that the user made or edited. */
#include "atlas/stages.h"

#include "base/names.h"

static void
clear_step(gpointer data)
{
    SnugSheetStep *step = data;
    g_free(step->label);
    g_free(step->event);
}

void
snug_clip_clear(SnugClip *clip)
{
    g_free(clip->played.name);
    g_free(clip->automatic);
    g_clear_pointer(&clip->played.steps, g_array_unref);
}

static SnugClip
make_clip(const char *name, const char *automatic, double rate)
{
    SnugClip clip = {{g_strdup(name), rate, SNUG_PLAY_LOOP, g_array_new(FALSE, TRUE, sizeof(SnugSheetStep))},
                     g_strdup(automatic)};
    g_array_set_clear_func(clip.played.steps, clear_step);
    return clip;
}

static void
add_step(SnugClip *clip, guint frame, int hold, const char *label, const char *event)
{
    SnugSheetStep step = {frame, hold, g_strdup(label), g_strdup(event)};
    g_array_append_val(clip->played.steps, step);
}

static SnugSheetStep *
step_at(const SnugClip *clip, guint index)
{
    return &g_array_index(clip->played.steps, SnugSheetStep, index);
}

/* "hero/run_01.png" and "hero/run/1.png" give "hero/run"; NULL for a frame that has no number. */
static char *
automatic_name(const SnugAtlas *atlas, const SnugFrame *frame)
{
    const char *end =
        frame->settings->name_extension ? snug_name_extension(frame->name) : strchr(frame->name, '\0');
    const char *stem_end = end;
    while (end > frame->name && g_ascii_isdigit(end[-1]))
        end--;
    if (end == stem_end)
        return NULL;
    while (end > frame->name && strchr("_-./ ", end[-1]))
        end--;
    return end > frame->name ? g_strndup(frame->name, (gsize)(end - frame->name))
                             : g_strdup(atlas->plan->name);
}

/* A GIF's clip ticks at the longest interval that divides all of its delays. */
static void
take_timing(const SnugAtlas *atlas, SnugClip *clip)
{
    int tick = 0;
    for (guint i = 0; i < clip->played.steps->len; i++)
        tick = snug_common_divisor(tick, snug_atlas_frame(atlas, step_at(clip, i)->frame)->delay);
    if (tick == 0)
        return;
    clip->played.rate = 1000.0 / tick;
    for (guint i = 0; i < clip->played.steps->len; i++)
        step_at(clip, i)->hold = MAX(snug_atlas_frame(atlas, step_at(clip, i)->frame)->delay / tick, 1);
}

static void
free_clip(gpointer clip)
{
    snug_clip_clear(clip);
    g_free(clip);
}

/* Name to SnugClip, however few its frames. */
static GHashTable *
find_automatic(const SnugAtlas *atlas)
{
    GHashTable *clips = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_clip);
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        gboolean may_join = frame->settings->auto_clips && !snug_frame_is_rigid(frame) && !frame->glyph;
        g_autofree char *name = may_join ? automatic_name(atlas, frame) : NULL;
        if (!name)
            continue;
        SnugClip *clip = g_hash_table_lookup(clips, name);
        if (!clip) {
            clip = g_new(SnugClip, 1);
            *clip = make_clip(name, name, frame->settings->frame_rate);
            g_hash_table_insert(clips, clip->automatic, clip);
        }
        add_step(clip, i, 1, NULL, NULL);
    }
    return clips;
}

/* Returns whether the clip is one of this atlas's. Steps whose frames are gone are passed over. */
static gboolean
add_specified(SnugAtlas *atlas, const SnugClipSpec *spec, GHashTable *frames_by_key, const SnugClip *followed)
{
    SnugClip clip = make_clip(spec->name, spec->follows, spec->rate);
    clip.spec = spec;
    clip.played.playback = spec->playback;
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < spec->steps->len; i++) {
        const SnugStepSpec *step = &g_array_index(spec->steps, SnugStepSpec, i);
        gpointer frame = NULL;
        if (!g_hash_table_lookup_extended(frames_by_key, step->key, NULL, &frame))
            continue;
        g_hash_table_add(listed, frame);
        if (step->hold > 0)
            add_step(&clip, GPOINTER_TO_UINT(frame), step->hold, step->label, step->event);
    }
    gboolean is_here = g_hash_table_size(listed) > 0;
    for (guint i = 0; is_here && followed && i < followed->played.steps->len; i++)
        if (!g_hash_table_contains(listed, GUINT_TO_POINTER(step_at(followed, i)->frame)))
            add_step(&clip, step_at(followed, i)->frame, 1, NULL, NULL);
    if (clip.played.steps->len > 0)
        g_array_append_val(atlas->clips, clip);
    else
        snug_clip_clear(&clip);
    return is_here;
}

static void
add_all_specified(SnugAtlas *atlas, GHashTable *automatic)
{
    const GPtrArray *specs = snug_project_atlas(atlas->plan->project, atlas->plan->where.atlas)->clips;
    g_autoptr(GHashTable) frames_by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; specs->len > 0 && i < atlas->frames->len; i++)
        g_hash_table_insert(frames_by_key, snug_atlas_frame(atlas, i)->key, GUINT_TO_POINTER(i));
    for (guint i = 0; i < specs->len; i++) {
        const SnugClipSpec *spec = specs->pdata[i];
        const SnugClip *followed = spec->follows ? g_hash_table_lookup(automatic, spec->follows) : NULL;
        if (add_specified(atlas, spec, frames_by_key, followed) && followed)
            g_hash_table_remove(automatic, spec->follows);
    }
    /* A clip that the user named takes the place of one that was found under that name. */
    for (guint i = 0; i < atlas->clips->len; i++)
        g_hash_table_remove(automatic, snug_atlas_clip(atlas, i)->played.name);
}

static void
share_trim(SnugAtlas *atlas, const SnugClip *clip)
{
    SnugRect shared = {};
    for (guint i = 0; i < clip->played.steps->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, step_at(clip, i)->frame);
        if (frame->image)
            shared = snug_rect_union(shared, frame->kept);
    }
    for (guint i = 0; i < clip->played.steps->len; i++) {
        SnugFrame *frame = snug_atlas_frame(atlas, step_at(clip, i)->frame);
        SnugRect kept =
            snug_rect_intersect(shared, (SnugRect){0, 0, frame->canvas.width, frame->canvas.height});
        if (frame->settings->clip_shared_trim && frame->settings->trim && kept.width > 0) {
            frame->is_opaque = frame->is_opaque && snug_rect_equal(kept, frame->kept);
            frame->kept = kept;
        }
    }
}

static int
compare_clips(gconstpointer a, gconstpointer b)
{
    return snug_name_compare(((const SnugClip *)a)->played.name, ((const SnugClip *)b)->played.name);
}

void
snug_stage_clips(SnugAtlas *atlas)
{
    g_autoptr(GHashTable) automatic = find_automatic(atlas);
    add_all_specified(atlas, automatic);

    GHashTableIter iter;
    gpointer value = NULL;
    g_hash_table_iter_init(&iter, automatic);
    while (g_hash_table_iter_next(&iter, NULL, &value)) {
        SnugClip *clip = value;
        if (clip->played.steps->len < 2)
            continue;
        g_hash_table_iter_steal(&iter);
        take_timing(atlas, clip);
        g_array_append_val(atlas->clips, *clip);
        g_free(clip);
    }
    g_array_sort(atlas->clips, compare_clips);
    for (guint i = 0; i < atlas->clips->len; i++) {
        const SnugClip *clip = snug_atlas_clip(atlas, i);
        if (i > 0 && compare_clips(clip - 1, clip) == 0)
            snug_problems_add(atlas->problems, SNUG_PROBLEM_CLASH, NULL, _("Two clips are named “%s”"),
                              clip->played.name);
        share_trim(atlas, clip);
    }
}
