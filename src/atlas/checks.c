/* Finds what the chosen targets could not load. */
#include "atlas/stages.h"

#include "base/names.h"
#include "project/rules.h"

char *
snug_frame_spell(const SnugFrame *frame, const SnugTarget *target)
{
    if (!frame->has_markers || !(target->flags & SNUG_TARGET_READS_MARKERS))
        return frame->piece ? target->spell(frame->name) : snug_source_spell(frame->source, target);
    g_autofree char *stem = snug_name_strip_extension(frame->name);
    g_autofree char *marked = g_strconcat(stem, ".9.png", NULL);
    return target->spell(marked);
}

static void
report_clash(SnugAtlas *atlas, const SnugFrame *frame, const SnugFrame *other, const char *name)
{
    SnugProblem *problem = snug_frame_problem(atlas, frame, SNUG_PROBLEM_CLASH,
                                              _("“%s” is also the name of %s"), name, other->source->path);
    snug_problem_offer_exclusion(problem, frame->key);
}

/* Returns whether the names are distinct. */
static gboolean
check_names_for(SnugAtlas *atlas, const SnugTarget *target)
{
    gboolean are_distinct = TRUE;
    g_autoptr(GHashTable) frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < atlas->frames->len; i++) {
        SnugFrame *frame = snug_atlas_frame(atlas, i);
        g_autofree char *spelled = snug_frame_spell(frame, target);
        char glyph[8] = {};
        g_unichar_to_utf8(frame->glyph, glyph);
        g_autofree char *key = frame->glyph && (target->flags & SNUG_TARGET_IS_FONT)
                                   ? g_strdup(glyph)
                                   : snug_target_frame_key(target, spelled);
        if (!frame->glyph && (target->flags & SNUG_TARGET_IS_FONT))
            snug_frame_problem(atlas, frame, SNUG_PROBLEM_SETTINGS,
                               _("its name does not say which character it draws, so that must be set"));
        const SnugFrame *other = g_hash_table_lookup(frames, key);
        if (other)
            report_clash(atlas, frame, other, key);
        else
            g_hash_table_insert(frames, g_steal_pointer(&key), frame);
        are_distinct &= other == NULL;
    }
    return are_distinct;
}

/* The markers take the place of the extruded edge, for every target that shares the page. */
static void
check_markers(SnugAtlas *atlas)
{
    if (!snug_atlas_has_markers(atlas) ||
        snug_settings_every_target(&atlas->plan->settings, SNUG_TARGET_READS_MARKERS))
        return;
    snug_problems_add(atlas->problems, SNUG_PROBLEM_NOTE, NULL,
                      _("The nine-slices of “%s” have markers round them for Cocos, which may show at their "
                        "edges in the other engines; export those separately"),
                      atlas->plan->name);
}

void
snug_stage_check_frames(SnugAtlas *atlas)
{
    const SnugTargetList *targets = &atlas->plan->settings.targets;
    for (guint i = 0; i < targets->count && check_names_for(atlas, targets->items[i]); i++)
        continue;
    check_markers(atlas);
}

static void
check_loading(const SnugSettings *settings, const SnugTarget *target, SnugTextureChoice texture,
              GPtrArray *problems)
{
    const char *caveat = NULL;
    g_autoptr(GError) error = NULL;
    if (!snug_target_choose_container(target, &texture, settings->mipmaps, &caveat, &error))
        snug_problems_add(problems, SNUG_PROBLEM_SETTINGS, NULL, "%s", error->message);
    else if (caveat)
        snug_problems_add(problems, SNUG_PROBLEM_NOTE, NULL, "%s", caveat);
    /* An alpha plane is multiplied in by the engine's shader. */
    gboolean is_multiplied_again =
        (texture.format->family == SNUG_FAMILY_IMAGE || texture.format->alpha == SNUG_ALPHA_PLANE) &&
        (target->flags & SNUG_TARGET_PREMULTIPLIES);
    if (settings->alpha == SNUG_ALPHA_MODE_PREMULTIPLY && is_multiplied_again)
        snug_problems_add(
            problems, SNUG_PROBLEM_NOTE, NULL,
            _("%s premultiplies %s pages as it loads them; turn that off in the game, or edges will darken"),
            _(target->label), texture.format->id);
}

void
snug_check_textures_load(const SnugSettings *settings, const SnugTextureList *textures, GPtrArray *problems)
{
    for (guint i = 0; i < textures->count; i++)
        for (guint j = 0; j < settings->targets.count; j++)
            check_loading(settings, settings->targets.items[j], textures->items[i], problems);
}

static void
check_alpha(SnugAtlas *atlas, const SnugTextureFormat *format)
{
    for (guint i = 0; format->alpha == SNUG_ALPHA_NONE && i < atlas->frames->len; i++)
        if (!snug_atlas_frame(atlas, i)->is_opaque) {
            snug_frame_problem(atlas, snug_atlas_frame(atlas, i), SNUG_PROBLEM_SETTINGS,
                               _("it has transparency, which %s cannot store"), format->id);
            return;
        }
}

void
snug_stage_check_textures(SnugAtlas *atlas)
{
    snug_check_textures_load(&atlas->plan->settings, &atlas->textures, atlas->problems);
    for (guint i = 0; i < atlas->textures.count; i++)
        check_alpha(atlas, atlas->textures.items[i].format);
}

static gboolean
is_split(const SnugAtlas *atlas, const GArray *steps)
{
    const SnugRegion *previous = NULL;
    for (guint i = 0; i < steps->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, g_array_index(steps, SnugSheetStep, i).frame);
        if (frame->region < 0 || !frame->settings->clip_one_page)
            continue;
        if (previous && previous->page != snug_atlas_region(atlas, frame->region)->page)
            return TRUE;
        previous = snug_atlas_region(atlas, frame->region);
    }
    return FALSE;
}

void
snug_stage_check_clips(SnugAtlas *atlas)
{
    for (guint i = 0; atlas->pages->len > 1 && i < atlas->clips->len; i++)
        if (is_split(atlas, snug_atlas_clip(atlas, i)->played.steps))
            snug_problems_add(atlas->problems, SNUG_PROBLEM_NOTE, NULL,
                              _("The clip “%s” is too large for one page, so it lies on several"),
                              snug_atlas_clip(atlas, i)->played.name);
}
