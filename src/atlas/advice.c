#include "atlas/advice.h"

#include "atlas/art.h"
#include "atlas/cost.h"
#include "image/nine-slice.h"
#include "project/rules.h"

enum {
    FAINT_ALPHA = 16,
    SMALLEST_SAVING = 1024, /* pixels that are worth the artist's attention */
    SPARSE_ONE_IN = 50,     /* more faint pixels than this are a glow that was meant */
};

static gint64
area_of(SnugRect rect)
{
    return (gint64)rect.width * rect.height;
}

static char *
format_pixels(gint64 count)
{
    return g_format_size_full(4 * (guint64)count, G_FORMAT_SIZE_IEC_UNITS);
}

static gint64
count_visible_outside(const SnugImage *image, SnugRect box)
{
    gint64 count = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            count += (y < box.y || y >= box.y + box.height || x < box.x || x >= box.x + box.width) &&
                     snug_image_at(image, x, y)[3] > 0;
    return count;
}

static void
advise_faint_pixels(const SnugFrame *frame, GPtrArray *problems)
{
    if (!frame->image || !frame->settings->trim || frame->settings->trim_threshold >= FAINT_ALPHA ||
        frame->settings->clip_shared_trim || snug_frame_is_rigid(frame))
        return;
    SnugRect solid = snug_image_visible_box(frame->image, FAINT_ALPHA);
    gint64 saving = area_of(frame->image_box) - area_of(solid);
    if (solid.width == 0 || saving < SMALLEST_SAVING || 4 * saving < area_of(frame->image_box) ||
        count_visible_outside(frame->image, solid) * SPARSE_ONE_IN > saving)
        return;
    g_autofree char *bytes = format_pixels(saving);
    g_autofree char *threshold = g_strdup_printf("%d", FAINT_ALPHA);
    SnugProblem *problem = snug_problems_add(
        problems, SNUG_PROBLEM_FAINT_PIXELS, frame->source->path,
        _("%s: a few faint pixels keep it from being trimmed, which would save %s"), frame->name, bytes);
    snug_problem_add_fix(problem, _("Trim Them"), frame->key, "trim-threshold", threshold);
}

/* Returns the pixels saved, or 0 if it is not worth it. Borders are found in the source's own pixels. */
static gint64
find_shrinking(SnugCache *cache, const SnugAtlas *atlas, const SnugFrame *frame, SnugInsets *borders)
{
    if (frame->settings->shrink || frame->emitter || frame->glyph || frame->piece > 0 || frame->region < 0)
        return 0;
    g_autoptr(SnugArt) art = snug_art_load(cache, frame->source, frame->source->settings->source_scale);
    g_autoptr(SnugImage) image =
        art->pieces->len == 1 ? snug_art_piece_draw(&g_array_index(art->pieces, SnugArtPiece, 0)) : NULL;
    *borders = frame->original_nine_slice.borders;
    if (!image || (!frame->nine_slice.is_set && !snug_nine_slice_detect(image, borders)))
        return 0;
    SnugRatio factor = snug_art_factor(frame->source->settings, atlas->scale);
    SnugInsets settled = *borders;
    SnugSize size = snug_settle_borders(image, &settled, 1);
    gint64 saving = area_of(frame->kept) -
                    (gint64)snug_scale_length(size.width, factor) * snug_scale_length(size.height, factor);
    return saving >= SMALLEST_SAVING && 3 * saving >= area_of(frame->kept) ? saving : 0;
}

static void
advise_shrinking(SnugCache *cache, const SnugAtlas *atlas, GPtrArray *problems, GCancellable *cancellable)
{
    g_autofree char *obstacle = snug_settings_explain(&atlas->plan->settings, snug_setting_find("shrink"));
    g_autoptr(GPtrArray) scratch = snug_problems_new();
    SnugProblem *draft = snug_problems_add(scratch, SNUG_PROBLEM_SHRINKABLE, NULL, "%s", "");
    gint64 total = 0, area = 0;
    guint count = 0;
    for (guint i = 0; i < atlas->frames->len && !obstacle && !g_cancellable_is_cancelled(cancellable); i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        SnugInsets borders;
        gint64 saving = find_shrinking(cache, atlas, frame, &borders);
        if (frame->region >= 0 && snug_atlas_region(atlas, frame->region)->frame == i) {
            total += saving;
            area += area_of(frame->kept);
        }
        if (saving == 0)
            continue;
        count++;
        g_autofree char *text =
            g_strdup_printf("%d,%d,%d,%d", borders.left, borders.top, borders.right, borders.bottom);
        snug_problem_add_fix(draft, _("Shrink Them"), frame->key, "shrink", "true");
        if (!frame->nine_slice.is_set)
            snug_problem_add_fix(draft, _("Shrink Them"), frame->key, "nine-slice", text);
    }
    if (count == 0 || 20 * total < area)
        return;
    g_autofree char *bytes = format_pixels(total);
    g_free(draft->message);
    draft->message = g_strdup_printf(ngettext("%u sprite has a plain middle. Shrinking it as a nine-slice "
                                              "would save %s; the game then stretches it",
                                              "%u sprites have a plain middle. Shrinking them as nine-slices "
                                              "would save %s; the game then stretches them",
                                              count),
                                     count, bytes);
    snug_problems_append(problems, scratch);
}

