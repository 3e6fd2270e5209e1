/* Sources to frames: their names, pivots and trimming. */
#include "atlas/stages.h"

#include "atlas/art.h"
#include "atlas/fingerprint.h"
#include "atlas/glyph.h"
#include "base/names.h"
#include "base/parallel.h"
#include "project/rules.h"

/* A slip of the finger in a scale must not fill the memory. */
enum { FREE_ENLARGEMENT = 4, MAX_ENLARGED_MIB = 2048 };

typedef struct {
    SnugCache *cache;
    SnugAtlas *atlas;
    SnugArt **arts;
    GCancellable *cancellable;
    gsize loaded_bytes;
} Job;

void
snug_frame_clear(SnugFrame *frame)
{
    g_free(frame->name);
    g_free(frame->key);
    g_clear_pointer(&frame->image, snug_image_unref);
    g_clear_pointer(&frame->emitter, g_variant_unref);
}

SnugHash
snug_frame_hash(const SnugFrame *frame)
{
    int x = frame->image ? frame->image_box.x - frame->kept.x : 0;
    int y = frame->image ? frame->image_box.y - frame->kept.y : 0;
    return SNUG_STAGE_KEY("frame", frame->image_hash, x, y, frame->kept.width, frame->kept.height,
                          snug_settings_extrude(frame->settings));
}

SnugImage *
snug_frame_draw(const SnugFrame *frame)
{
    return snug_art_piece_draw(&(SnugArtPiece){frame->image, frame->image_box, frame->canvas});
}

SnugProblem *
snug_frame_problem(SnugAtlas *atlas, const SnugFrame *frame, SnugProblemKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return snug_problems_add(atlas->problems, kind, frame->source->path, "%s: %s", frame->source->path,
                             cause);
}

void
snug_atlas_report_oversize(SnugAtlas *atlas, const char *path, const char *key, SnugSize size, SnugSize limit)
{
    g_autofree char *percent = snug_scale_to_text(atlas->scale);
    g_autofree char *cause = g_strdup_printf(_("at %s%% it is %d×%d, too large for the max size of %d×%d"),
                                             percent, size.width, size.height, limit.width, limit.height);
    SnugProblem *problem =
        snug_problems_add(atlas->problems, SNUG_PROBLEM_OVERSIZED, path, "%s: %s", path, cause);
    snug_problem_add_fix(problem, _("Export as a Loose File"), key, "loose", "oversized");
}

static double
enlarged_bytes(SnugCache *cache, const SnugSource *source, int scale)
{
    double factor = (double)scale / source->settings->source_scale, bytes = 0;
    if (factor <= FREE_ENLARGEMENT)
        return 0;
    g_autoptr(SnugArt) art = snug_art_load(cache, source, source->settings->source_scale);
    for (guint i = 0; i < art->pieces->len; i++) {
        SnugRect box = g_array_index(art->pieces, SnugArtPiece, i).box;
        bytes += 4 * factor * factor * box.width * box.height;
    }
    return bytes;
}

static gboolean
check_enlargement(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable)
{
    const GPtrArray *sources = atlas->plan->sources;
    double bytes = 0;
    for (guint i = 0; i < sources->len && !g_cancellable_is_cancelled(cancellable); i++) {
        bytes += enlarged_bytes(cache, sources->pdata[i], atlas->scale);
        if (bytes / (1 << 20) <= MAX_ENLARGED_MIB)
            continue;
        g_autofree char *percent = snug_scale_to_text(atlas->scale);
        snug_problems_add(
            atlas->problems, SNUG_PROBLEM_OVERSIZED, NULL,
            _("At %s%%, “%s” is over the limit of %d MiB for art that is enlarged more than %d times"),
            percent, atlas->plan->name, MAX_ENLARGED_MIB, FREE_ENLARGEMENT);
        return FALSE;
    }
    return TRUE;
}

static void
load_art(guint index, gpointer data)
{
    Job *job = data;
    if (g_cancellable_is_cancelled(job->cancellable))
        return;
    job->arts[index] =
        snug_art_load_for_packing(job->cache, job->atlas->plan->sources->pdata[index], job->atlas->scale);
    snug_cache_make_room(job->cache, g_atomic_pointer_add(&job->loaded_bytes, job->arts[index]->bytes));
}