/* The atlas as it would be with one setting changed; NULL if that is no change. */
static SnugAtlas *
try_setting(SnugCache *cache, const SnugAtlas *atlas, const char *key, const char *value,
            GCancellable *cancellable)
{
    const SnugPlan *plan = atlas->plan;
    const SnugSetting *setting = snug_setting_find(key);
    g_autofree char *present = snug_settings_format(&plan->settings, setting);
    g_autofree char *obstacle = snug_settings_explain(&plan->settings, setting);
    if (obstacle || g_str_equal(present, value))
        return NULL;
    g_autoptr(SnugProject) draft = snug_project_copy(plan->project);
    g_autoptr(GPtrArray) plans =
        snug_project_set(draft, plan->where, key, value, NULL) ? snug_plan_project(draft, cancellable) : NULL;
    for (guint i = 0; plans && i < plans->len; i++) {
        SnugPlan *changed = plans->pdata[i];
        if (changed->where.atlas != plan->where.atlas || g_strcmp0(changed->where.key, plan->where.key) != 0)
            continue;
        g_autoptr(SnugAtlas) loaded = snug_atlas_load(cache, changed, atlas->scale, cancellable);
        return loaded ? snug_atlas_rearrange(cache, loaded, &atlas->textures, cancellable) : NULL;
    }
    return NULL;
}

static void
advise_last_page(SnugCache *cache, const SnugAtlas *atlas, GPtrArray *problems, GCancellable *cancellable)
{
    if (atlas->pages->len < 2 || atlas->is_kept || atlas->plan->settings.effort == SNUG_EFFORT_BEST)
        return;
    const GArray *last = snug_atlas_page(atlas, atlas->pages->len - 1)->regions;
    gint64 used = 0;
    for (guint i = 0; i < last->len; i++)
        used += area_of(snug_atlas_region(atlas, g_array_index(last, guint, i))->rect);
    if (4 * used > (gint64)atlas->pack_options.max_size.width * atlas->pack_options.max_size.height)
        return;

    /* The least noticeable first. */
    static const struct {
        const char *key, *value, *label;
    } changes[] = {
        {"merge", "true", N_("Merge Twins")},
        {"rotate", "true", N_("Allow Rotation")},
        {"trim", "true", N_("Trim Sprites")},
        {"border", "0", N_("Remove the Border")},
        {"padding", "2", N_("Set the Padding to 2")},
        {"trim-threshold", "2", N_("Trim the Faintest Margins")},
        {"padding", "1", N_("Set the Padding to 1")},
    };
    for (guint i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(SnugAtlas) changed =
            try_setting(cache, atlas, changes[i].key, changes[i].value, cancellable);
        if (!changed || changed->pages->len >= atlas->pages->len ||
            changed->problems->len > atlas->problems->len)
            continue;
        SnugProblem *problem =
            snug_problems_add(problems, SNUG_PROBLEM_LAST_PAGE, NULL,
                              _("The last page of “%s” is nearly empty; setting %s to %s would remove it"),
                              atlas->plan->name, changes[i].key, changes[i].value);
        snug_problem_add_fix(problem, _(changes[i].label), NULL, changes[i].key, changes[i].value);
        return;
    }
}

void
snug_advise(SnugCache *cache, const SnugAtlas *atlas, GPtrArray *problems, GCancellable *cancellable)
{
    for (guint i = 0; i < atlas->frames->len && !g_cancellable_is_cancelled(cancellable); i++)
        advise_faint_pixels(snug_atlas_frame(atlas, i), problems);
    advise_shrinking(cache, atlas, problems, cancellable);
    advise_last_page(cache, atlas, problems, cancellable);
}

void
snug_advise_shared_pixels(const SnugAtlas *atlas, const SnugAtlas *other, GPtrArray *problems)
{
    g_autoptr(GHashTable) others = g_hash_table_new(snug_hash_bucket, snug_hash_equal);
    for (guint i = other->frames->len; i-- > 0;)
        g_hash_table_insert(others, &snug_atlas_frame(other, i)->image_hash, snug_atlas_frame(other, i));
    for (guint i = 0; i < atlas->frames->len; i++) {
        const SnugFrame *frame = snug_atlas_frame(atlas, i);
        const SnugFrame *twin = g_hash_table_lookup(others, &frame->image_hash);
        if (!twin || !frame->image || area_of(frame->image_box) < SMALLEST_SAVING)
            continue;
        g_autofree char *bytes = format_pixels(area_of(frame->kept));
        SnugProblem *problem =
            snug_problems_add(problems, SNUG_PROBLEM_SHARED_PIXELS, frame->source->path,
                              _("%s in “%s” looks the same as %s in “%s”; using that one would save %s"),
                              frame->name, atlas->plan->name, twin->name, other->plan->name, bytes);
        snug_problem_offer_exclusion(problem, frame->key);
    }
}