/* "hero.png" gives "hero_1.png", so that the pieces make a clip. */
static char *
piece_name(const SnugSource *source, const SnugSettings *settings, int number)
{
    if (settings->frame_name != source->settings->frame_name)
        return g_strdup(settings->frame_name);
    const char *name = source->name;
    const char *extension = settings->name_extension ? snug_name_extension(name) : name + strlen(name);
    return g_strdup_printf("%.*s_%d%s", (int)(extension - name), name, number, extension);
}

static SnugBorders
choose_borders(const SnugFrame *frame, const SnugArt *art)
{
    SnugRect grid = frame->source->egret_grid;
    if (frame->settings->nine_slice.is_set)
        return frame->settings->nine_slice;
    if (frame->piece > 0 || (grid.width == 0 && grid.height == 0))
        return art->markers;
    return (SnugBorders){TRUE,
                         {grid.x, grid.y, MAX(frame->original.width - grid.x - grid.width, 0),
                          MAX(frame->original.height - grid.y - grid.height, 0)}};
}

static void
add_frame(SnugAtlas *atlas, const SnugSource *source, const SnugArt *art, const SnugArtPiece *piece)
{
    SnugFrame frame = {.source = source, .settings = source->settings, .piece = piece->number, .region = -1};
    if (piece->number > 0) {
        frame.key = g_strdup_printf("%s" G_DIR_SEPARATOR_S "%d", source->key, piece->number);
        frame.settings = snug_plan_settings_at(atlas->plan, source->settings, frame.key, atlas->owned);
        frame.name = piece_name(source, frame.settings, piece->number);
    } else {
        frame.key = g_strdup(source->key);
        frame.name = g_strdup(source->name);
    }
    frame.delay = piece->delay;
    frame.original = piece->original;
    frame.canvas = piece->canvas;
    frame.image = piece->image ? snug_image_ref(piece->image) : NULL;
    frame.image_box = piece->box;
    frame.image_hash = piece->hash;
    frame.is_opaque = piece->is_opaque;
    frame.original_nine_slice = choose_borders(&frame, art);
    if (snug_settings_any_target(frame.settings, SNUG_TARGET_IS_FONT))
        frame.glyph =
            *frame.settings->glyph ? g_utf8_get_char(frame.settings->glyph) : snug_glyph_for_name(frame.name);
    frame.emitter = art->emitter ? g_variant_ref(art->emitter) : NULL;
    if (frame.settings->exclude)
        snug_frame_clear(&frame);
    else
        g_array_append_val(atlas->frames, frame);
}

static void
add_frames(SnugAtlas *atlas, const SnugSource *source, const SnugArt *art)
{
    atlas->inputs = snug_inputs_add(atlas->inputs, source, art->content);
    if (art->error) {
        gboolean is_large = g_error_matches(art->error, SNUG_ERROR, SNUG_ERROR_LIMIT);
        SnugProblem *problem =
            snug_problems_add(atlas->problems, is_large ? SNUG_PROBLEM_OVERSIZED : SNUG_PROBLEM_BROKEN,
                              source->path, "%s: %s", source->path, art->error->message);
        snug_problem_offer_exclusion(problem, source->key);
    } else if (art->oversize.width > 0) {
        snug_atlas_report_oversize(atlas, source->path, source->key, art->oversize,
                                   snug_settings_max_size(source->settings, atlas->scale));
    } else if (atlas->frames->len + art->pieces->len > SNUG_MAX_SPRITES) {
        snug_problems_add(atlas->problems, SNUG_PROBLEM_OVERSIZED, source->path,
                          _("%s: the project is over the limit of %d sprites"), source->path,
                          SNUG_MAX_SPRITES);
    } else {
        for (guint i = 0; i < art->pieces->len; i++)
            add_frame(atlas, source, art, &g_array_index(art->pieces, SnugArtPiece, i));
    }
}

void
snug_frame_replace_image(SnugFrame *frame, SnugImage *image, SnugRect box)
{
    g_clear_pointer(&frame->image, snug_image_unref);
    frame->image = image;
    frame->image_box = box;
    frame->image_hash = image ? snug_image_hash(image) : (SnugHash){};
    frame->is_opaque = image && snug_image_is_opaque(image);
}

static SnugRect
visible_box(const SnugFrame *frame)
{
    /* The image has been cropped to what is visible already, unless invisible colour is kept. */
    if (!frame->image ||
        (frame->settings->trim_threshold == 0 && frame->settings->alpha != SNUG_ALPHA_MODE_KEEP))
        return frame->image_box;
    SnugRect box = snug_image_visible_box(frame->image, frame->settings->trim_threshold);
    return (SnugRect){box.x + frame->image_box.x, box.y + frame->image_box.y, box.width, box.height};
}

static void
trim(SnugFrame *frame)
{
    SnugRect visible = visible_box(frame);
    /* A blank frame keeps one clear pixel, since engines cannot draw none. */
    frame->kept =
        visible.width == 0
            ? (SnugRect){0, 0, 1, 1}
            : snug_rect_intersect(snug_rect_grow(visible, frame->settings->trim_margin), frame->kept);
    SnugRect box = visible.width == 0 ? (SnugRect){} : snug_rect_intersect(frame->image_box, frame->kept);
    if (!frame->image || snug_rect_equal(box, frame->image_box))
        return;
    SnugRect inside = {box.x - frame->image_box.x, box.y - frame->image_box.y, box.width, box.height};
    snug_frame_replace_image(frame, box.width > 0 ? snug_image_crop(frame->image, inside) : NULL, box);
}

/* The canvas was rounded up, so the same point is a slightly smaller share of it. */
static void
fit_pivot(SnugFrame *frame, int scale)
{
    SnugRatio factor = snug_art_factor(frame->source->settings, scale);
    double exact = (double)factor.numerator / factor.denominator;
    frame->pivot = frame->settings->pivot;
    frame->pivot.share.x *= frame->original.width * exact / frame->canvas.width;
    frame->pivot.share.y *= frame->original.height * exact / frame->canvas.height;
}

static void
shape_frame(guint index, gpointer data)
{
    const SnugAtlas *atlas = data;
    SnugFrame *frame = snug_atlas_frame(atlas, index);
    fit_pivot(frame, atlas->scale);
    if (frame->original_nine_slice.is_set)
        snug_frame_fit_nine_slice(frame, atlas->scale);
    frame->kept = (SnugRect){0, 0, frame->canvas.width, frame->canvas.height};
    if (frame->settings->trim && !snug_frame_is_rigid(frame))
        trim(frame);
    frame->is_opaque = frame->is_opaque && snug_rect_equal(frame->image_box, frame->kept);
}

static int
compare_frames(gconstpointer a, gconstpointer b)
{
    return snug_name_compare(((const SnugFrame *)a)->name, ((const SnugFrame *)b)->name);
}

gboolean
snug_stage_frames(SnugCache *cache, SnugAtlas *atlas, GCancellable *cancellable)
{
    const GPtrArray *sources = atlas->plan->sources;
    if (!check_enlargement(cache, atlas, cancellable))
        return !g_cancellable_is_cancelled(cancellable);
    g_autofree SnugArt **arts = g_new0(SnugArt *, sources->len + 1);
    snug_parallel_for(sources->len, load_art, &(Job){cache, atlas, arts, cancellable});
    gboolean is_cancelled = g_cancellable_is_cancelled(cancellable), has_pieces = FALSE;
    for (guint i = 0; i < sources->len; i++) {
        g_autoptr(SnugArt) art = arts[i];
        if (is_cancelled)
            continue;
        add_frames(atlas, sources->pdata[i], art);
        has_pieces |= art->pieces->len > 0 && g_array_index(art->pieces, SnugArtPiece, 0).number > 0;
    }
    if (has_pieces) /* otherwise the sources' order is already the frames' */
        g_array_sort(atlas->frames, compare_frames);
    snug_parallel_for(atlas->frames->len, shape_frame, atlas);
    return !is_cancelled;
}
